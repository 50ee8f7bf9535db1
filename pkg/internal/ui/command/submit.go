package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/coordinator/standing"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/broker"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/estimate"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/overview"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func (a *App) submitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "submit [ID]",
		Short: "Add a solve to a standing cluster's list",
		Long: "Give a solve to the coordinator that runs with --stay, and print its ID. To submit it again adds\n" +
			"nothing, but tries it again if it has failed. Without --nats it uses " + defaultBroker + ".",
		Example: examples(
			"submit --level 5", "to a cluster on this machine",
			"submit --board 3x4 --nats nats://host:4222 --token-file token", "to one on another machine",
			"submit --level 3 --wait --json", "and print its result, as solve does",
			"submit 3f2a9c1e", "again, by the ID that status shows",
		),
		Args: optionalID,
	}
	games := a.addGameFlags(cmd)
	wait := cmd.Flags().Bool("wait", false, "wait for the result, and print that in place of the ID")
	var access broker.Access
	addAccessFlags(cmd, &access)
	run := addRunFlags(cmd, "state", "threads", "memory", "value-only", "json", "quiet")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		problem, err := a.openToSubmit(ctx, access, games, run, args)
		if err != nil {
			return err
		}
		if err := problem.Game.About().Unsolvable; err != nil {
			return err
		}
		client, err := reachStanding(ctx, access)
		if err != nil {
			return err
		}
		defer client.Conn.Close()
		snapshot, added, err := client.Submit(ctx, problem, run.valueOnly)
		if err != nil {
			return err
		}
		solve := overview.Of(coordinator.Solve{Snapshot: snapshot, Problem: &problem})
		if warning := estimate.OutOfReach(problem.Root.Size(), run.threads); warning != "" && added {
			progress.New(a.Stderr, true).Warn(warning)
		}
		switch {
		case solve.State == coordinator.Failed:
			return fmt.Errorf("the solve has failed: %s", solve.Reason)
		case !run.quiet:
			fmt.Fprintln(a.Stderr, terminal.Escape(receipt(solve, added)))
		}
		if !*wait {
			document := map[string]any{
				"id": solve.ID, "heading": solve.Heading, "added": added, "finished": snapshot.Finished, "place": solve.Place,
			}
			return a.print(run, document, func(terminal.Style) string { return solve.ID + "\n" })
		}
		solution, err := a.await(ctx, run, client, problem)
		if err != nil {
			return err
		}
		return a.printSolution(ctx, run, problem, solution)
	}
	return cmd
}

// openToSubmit looks for an ID in this machine's state directory, and then asks the coordinator.
func (a *App) openToSubmit(
	ctx context.Context, access broker.Access, choice *gameFlags, run *runFlags, args []string,
) (game.Problem, error) {
	problem, err := openToSolve(choice, run, args)
	if err == nil || len(args) == 0 || choice.given() {
		return problem, err
	}
	client, err := reachStanding(ctx, access)
	if err != nil {
		return problem, err
	}
	defer client.Conn.Close()
	spec, valueOnly, err := client.Find(ctx, args[0])
	if err != nil {
		return problem, err
	}
	run.valueOnly = run.valueOnly || valueOnly
	return a.Games.Open(spec)
}

func receipt(s overview.Solve, added bool) string {
	switch {
	case s.State == coordinator.Solved:
		return s.Heading + " is solved already. " + s.Answer()
	case added:
		return fmt.Sprintf("%s is on the list, in place %d.", s.Heading, s.Place)
	}
	return fmt.Sprintf("%s was on the list already, and is in place %d.", s.Heading, s.Place)
}

func reachStanding(ctx context.Context, access broker.Access) (standing.Client, error) {
	access.URL = cmp.Or(access.URL, defaultBroker)
	conn, err := broker.Connect(ctx, access, 0, slog.New(slog.DiscardHandler))
	return standing.Client{Conn: conn}, err
}

// await shows a submitted solve's progress until it has its answer.
func (a *App) await(
	ctx context.Context, run *runFlags, client standing.Client, problem game.Problem,
) (solves.Solution, error) {
	meter, start := progress.New(a.Stderr, run.quiet), time.Now()
	defer meter.Clear()
	show := func(s wire.Snapshot) { meter.Show(solveState(s, time.Since(start))) }
	solution, err := client.Wait(ctx, problem, run.valueOnly, newLogger(meter, true), show)
	if errors.Is(err, context.Canceled) {
		err = interrupted("The cluster goes on: the same command waits again, and cancel takes a solve off its list")
	}
	return solution, err
}
