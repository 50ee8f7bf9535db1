// Package adopt brings forward the solves of a user's own game that were stored with no game.Problem.Behaviour.
package adopt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Nothing says whether the rules have changed since, so a solve's results are searched again within these limits.
const (
	checkTime   = 2 * time.Second
	checkMemory = 16 << 20
)

// Solves moves each such solve to its present ID. It leaves one that is damaged,
// or whose results the rules no longer give.
func Solves(ctx context.Context, state string, games game.Registry) (err error) {
	if !slices.ContainsFunc(games, func(f game.Family) bool { return f.Behaviour != nil }) {
		return nil
	}
	stored, _ := solves.List(state) // The command itself says what cannot be read.
	for _, s := range stored {
		family, unknown := games.Family(s.Spec.Game)
		if unknown != nil || family.Behaviour == nil || s.ID != s.Spec.ID(s.RulesVersion, "") {
			continue
		}
		if failure := adopt(ctx, state, games, s.Spec); failure != nil {
			err = errors.Join(err, fmt.Errorf("the solve of %s is not used until it has its new ID: %w", s.Title, failure))
		}
	}
	return err
}

func adopt(ctx context.Context, state string, games game.Registry, spec game.Spec) error {
	problem, refused := games.Open(spec)
	if refused != nil {
		return nil //nolint:nilerr // status lists it as outdated.
	}
	former := problem
	former.Behaviour = ""
	stored, unusable := solves.Open(state, former)
	_, present := solves.Load(state, problem.ID())
	if unusable != nil || !errors.Is(present, solves.ErrNotStored) {
		return nil //nolint:nilerr // Likewise.
	}
	same, err := stillHolds(ctx, problem, stored.Records)
	if err != nil || !same {
		return err
	}
	return solves.Move(state, former, problem)
}

// stillHolds searches the deepest results first, and reports whether all that it gets to come out the same.
func stillHolds(ctx context.Context, p game.Problem, records []solves.Record) (bool, error) {
	solver, err := p.Game.NewSolver(game.SolverConfig{Memory: checkMemory})
	if short, ok := errors.AsType[*game.MemoryError](err); ok {
		solver, err = p.Game.NewSolver(game.SolverConfig{Memory: short.Minimum + checkMemory})
	}
	if err != nil {
		return false, err
	}
	defer solver.Close()
	limited, cancel := context.WithTimeout(ctx, checkTime)
	defer cancel()
	slices.SortStableFunc(records, func(a, b solves.Record) int { return len(b.Moves) - len(a.Moves) })
	for _, r := range records {
		position, _, illegal := game.Replay(p.Root, r.Moves)
		if illegal != nil || position.Key() != r.Key {
			return false, nil //nolint:nilerr // The rules have changed.
		}
		found, err := solver.Solve(limited, position, game.Goal{})
		if err != nil {
			break // At the end of its time, or at a limit of size.
		}
		if !r.Result.Allows(p.Game, found.Value) {
			return false, nil
		}
	}
	return true, ctx.Err()
}
