package analysis

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// search sets the values of some of the root's moves, on several threads.
func (a *Analyzer) search(ctx context.Context, problem game.Problem, moves []*Move, show func(progress.State)) (uint64, error) {
	if len(moves) == 0 {
		return 0, nil
	}
	solver, err := a.solvers.acquire(ctx, problem)
	if err != nil {
		return 0, err
	}
	defer a.solvers.release(solver)

	var done, nodes atomic.Uint64
	if show != nil {
		start, nodesBefore := time.Now(), solver.Stats().Nodes
		stop := progress.Every(progress.Interval, func() {
			elapsed := time.Since(start)
			show(progress.State{
				Done: int(done.Load()), Total: len(moves), Unit: "moves", Fraction: float64(done.Load()) / float64(len(moves)),
				NodesPerSecond: float64(solver.Stats().Nodes-nodesBefore) / elapsed.Seconds(), Elapsed: elapsed,
			})
		})
		defer stop()
	}
	rules := problem.RulesID()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(a.threads)
	for _, m := range moves {
		group.Go(func() error {
			result, err := a.queues.solve(ctx, solver, m.Next)
			if err != nil {
				return err
			}
			m.Value = result.Value
			a.known.put(rules, m.Next.Key(), m.Value)
			nodes.Add(result.Nodes)
			done.Add(1)
			return nil
		})
	}
	err = group.Wait()
	return nodes.Load(), err
}
