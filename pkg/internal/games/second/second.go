// Package second opens a game's reference solver for long work: on several
// threads, within a limit of memory, and with a memo that lasts between calls.
package second

import (
	"context"
	"errors"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// MemoVersion rises whenever a Solver's entries change their layout or meaning.
const MemoVersion = 2

// LeastMemory is what a Solver may take even if it is given less.
const LeastMemory = 8 << 20

// Solver is safe for concurrent use. Absorb and Close are as in game.Solver.
type Solver interface {
	// Value is as game.Game's Reference.
	Value(ctx context.Context, moves []string) (game.Value, error)
	// Nodes is 0 if it does not count them.
	Nodes() uint64
	Absorb(key, value []byte) error
	Close()
}

// Learn gives the Solver of a game.Layered the value that a reference solver has found for a start.
// One that has no use for it searches that start again.
func Learn(solver Solver, start string, value game.Value) error {
	if learner, ok := solver.(interface {
		Learn(string, game.Value) error
	}); ok {
		return learner.Learn(start, value)
	}
	return nil
}

// Game is a game.Game whose reference solver has a memo.
type Game interface {
	// NewReference takes the config as NewSolver does.
	NewReference(game.SolverConfig) (Solver, error)
	// ReferenceSeconds is roughly how long one core takes to value each move of a position of that Size, or 0 if that is not known.
	ReferenceSeconds(size float64) float64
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
	return Func(g.Reference), nil
}

// Func is a Solver that keeps nothing between calls.
type Func func(ctx context.Context, moves []string) (game.Value, error)

func (f Func) Value(ctx context.Context, moves []string) (game.Value, error) { return f(ctx, moves) }

func (Func) Nodes() uint64            { return 0 }
func (Func) Absorb(_, _ []byte) error { return errors.New("this reference solver has no memo to fill") }
func (Func) Close()                   {}
