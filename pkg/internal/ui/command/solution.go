package command

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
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
	if run.json {
		return jsonout.Write(a.Stdout, result.Document())
	}
	_, err := io.WriteString(a.Stdout, result.SolveText(terminal.StyleFor(a.Stdout)))
	return err
}

// watchSolve shows a solve's progress on the meter until stop is called, which
// also takes the bar away. Logs that are written to the meter appear above it.
func watchSolve(meter *progress.Meter, monitor *coordinator.Monitor) (stop func()) {
	const interval = 250 * time.Millisecond
	done, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		start, tick := time.Now(), time.NewTicker(interval)
		defer tick.Stop()
		for {
			select {
			case <-tick.C:
				if s := monitor.Snapshot(); s.Solve != "" && !s.Finished {
					meter.Show(solveState(s, time.Since(start)))
				}
			case <-done:
				return
			}
		}
	}()
	return func() {
		close(done)
		<-stopped
		meter.Clear()
	}
}

func solveState(s wire.Snapshot, elapsed time.Duration) progress.State {
	state := progress.State{
		Done: s.Tasks.Done, Total: s.Tasks.Done + s.Tasks.Running + s.Tasks.Queued + s.Tasks.Waiting, Unit: "tasks",
		Fraction: s.Progress, NodesPerSecond: s.NodesPerSecond, Elapsed: elapsed,
		Left: time.Duration(min(s.SecondsLeft, 1e9) * float64(time.Second)),
	}
	if s.Tasks.Running == 0 && s.NodesPerSecond == 0 {
		state.Note = "waiting for a worker"
	}
	return state
}
