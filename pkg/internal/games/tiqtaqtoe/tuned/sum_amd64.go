package tuned

import (
	"golang.org/x/sys/cpu"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// vectorWorlds is how many worlds AVX2 takes at once. A list's length is a power of two.
const vectorWorlds = 8

func sumWorlds(starts []uint16, list []world, by shift) (all, wins uint32, known bool) {
	if cpu.X86.HasAVX2 && len(list) >= vectorWorlds {
		return sumAVX2(&starts[0], &list[0], len(list), by.always, by.ifPresent, by.target)
	}
	return sumPortably(starts, list, by)
}

//go:noescape
func sumAVX2(
	starts *uint16, list *world, count int, always, ifPresent int32, target uint32,
) (all, wins uint32, known bool)

func shiftWorlds(to, list []world, by shift, more rules.Squares) {
	if cpu.X86.HasAVX2 && len(list) >= vectorWorlds {
		shiftAVX2(&to[:len(list)][0], &list[0], len(list), world{by.always, uint32(more)}, by.ifPresent, by.target)
		return
	}
	shiftPortably(to, list, by, more)
}

// shiftAVX2 adds always to each world, which is a union as no piece is present on those squares yet.
//
//go:noescape
func shiftAVX2(to, list *world, count int, always world, ifPresent int32, target uint32)
