package tuned

import "golang.org/x/sys/cpu"

// vectorWorlds is how many worlds AVX2 takes at once. A list's length is a power of two.
const vectorWorlds = 8

func sumWorlds(starts []uint16, list []world, by shift) (all, wins uint32, known bool) {
	if cpu.X86.HasAVX2 && len(list) >= vectorWorlds {
		return sumAVX2(&starts[0], &list[0], len(list), by.always, by.ifPresent, by.target)
	}
	return sumPortably(starts, list, by)
}

//go:noescape
func sumAVX2(starts *uint16, list *world, count int, always, ifPresent int32, target uint32) (all, wins uint32, known bool)
