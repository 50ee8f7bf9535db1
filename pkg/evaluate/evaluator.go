// Package evaluate gives the moves of a position their exact values, and ranks them. Every command, the
// explorer and package solve do so through it. It reads no stored data.
package evaluate

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// leastShared is the Position.Size from which Analyze gains by several goroutines.
const leastShared = 1e5

// Evaluator is a game with a solver of its rules. It is safe for concurrent use.
type Evaluator struct {
	Game   game.Game
	Solver game.Solver
	// Threads is how many moves of one position are searched at once.
	Threads int
	// Found, if set, is told of each value that a search finds, from any goroutine.
	Found func(game.Position, game.Value)

	gate func(game.Result) error
}

// New returns an Evaluator. The solver stays the caller's to close.
func New(g game.Game, solver game.Solver, threads int) *Evaluator {
	return &Evaluator{Game: g, Solver: solver, Threads: threads, gate: game.Gate(g)}
}

// Value returns p's exact value.
func (e *Evaluator) Value(ctx context.Context, p game.Position) (game.Value, error) {
	result, err := e.solve(ctx, p)
	return result.Value, err
}

func (e *Evaluator) solve(ctx context.Context, p game.Position) (game.Result, error) {
	if p.Kind() == game.End {
		return game.Result{Value: p.Outcome()}, nil
	}
	result, err := e.Solver.Solve(ctx, p, game.Goal{})
	if err != nil {
		return result, err
	}
	if err := e.gate(result); err != nil { // The solver may have been given stored entries.
		return result, fmt.Errorf("%w: the memo may be faulty, and clean --memo deletes it", err)
	}
	if e.Found != nil {
		e.Found(p, result.Value)
	}
	return result, nil
}

// Analyze searches every move of p.
func (e *Evaluator) Analyze(ctx context.Context, p game.Position) (Analysis, error) {
	moves, err := Unvalued(p)
	if err != nil {
		return Analysis{}, err
	}
	if p.Size() < leastShared {
		for i := 0; i < len(moves) && err == nil; i++ {
			moves[i].Value, err = e.Value(ctx, moves[i].Next)
		}
	} else {
		_, err = e.Search(ctx, moves, make([]bool, len(moves)))
	}
	if err != nil {
		return Analysis{}, err
	}
	return Rank(e.Game, p, moves), nil
}

// Search sets the value of each move that is not known, on several threads, and counts the nodes.
func (e *Evaluator) Search(ctx context.Context, moves []Move, known []bool) (uint64, error) {
	var nodes atomic.Uint64
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(e.Threads)
	for i := 0; i < len(moves) && running.Err() == nil; i++ {
		if known[i] {
			continue
		}
		group.Go(func() error {
			result, err := e.solve(running, moves[i].Next)
			moves[i].Value = result.Value
			nodes.Add(result.Nodes)
			return err
		})
	}
	err := cmp.Or(group.Wait(), ctx.Err())
	return nodes.Load(), err
}
