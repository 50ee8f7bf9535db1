package analysis

import (
	"context"
	"errors"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Lanes is how many searches an Analyzer runs at once, at most, for each of its Threads.
const Lanes = len(tries) + 1

// tries say how long a search may stay in each lane but the last.
var tries = [...]time.Duration{50 * time.Millisecond, time.Second}

// lanes bound the searches that run at once, and keep short ones from queueing
// behind long ones: a search that outstays one lane starts again in the next.
// The memo keeps what it had learnt.
type lanes [Lanes]chan struct{}

func newLanes(threads int) (l lanes) {
	for i := range l {
		l[i] = make(chan struct{}, threads)
	}
	return l
}

func (l lanes) solve(ctx context.Context, e *entry, p game.Position) (game.Result, error) {
	var nodes uint64
	for lane := 0; ; lane++ {
		result, err := l.solveIn(ctx, lane, e.solver, p)
		result.Nodes += nodes
		if lane == len(tries) || !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
			return result, err
		}
		nodes = result.Nodes
		e.warm()
	}
}

func (l lanes) solveIn(ctx context.Context, lane int, solver game.Solver, p game.Position) (game.Result, error) {
	select {
	case l[lane] <- struct{}{}:
		defer func() { <-l[lane] }()
	case <-ctx.Done():
		return game.Result{}, ctx.Err()
	}
	if lane < len(tries) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, tries[lane])
		defer cancel()
	}
	return solver.Solve(ctx, p, game.Goal{})
}
