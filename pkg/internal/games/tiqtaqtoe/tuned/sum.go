package tuned

import "github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"

// shiftPortably writes the shifted worlds to the start of to, with a piece present on more squares.
func shiftPortably(to, list []world, by shift, more rules.Squares) {
	to = to[:len(list)]
	for i, w := range list {
		to[i] = world{by.apply(w), w.present | uint32(more)}
	}
}

// sumPortably adds up the packed round-start values of the shifted worlds, and
// apart from that their wins. known says that none of them was 0.
func sumPortably(starts []uint16, list []world, by shift) (all, wins uint32, known bool) {
	var unknown uint32
	for _, w := range list {
		packed := uint32(starts[by.apply(w)])
		all += packed
		wins += packed >> winsShift
		unknown |= packed - 1
	}
	return all, wins, int32(unknown) >= 0
}
