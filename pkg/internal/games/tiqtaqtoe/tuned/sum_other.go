//go:build !amd64

package tuned

import "github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"

func sumWorlds(starts []uint16, list []world, by shift) (all, wins uint32, known bool) {
	return sumPortably(starts, list, by)
}

func shiftWorlds(to, list []world, by shift, more rules.Squares) { shiftPortably(to, list, by, more) }
