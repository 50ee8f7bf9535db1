// Package playout plays a user's own game at random, to find its mistakes and to tell when its rules have changed.
package playout

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Run plays seeded games from start, and calls visit at each position with its moves by name, or
// with why it has none. Every outcome of a Chance is as likely as any other, so that rare ones are met.
// It stops at visit's first error, or at a panic, which it returns with the moves that led there.
//
// Stored solves are named by what it meets, so its choices must never change.
func Run(start game.Position, visit func(p game.Position, moves []game.Move, err error) error) (err error) {
	const leastMoves, leastGames = 60_000, 8 // It goes on until it has listed and finished so many.
	var played []string
	defer Catch(&err, func() error { return errors.New(Where(played) + ", the rules fail") })
	random := rand.NewPCG(1, 1)
	for p, listed, games := start, 0, 0; listed < leastMoves || games < leastGames; listed++ {
		var moves []game.Move
		var failure error
		if p.Kind() != game.End {
			moves, failure = p.Moves()
		}
		moves = slices.SortedStableFunc(slices.Values(moves), byName)
		if err := visit(p, moves, failure); err != nil {
			return err
		}
		listed += len(moves)
		if len(moves) == 0 || len(played) == game.MaxMoves {
			p, played = start, nil
			games++
		} else {
			m := moves[random.Uint64()%uint64(len(moves))]
			played = append(played, m.Name)
			p = m.Next
		}
	}
	return nil
}

func byName(a, b game.Move) int { return strings.Compare(a.Name, b.Name) }
