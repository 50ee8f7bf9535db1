package wire

import (
	"context"
	"errors"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// ErrNoLayers says that a coordinator's game is a game.Layered, and a worker's is not.
var ErrNoLayers = errors.New("this worker's game has no layers: run the same program on the worker and the coordinator")

// Do searches a task of the solve with that root, and fills in the outcome unless it fails.
func (t *Task) Do(ctx context.Context, root game.Position, solver game.Solver, watcher game.Watcher, outcome *Outcome) (err error) {
	if len(t.Starts) > 0 {
		layered, ok := solver.(game.LayerSolver)
		if !ok {
			return ErrNoLayers
		}
		outcome.Solved, outcome.Nodes, err = game.SolveStarts(ctx, layered, t.Starts)
		return err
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
