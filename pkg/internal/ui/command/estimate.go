package command

import (
	"context"
	"io"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/estimate"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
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
	if run.json {
		return jsonout.Write(a.Stdout, map[string]any{"game": problem.Spec.Game, "rules": about.Rules, "estimate": e})
	}
	_, err = io.WriteString(a.Stdout, e.Text(report.Result{Problem: problem}.Heading(), run.memory))
	return err
}
