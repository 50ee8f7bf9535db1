package command

import (
	"context"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/estimate"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

const estimateBudget = 4 * time.Second

// printEstimate is solve --estimate. It leaves the state directory alone.
func (a *App) printEstimate(ctx context.Context, run *runFlags, problem game.Problem) error {
	about := problem.Game.About()
	if about.Unsolvable != nil {
		return about.Unsolvable
	}
	e, err := estimate.Sample(ctx, problem, estimate.Config{Budget: estimateBudget, Threads: run.threads, Memory: run.memory})
	if err != nil {
		return err
	}
	document := map[string]any{"game": problem.Spec.Game, "rules": about.Rules, "estimate": e}
	return a.print(run, document, func(terminal.Style) string { return e.Text(report.Result{Problem: problem}.Heading(), run.memory) })
}
