package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/estimate"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/shell"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/dashboard"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
	"github.com/tiqtaq/tiqtaq/worker"
)

// solveJob is what solve and coordinator have in common.
type solveJob struct {
	run *runFlags
	// config lacks only its Conn and Logger.
	config coordinator.Config
	// worker is nil unless one runs in this process.
	worker *worker.Monitor
	// Logs that are written to meter appear above its bar.
	meter *progress.Meter
}

// solveFunc runs a job's coordinator, and whatever it needs beside it.
type solveFunc func(context.Context, *solveJob) (solves.Solution, error)

// runSolve prints the answer to a problem.
func (a *App) runSolve(cmd *cobra.Command, run *runFlags, problem game.Problem, solve solveFunc) error {
	start := time.Now()
	solution, err := a.solved(cmd, run, problem, solve)
	if err != nil {
		return err
	}
	solution.Stats.Seconds = time.Since(start).Seconds()
	return a.printSolution(cmd.Context(), run, problem, solution)
}

func (a *App) printSolution(
	ctx context.Context, run *runFlags, problem game.Problem, solution solves.Solution,
) (err error) {
	result := report.Solved(problem, solution)
	result.ValueOnly = run.valueOnly && problem.Root.Kind() == game.Decision
	if problem.Game.About().Horizon > 0 {
		// The line of a forced win takes a short search, so it waits until the worker has stopped.
		coach := a.newCoach(run)
		defer coach.Analyzer.Close()
		// The values stand without the line.
		result.Line, err = coach.BestLine(ctx, problem, result.Analysis)
		if ctx.Err() != nil {
			return interrupted("The solve is finished and stored: the same command prints it")
		} else if err != nil {
			fmt.Fprintf(a.Stderr, "The line of the forced win is left out: %s\n", terminal.Escape(err.Error()))
		}
	}
	return a.print(run, result.Document(), result.SolveText)
}

// solved returns the answer to a problem: from its ledger if that is finished, and else from solve.
func (a *App) solved(
	cmd *cobra.Command, run *runFlags, problem game.Problem, solve solveFunc,
) (solution solves.Solution, err error) {
	if err := problem.Game.About().Unsolvable; err != nil {
		return solution, err
	}
	ctx := cmd.Context()
	state, err := run.stateDir()
	if err != nil {
		return solution, err
	}
	job := &solveJob{run: run, meter: progress.New(a.Stderr, run.quiet), config: coordinator.Config{
		Problem: problem, State: state, ValueOnly: run.valueOnly, SplitDepth: run.splitDepth, MinFreeDisk: run.minFreeDisk,
		Program: Version(), Monitor: new(coordinator.Monitor),
	}}
	if cmd.Flags().Lookup("threads") != nil {
		job.worker = new(worker.Monitor)
	}

	resume := "Every finished task is saved: run the same command to resume"
	if cmd.Name() == "solve" {
		resume = "Every finished task is saved. To resume:\n  " +
			shell.GameCommand(a.Games, "solve", problem.Spec, run.solveArgs(run.valueOnly)...)
	}
	a.resume.Store(resume)

	stored, err := solves.Open(state, problem)
	if err == nil {
		solution, err = stored.Answer(problem, run.valueOnly)
	}
	if errors.Is(err, solves.ErrNotStored) || errors.Is(err, solves.ErrUnfinished) {
		if warning := estimate.OutOfReach(problem.Root.Size(), run.threads); warning != "" {
			job.meter.Warn(warning)
		}
		solution, err = a.solveInView(ctx, job, solve)
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return solution, interrupted("%s", resume)
	}
	return solution, a.withRemedy(err, problem, run)
}

// solveInView runs a job with its bar of progress, its metrics and its dashboard.
func (a *App) solveInView(ctx context.Context, job *solveJob, solve solveFunc) (solves.Solution, error) {
	problem, monitor := job.config.Problem, job.config.Monitor
	monitor.ShowOnly(wire.Snapshot{}, &problem)
	command := shell.GameCommand(a.Games, "solve", problem.Spec, job.run.solveArgs(job.run.valueOnly)...)
	stopServing, err := a.monitor(job.run, &job.config, job.worker, dashboard.Config{Command: command})
	if err != nil {
		return solves.Solution{}, err
	}
	defer stopServing()
	stopShowing := job.showProgress()
	solution, err := solve(ctx, job)
	stopShowing()
	job.meter.Clear()
	monitor.End(solution, err)
	return solution, err
}

func (j *solveJob) brokerDir() string {
	return filepath.Join(j.config.State, "broker", j.config.Problem.ID())
}

// newLogger writes a line for each event, or for each warning if quiet.
func newLogger(out io.Writer, quiet bool) *slog.Logger {
	level := slog.LevelInfo
	if quiet {
		level = slog.LevelWarn
	}
	return slog.New(slog.NewTextHandler(out, &slog.HandlerOptions{Level: level}))
}

// showProgress feeds the meter until stop is called.
func (j *solveJob) showProgress() (stop func()) {
	start := time.Now()
	return progress.Every(progress.Interval, func() {
		if s := j.config.Monitor.Snapshot(); s.Solve != "" {
			j.meter.Show(solveState(s, time.Since(start)))
		}
	})
}

func solveState(s wire.Snapshot, elapsed time.Duration) progress.State {
	state := progress.State{
		Done: s.Tasks.Done, Total: s.Tasks.Done + s.Tasks.Running + s.Tasks.Queued + s.Tasks.Waiting, Unit: "tasks",
		Fraction: s.Progress, NodesPerSecond: s.NodesPerSecond, Elapsed: elapsed,
		Left: time.Duration(min(s.SecondsLeft, 1e9) * float64(time.Second)),
	}
	state.Note = terminal.Escape(s.Waiting)
	if (coordinator.Solve{Snapshot: s}).State() == coordinator.Queued {
		state.Note = fmt.Sprintf("queued, in place %d", s.Place)
	}
	return state
}
