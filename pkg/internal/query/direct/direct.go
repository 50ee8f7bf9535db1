// Package direct values a position's moves with one solver and nothing else. Unlike
// package analysis it reads no stored data, and adds next to nothing to a search's time.
package direct

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// sharedSize is the Position.Size from which a position's moves are worth several goroutines.
const sharedSize = 1e5

// Searcher is a game with a solver of its rules, which was made for so many threads.
type Searcher struct {
	Game    game.Game
	Solver  game.Solver
	Threads int
	// Gate is the game.Gate, if the solver has been given stored entries.
	Gate func(game.Result) error
}

// Move is a class of moves, or of outcomes, with its value.
type Move struct {
	game.Class
	Value game.Value
}

// Value returns p's exact value.
func (s Searcher) Value(ctx context.Context, p game.Position) (game.Value, error) {
	if p.Kind() == game.End {
		return p.Outcome(), nil
	}
	result, err := s.Solver.Solve(ctx, p, game.Goal{})
	if err == nil && s.Gate != nil {
		err = s.Gate(result)
	}
	return result.Value, err
}

// Moves values each class of p's moves. At a Decision it puts the mover's best
// first, and says how many are best.
func (s Searcher) Moves(ctx context.Context, p game.Position) (moves []Move, best int, err error) {
	classes, err := game.Classes(p)
	if err != nil {
		return nil, 0, err
	}
	moves = make([]Move, len(classes))
	value := func(ctx context.Context, i int) (err error) {
		moves[i].Class = classes[i]
		moves[i].Value, err = s.Value(ctx, classes[i].Next)
		return err
	}
	if p.Size() < sharedSize {
		for i := 0; i < len(moves) && err == nil; i++ {
			err = value(ctx, i)
		}
	} else {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(s.Threads)
		for i := range moves {
			group.Go(func() error { return value(ctx, i) })
		}
		err = group.Wait()
	}
	if err != nil {
		return nil, 0, err
	}
	if p.Kind() == game.Decision {
		best = game.Rank(s.Game, p.Mover(), moves, func(m Move) game.Value { return m.Value })
	}
	return moves, best, nil
}
