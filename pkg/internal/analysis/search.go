package analysis

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const (
	progressInterval = 200 * time.Millisecond
	// quickTry is how long a search may hold the quick lane.
	quickTry = 50 * time.Millisecond
)

// search sets the values of some moves of p, on several threads.
func (a *Analyzer) search(ctx context.Context, problem game.Problem, p game.Position, moves []*Move, progress func(Progress)) (uint64, error) {
	if len(moves) == 0 {
		return 0, nil
	}
	e, err := a.solvers.acquire(ctx, problem, p.Size())
	if err != nil {
		return 0, err
	}
	defer a.solvers.release(e)

	var (
		rules       = problem.RulesID()
		start       = time.Now()
		nodesBefore = e.solver.Stats().Nodes
		taken, done atomic.Int64
		nodes       atomic.Uint64
	)
	group, ctx := errgroup.WithContext(ctx)
	for range min(a.threads, len(moves)) {
		group.Go(func() error {
			for i := taken.Add(1); i <= int64(len(moves)); i = taken.Add(1) {
				m := moves[i-1]
				result, err := a.lanes.solve(ctx, e, m.Next)
				if err != nil {
					return err
				}
				m.Value = result.Value
				a.known.put(rules, m.Next.Key(), m.Value)
				nodes.Add(result.Nodes)
				done.Add(1)
			}
			return nil
		})
	}
	if progress == nil {
		err := group.Wait()
		return nodes.Load(), err
	}

	finished := make(chan error, 1)
	go func() { finished <- group.Wait() }()
	tick := time.NewTicker(progressInterval)
	defer tick.Stop()
	for {
		select {
		case err := <-finished:
			return nodes.Load(), err
		case <-tick.C:
			progress(Progress{int(done.Load()), len(moves), e.solver.Stats().Nodes - nodesBefore, time.Since(start)})
		}
	}
}

// lanes bound the searches that run at once, and keep short ones from queueing
// behind long ones: each gets a try in the quick lane, and moves to the slow
// lane if that was not enough. The memo keeps what the try learnt.
type lanes struct {
	quick, slow chan struct{}
}

const laneCount = 2

func newLanes(threads int) lanes {
	return lanes{make(chan struct{}, threads), make(chan struct{}, threads)}
}

func (l lanes) solve(ctx context.Context, e *entry, p game.Position) (game.Result, error) {
	try, err := inLane(ctx, l.quick, func() (game.Result, error) {
		brief, cancel := context.WithTimeout(ctx, quickTry)
		defer cancel()
		return e.solver.Solve(brief, p, game.Goal{})
	})
	if !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
		return try, err
	}
	e.warm()
	result, err := inLane(ctx, l.slow, func() (game.Result, error) { return e.solver.Solve(ctx, p, game.Goal{}) })
	result.Nodes += try.Nodes
	return result, err
}

func inLane(ctx context.Context, lane chan struct{}, solve func() (game.Result, error)) (game.Result, error) {
	select {
	case lane <- struct{}{}:
		defer func() { <-lane }()
		return solve()
	case <-ctx.Done():
		return game.Result{}, ctx.Err()
	}
}
