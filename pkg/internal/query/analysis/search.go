package analysis

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const progressInterval = 200 * time.Millisecond

// search sets the values of some of the root's moves, on several threads.
func (a *Analyzer) search(ctx context.Context, problem game.Problem, moves []*Move, progress func(Progress)) (uint64, error) {
	if len(moves) == 0 {
		return 0, nil
	}
	e, err := a.solvers.acquire(ctx, problem, problem.Root.Size())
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
