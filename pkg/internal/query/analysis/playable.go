package analysis

import "github.com/tiqtaq/tiqtaq/pkg/game"

// Playable lists the moves that p.Play accepts. If p is past its game's limit of size,
// these are only some of its moves, and the error of p.Moves comes with them.
func Playable(p game.Position) ([]game.Move, error) {
	if limited, ok := p.(interface{ MovesWithinLimits() ([]game.Move, error) }); ok {
		return limited.MovesWithinLimits()
	}
	return p.Moves()
}
