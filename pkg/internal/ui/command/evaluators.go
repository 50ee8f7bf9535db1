package command

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis/statedir"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/tutor"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// store returns what is stored for a command that stores nothing itself, and so can do without.
func (a *App) store(run *runFlags) analysis.Store {
	state, err := run.stateDir()
	if err != nil {
		return analysis.Book(nil)
	}
	return statedir.New(state, a.Games, budget.Query.Split(run.memory).Ledgers(), a.warn)
}

// newCoach returns a coach whose Analyzer the caller must close.
func (a *App) newCoach(run *runFlags) tutor.Coach {
	meter := progress.New(a.Stderr, run.quiet)
	analyzer := analysis.New(analysis.Config{
		Store: a.store(run), Memory: run.memory, Threads: run.threads, Warn: meter.Warn,
	})
	return tutor.Coach{Games: a.Games, Analyzer: analyzer, Meter: meter}
}

// newEvaluator is for a command that searches all over one problem. It has what is stored of the rules, and
// all the memory of a process in that role. The caller must close its Solver.
func (a *App) newEvaluator(
	ctx context.Context, run *runFlags, problem game.Problem, role budget.Role,
) (*evaluate.Evaluator, error) {
	config := game.SolverConfig{Memory: role.Split(run.memory).Search, Threads: run.threads, Size: problem.Root.Size()}
	solver, err := problem.Game.NewSolver(config)
	if err != nil {
		return nil, role.Explain(err)
	}
	store := a.store(run)
	store.Warm(ctx, problem.MemoID(), solver)
	if err := store.Teach(problem, solver); err != nil {
		solver.Close()
		return nil, err
	}
	return evaluate.New(problem.Game, solver, run.threads), nil
}
