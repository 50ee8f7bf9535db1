//go:build !amd64

package tuned

func sumWorlds(starts []uint16, list []world, by shift) (all, wins uint32, known bool) {
	return sumPortably(starts, list, by)
}
