package command

import (
	"context"
	"fmt"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

func solutionResult(problem game.Problem, solution coordinator.Solution) report.Result {
	moves := make([]analysis.Move, len(solution.Moves))
	for i, m := range solution.Moves {
		moves[i] = analysis.Move{Class: m.Class, Value: m.Value}
	}
	return report.Result{Problem: problem, Analysis: analysis.Ranked(problem, moves), Stats: solution.Stats}
}

// printSolution writes the result of solve or coordinator, as text or JSON. The
// line of a forced win takes a short search, so call it once the worker has stopped.
func (a *App) printSolution(ctx context.Context, run *runFlags, problem game.Problem, solution coordinator.Solution) error {
	result := solutionResult(problem, solution)
	if problem.Game.About().Horizon > 0 {
		coach, err := a.newCoach(run)
		if err != nil {
			return err
		}
		defer coach.Analyzer.Close()
		// The values stand without the line.
		if result.Line, err = coach.ForcedWin(ctx, problem, result.Analysis); ctx.Err() != nil {
			return interrupted("The solve is finished and stored: the same command prints it")
		} else if err != nil {
			fmt.Fprintf(a.Stderr, "The line of the forced win is left out: %s\n", terminal.Escape(err.Error()))
		}
	}
	return a.print(run, result.Document(), result.SolveText)
}
