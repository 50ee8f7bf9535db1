package analysis

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/estimate"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// search sets the values of some of the root's moves, on several threads.
func (a *Analyzer) search(ctx context.Context, problem game.Problem, moves []*Move, show func(progress.State)) (uint64, error) {
	if len(moves) == 0 {
		return 0, nil
	}
	if warning := estimate.OutOfReach(a.Size(problem, problem.Root), a.threads); warning != "" {
		a.outOfReach.Do(func() { a.warn(warning) })
	}
	cached := a.cacheName(problem)
	solver, err := a.solvers.acquire(ctx, problem)
	if err != nil {
		return 0, err
	}
	defer a.solvers.release(solver)
	if err := a.solvers.teach(solver, problem); err != nil {
		return 0, err
	}

	var done, nodes atomic.Uint64
	if show != nil {
		start, nodesBefore := time.Now(), solver.Stats().Nodes
		stop := progress.Every(progress.Interval, func() {
			elapsed, stats := time.Since(start), solver.Stats()
			if warning := stats.Thrashing(); warning != "" {
				a.hasThrashed.Do(func() { a.warn(warning) })
			}
			show(progress.State{
				Done: int(done.Load()), Total: len(moves), Unit: "moves", Fraction: float64(done.Load()) / float64(len(moves)),
				NodesPerSecond: float64(stats.Nodes-nodesBefore) / elapsed.Seconds(), Elapsed: elapsed,
			})
		})
		defer stop()
	}
	gate := game.Gate(problem.Game)
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(a.threads)
	for _, m := range moves {
		if running.Err() != nil {
			break
		}
		group.Go(func() error {
			result, err := a.queues.solve(running, solver, m.Next)
			if err != nil {
				return a.solvers.role.Explain(err)
			}
			if err := gate(result); err != nil {
				return fmt.Errorf("%w: the memo may be faulty, and clean --memo deletes it", err)
			}
			m.Value = result.Value
			a.known.put(cached, m.Next.Key(), m.Value)
			nodes.Add(result.Nodes)
			done.Add(1)
			return nil
		})
	}
	err = cmp.Or(group.Wait(), ctx.Err())
	return nodes.Load(), err
}
