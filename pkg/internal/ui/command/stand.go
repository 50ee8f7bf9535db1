package command

import (
	"context"
	"errors"
	"io"
	"path/filepath"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/coordinator/standing"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/dashboard"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

// stand is coordinator --stay. It adds first to the list, unless that is the zero value.
func (a *App) stand(ctx context.Context, run *runFlags, cluster *clusterFlags, first game.Problem) error {
	state, err := run.stateDir()
	if err != nil {
		return err
	}
	const resume = "The list and every finished task are saved: run the same command to go on"
	a.resume.Store(resume)
	cfg := standing.Config{Games: a.Games, Name: words.Heading, Config: coordinator.Config{
		Problem: first, ValueOnly: run.valueOnly, State: state, SplitDepth: run.splitDepth, MinFreeDisk: run.minFreeDisk,
		Program: Version(), Logger: newLogger(a.Stderr, run.quiet), Monitor: new(coordinator.Monitor),
	}}
	cfg.OnSolved = func(p game.Problem, valueOnly bool, solution solves.Solution) {
		result := report.Solved(p, solution)
		result.ValueOnly = valueOnly
		text := func(style terminal.Style) string { return result.SolveText(style) + "\n" }
		if err := a.print(run, result.Document(), text); err != nil {
			a.warn(err)
		}
	}

	cfg.Monitor.Show(coordinator.Cluster{Stays: true})
	stopServing, err := a.monitor(run, &cfg.Config, nil, dashboard.Config{
		Report: func(p game.Problem, w io.Writer) error { return a.writeReport(ctx, state, p, w) },
	})
	if err != nil {
		return err
	}
	defer stopServing()
	disconnect, err := cluster.connect(ctx, &cfg.Config, filepath.Join(state, "broker", "standing"))
	if err == nil {
		defer disconnect()
		err = standing.Run(ctx, cfg)
	}
	cfg.Monitor.End(solves.Solution{}, err)
	if errors.Is(err, context.Canceled) {
		return interrupted(resume)
	}
	return err
}

// writeReport leaves out what would take a search, which is no work for a coordinator.
func (a *App) writeReport(ctx context.Context, state string, p game.Problem, w io.Writer) error {
	solve := finishedSolve{state: state, problem: p}
	if err := solve.read(solves.Open); err != nil {
		return err
	}
	article, err := a.article(ctx, solve, nil, false)
	if err != nil {
		return err
	}
	html, _ := report.FormatNamed("html")
	return html.Write(article, w)
}
