package analysis

import (
	"context"
	"errors"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// SearchesPerThread is the most searches that an Analyzer runs at once for each
// of its Threads: one from each queue.
const SearchesPerThread = len(timeLimits) + 1

// timeLimits say how long a search from each queue but the last may run.
var timeLimits = [...]time.Duration{50 * time.Millisecond, time.Second}

// queues bound the searches that run at once, and keep short ones from waiting
// behind long ones: a search that passes the time limit of one queue starts
// again from the next. The memo keeps what it had learnt.
type queues [SearchesPerThread]chan struct{}

func newQueues(threads int) (q queues) {
	for i := range q {
		q[i] = make(chan struct{}, threads)
	}
	return q
}

func (q queues) solve(ctx context.Context, solver *pooledSolver, p game.Position) (game.Result, error) {
	var nodes uint64
	for i := 0; ctx.Err() == nil; i++ {
		result, err := q.solveFrom(ctx, i, solver, p)
		result.Nodes += nodes
		if i == len(timeLimits) || !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
			return result, err
		}
		nodes = result.Nodes
		solver.warm()
	}
	return game.Result{}, ctx.Err()
}

func (q queues) solveFrom(ctx context.Context, i int, solver game.Solver, p game.Position) (game.Result, error) {
	select {
	case q[i] <- struct{}{}:
		defer func() { <-q[i] }()
	case <-ctx.Done():
		return game.Result{}, ctx.Err()
	}
	if i < len(timeLimits) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeLimits[i])
		defer cancel()
	}
	return solver.Solve(ctx, p, game.Goal{})
}
