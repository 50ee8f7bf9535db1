package wire

import (
	"context"
	"errors"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// ErrNoLayers says that a coordinator's game is a game.Layered, and a worker's is not.
var ErrNoLayers = errors.New("this worker's game has no layers: run the same program on the worker and the coordinator")

// Searcher is a game.Solver, a game.StartSolver or both.
type Searcher interface {
	Stats() game.Stats
	Close()
}

// Do searches a task of the solve with that root, and fills in the outcome unless it fails.
func (t *Task) Do(
	ctx context.Context, root game.Position, searcher Searcher, watcher game.Watcher, outcome *Outcome,
) (err error) {
	if len(t.Starts) > 0 {
		layered, ok := searcher.(game.StartSolver)
		if !ok {
			return ErrNoLayers
		}
		outcome.Solved, outcome.Nodes, err = game.SolveStarts(ctx, layered, t.Starts)
		return err
	}
	solver, ok := searcher.(game.Solver)
	if !ok {
		return errors.New("a check has no task but those of its layers")
	}
	position, _, err := game.Replay(root, t.Moves)
	if err != nil {
		return err
	}
	if position.Key() != t.Key {
		return errors.New("the worker and the coordinator disagree on the position: run the same release of tiqtaq on both")
	}
	goal := t.Goal
	goal.Watcher = watcher
	result, err := solver.Solve(ctx, position, goal)
	if err == nil {
		outcome.Result = &result
	}
	return err
}
