package tuned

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
