package analysis

import (
	"context"
	"errors"
	"math"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// SearchesPerThread is the most searches that an Analyzer runs at once for each
// of its Threads: one from each queue.
const SearchesPerThread = len(timeLimits)

// timeLimits say how long a search from each queue may run. The last is no limit.
var timeLimits = [...]time.Duration{50 * time.Millisecond, time.Second, math.MaxInt64}

// queues bound the searches that run at once, and keep short ones from waiting
// behind long ones: a search that passes the time limit of one queue starts
// again from the next. The memo keeps what it had learnt.
type queues [SearchesPerThread]*semaphore.Weighted

func newQueues(threads int) (q queues) {
	for i := range q {
		q[i] = semaphore.NewWeighted(int64(threads))
	}
	return q
}

// queuedSolver searches only in its turn.
type queuedSolver struct {
	*pooledSolver
	queues queues
}

func (s queuedSolver) Solve(ctx context.Context, p game.Position, goal game.Goal) (game.Result, error) {
	var nodes uint64
	for i := 0; ; i++ {
		if err := s.queues[i].Acquire(ctx, 1); err != nil {
			return game.Result{Nodes: nodes}, err
		}
		limited, cancel := context.WithTimeout(ctx, timeLimits[i])
		result, err := s.pooledSolver.Solve(limited, p, goal)
		cancel()
		s.queues[i].Release(1)
		result.Nodes += nodes
		if i == len(s.queues)-1 || !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
			return result, err
		}
		nodes = result.Nodes
		s.warm()
	}
}
