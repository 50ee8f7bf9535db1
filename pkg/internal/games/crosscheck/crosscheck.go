// Package crosscheck opens a game's reference solver for long work: on several threads,
// within a limit of memory, and with a memo that lasts between calls.
package crosscheck

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// LeastMemory is what a Solver may take even if it is given less.
const LeastMemory = 8 << 20

// Solver is safe for concurrent use. It takes moves by their names, from the start of the game.
type Solver interface {
	// Solve returns the exact value of the position after the moves. It may return the claim instead, if that is
	// a floor which it has proved. Otherwise a claim, true or false, changes only the time. It may be nil.
	Solve(ctx context.Context, moves []string, claim *game.Result) (game.Result, error)
	// Learn takes in what a reference solver of the same rules has found.
	Learn(moves []string, found game.Result) error
	// Nodes counts the positions visited so far.
	Nodes() uint64
	Close()
}

// Game is a game.Game whose reference solver has a memo.
type Game interface {
	// NewReference takes the config as NewSolver does, but uses no Store.
	NewReference(game.SolverConfig) (Solver, error)
}

// Lister is a game.Game whose reference solver can list a position's moves, each with its chance or 0.
type Lister interface {
	ReferenceMoves(moves []string) (map[string]exact.Number, error)
}

// Sharer is a game.Game whose two solvers have something in common, which verify therefore cannot check.
type Sharer interface {
	// Shared names it, as in "the base game".
	Shared() string
}

// New opens the reference solver of any game.
func New(g game.Game, config game.SolverConfig) (Solver, error) {
	if memoised, ok := g.(Game); ok {
		config.Memory = max(config.Memory, LeastMemory)
		return memoised.NewReference(config)
	}
	return forgetful{g}, nil
}

// Value is game.Game's Reference, by a Solver.
func Value(ctx context.Context, s Solver, moves []string) (game.Value, error) {
	result, err := s.Solve(ctx, moves, nil)
	return result.Value, err
}

// forgetful keeps nothing between calls.
type forgetful struct{ game game.Game }

func (f forgetful) Solve(ctx context.Context, moves []string, _ *game.Result) (game.Result, error) {
	value, err := f.game.Reference(ctx, moves)
	return game.Result{Value: value}, err
}

func (forgetful) Learn([]string, game.Result) error { return nil }
func (forgetful) Nodes() uint64                     { return 0 }
func (forgetful) Close()                            {}
