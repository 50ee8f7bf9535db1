package command

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/broker"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/estimate"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/worker"
)

func (a *App) solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve [ID]",
		Short: "Solve a game on this machine",
		Long: "Solve a game, or one position of it, and print the exact value of every move.\n" +
			"The same command resumes a solve that was stopped, and prints one that is finished.\n" +
			"The ID that status shows may stand for the game flags.",
		Example: examples(
			"solve", "TiqTaqToe Level 2",
			"solve --level 3 --objective score --json", "another level and objective, for a script",
			`solve --moves "1 5"`, "one position",
			"solve --board 3x4 --objective score --http 127.0.0.1:8080", "a larger board, with the dashboard",
			"solve --level 3 --board 3x4 --objective score --estimate", "what a solve would cost, before starting it",
		),
		Args: optionalID,
	}
	games := a.addGameFlags(cmd)
	run := addRunFlags(cmd, "state", "threads", "memory", "value-only", "split-depth",
		"min-free-disk", "memo-disk", "http", "json", "quiet")
	estimateOnly := cmd.Flags().Bool("estimate", false,
		"do not solve: sample for a few seconds, and say what the solve would cost")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		problem, err := openToSolve(games, run, args)
		if err != nil {
			return err
		}
		if *estimateOnly {
			return a.printEstimate(cmd.Context(), run, problem)
		}
		return a.runSolve(cmd, run, problem, a.solveLocally)
	}
	return cmd
}

// solveLocally runs the coordinator, the broker and one worker in this process.
func (a *App) solveLocally(ctx context.Context, job *solveJob) (solves.Solution, error) {
	fitProcess(job.run)
	log := newLogger(job.meter, true)
	embedded, err := broker.Start(job.brokerDir(), broker.Listen{}, log)
	if err != nil {
		return solves.Solution{}, err
	}
	defer embedded.Close()
	cfg := job.config
	cfg.Logger, cfg.Lease = log, broker.Forever
	local := job.run.workerConfig(a.Games, cfg.State, log, job.worker)
	local.Name, local.Solo = "local", true
	if cfg.Conn, err = embedded.Connect(); err != nil {
		return solves.Solution{}, err
	}
	defer cfg.Conn.Close()
	if local.Conn, err = embedded.Connect(); err != nil {
		return solves.Solution{}, err
	}
	defer local.Conn.Close()

	// Whichever ends first stops the other.
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	worked := make(chan error, 1)
	go func() {
		worked <- worker.Run(ctx, local)
		stop()
	}()
	solution, err := coordinator.Run(ctx, cfg)
	stop()
	if failure := <-worked; failure != nil && errors.Is(err, context.Canceled) {
		// A solve that never began is not left in the list.
		if stored, err := solves.Load(cfg.State, cfg.Problem.ID()); err == nil && stored.Nodes == 0 && stored.Tasks == 0 {
			_, _ = solves.Remove(cfg.State, stored.ID)
		}
		return solution, failure
	}
	return solution, err
}

const estimateBudget = 4 * time.Second

// printEstimate is solve --estimate. It leaves the state directory alone.
func (a *App) printEstimate(ctx context.Context, run *runFlags, problem game.Problem) error {
	about := problem.Game.About()
	if about.Unsolvable != nil {
		return about.Unsolvable
	}
	e, err := estimate.Sample(ctx, problem, estimate.Config{
		Budget: estimateBudget, Threads: run.threads, Memory: run.memory, ValueOnly: run.valueOnly,
	})
	if err != nil {
		return err
	}
	document := map[string]any{"game": problem.Spec.Game, "rules": about.Rules, "estimate": e}
	return a.print(run, document, func(terminal.Style) string { return e.Text(words.Heading(problem), run.memory) })
}
