package analysis

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/estimate"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// search sets the values of the root's moves that are not known.
func (a *Analyzer) search(
	ctx context.Context, problem game.Problem, moves []evaluate.Move, known []bool, show func(progress.State),
) error {
	if warning := estimate.OutOfReach(a.Size(problem, problem.Root), a.threads); warning != "" {
		a.outOfReach.Do(func() { a.warn(warning) })
	}
	cached := a.cacheName(problem)
	solver, err := a.solvers.acquire(ctx, problem)
	if err != nil {
		return err
	}
	defer a.solvers.release(solver)
	if err := a.solvers.teach(solver, problem); err != nil {
		return err
	}

	var done atomic.Int64
	evaluator := evaluate.New(problem.Game, queuedSolver{solver, a.queues}, a.threads)
	evaluator.Found = func(p game.Position, value game.Value) {
		a.known.put(cached, p.Key(), value)
		done.Add(1)
	}
	if show != nil {
		start, nodesBefore := time.Now(), solver.Stats().Nodes
		unknown := len(slices.DeleteFunc(slices.Clone(known), func(is bool) bool { return is }))
		stop := progress.Every(progress.Interval, func() {
			stats := solver.Stats()
			if warning := stats.Thrashing(); warning != "" {
				a.hasThrashed.Do(func() { a.warn(warning) })
			}
			show(progress.Of(int(done.Load()), unknown, "moves", start).WithNodes(stats.Nodes - nodesBefore))
		})
		defer stop()
	}
	nodes, err := evaluator.Search(ctx, moves, known)
	a.nodes.Add(nodes)
	return a.solvers.role.Explain(err)
}
