package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/coordinator/standing"
	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/broker"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/compare"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/shell"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

const usualSampledGames, maxSampledGames = 200, 100_000

func (a *App) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare",
		Short: "Solve variants of a game, and set them side by side",
		Long: `Solve every combination of the flags that are varied, and give each one's exact
value, its best moves, and figures from seeded play. Stored solves are reused, so
the same command resumes a comparison that was stopped.`,
		Example: examples(
			"compare --vary level=1,2,3", "three levels",
			"compare --level 3 --vary both-lines=draw,more --vary early-win=off,on", "what two house rules do",
			"compare --vary level=1,2 --vary objective=win,score --output levels.html", "a page with a chart",
			"compare --vary level=3,4,5 --nats nats://host:4222", "solved on a standing cluster",
		),
	}
	vary := cmd.Flags().StringArray("vary", nil,
		"a game flag and its values, as `FLAG=A,B`; repeat it for each flag, and part values that hold commas by ;")
	offer(cmd, "vary")
	sampling := compare.Sampling{Games: usualSampledGames}
	cmd.Flags().Var(wholeNumber{&sampling.Games, 0, maxSampledGames}, "games",
		"how many games each sampled figure is from, or 0 for exact values only")
	cmd.Flags().Uint64Var(&sampling.Seed, "seed", 1, "the `number` that seeds those games")
	openings := cmd.Flags().Bool("openings", false, "add the value of each opening in each variant")
	name, output := addFormatFlags(cmd)
	choice := a.addGameFlags(cmd)
	run := addRunFlags(cmd, "state", "threads", "memory", "min-free-disk", "memo-disk", "json", "quiet")
	var access broker.Access
	addAccessFlags(cmd, &access)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		format, err := reportFormat(cmd.Flags(), *name, *output, run.json)
		if err != nil {
			return err
		}
		if sampling.Games == 1 {
			return game.BadInput("one game gives no standard error: pass --games 2 or more, or 0 for none")
		}
		c, err := a.newComparison(choice.spec(), *vary, sampling, *openings)
		if err != nil {
			return err
		}
		out, err := a.createOutput(*output) // A bad name is better found now than after the solves.
		if err != nil {
			return err
		}
		defer out.discard()
		solve := func(p game.Problem) (solves.Solution, error) { return a.solved(cmd, run, p, a.solveLocally) }
		// As in status, --state overrides the variable of --nats.
		if access.URL != "" && (cmd.Flags().Changed("nats") || !cmd.Flags().Changed("state")) {
			client, err := submitAll(cmd.Context(), access, c.Variants)
			if err != nil {
				return err
			}
			defer client.Conn.Close()
			solve = func(p game.Problem) (solves.Solution, error) { return a.await(cmd.Context(), run, client, p) }
		}
		for i := range c.Variants {
			v := &c.Variants[i]
			if !run.quiet {
				fmt.Fprintf(a.Stderr, "%d of %d: %s\n", i+1, len(c.Variants), terminal.Escape(v.Settings.String()))
			}
			if err := a.study(cmd.Context(), run, v, c.Sampling, solve); err != nil {
				return err
			}
		}
		return write(c, format, out)
	}
	return cmd
}

func (a *App) newComparison(
	base game.Spec, vary []string, sampling compare.Sampling, openings bool,
) (c report.Comparison, err error) {
	if c.Variants, c.Refused, err = compare.Variants(a.Games, base, vary); err != nil {
		return c, err
	}
	family, err := a.Games.Family(base.Game)
	// A game that is cut off at a horizon has no length, and no result to count.
	if slices.ContainsFunc(c.Variants, func(v compare.Variant) bool { return v.Problem.Game.About().Horizon > 0 }) {
		sampling.Games = 0
	}
	var args []string
	for _, text := range vary {
		args = append(args, "--vary", text)
	}
	args = append(args, "--games", strconv.Itoa(sampling.Games), "--seed", strconv.FormatUint(sampling.Seed, 10))
	if openings {
		args = append(args, "--openings")
	}
	base.Game, c.Openings = family.Name, openings
	c.Name, c.Sampling = cmp.Or(family.Title, family.Name), sampling
	c.Command = shell.GameCommand(a.Games, "compare", base, args...)
	return c, err
}

// submitAll gives a standing cluster all the variants at once, so that its workers can spread over them.
func submitAll(ctx context.Context, access broker.Access, variants []compare.Variant) (standing.Client, error) {
	client, err := reachStanding(ctx, access)
	for i := 0; i < len(variants) && err == nil; i++ {
		if _, _, err = client.Submit(ctx, variants[i].Problem, false); err != nil {
			client.Conn.Close()
		}
	}
	return client, err
}

// study solves a variant, and then samples it.
func (a *App) study(
	ctx context.Context, run *runFlags, v *compare.Variant, sampling compare.Sampling,
	solve func(game.Problem) (solves.Solution, error),
) error {
	solution, err := solve(v.Problem)
	if err != nil {
		return err
	}
	v.Analysis = report.Solved(v.Problem, solution).Analysis
	if sampling.Games == 0 {
		return nil
	}
	holdMemory(run.memory) // The solve's worker had its own limit.
	v.Sample, err = a.sample(ctx, run, v.Problem, sampling)
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return interrupted("Every finished solve is stored: " +
			"run the same command to resume, or add --games 0 to leave out the sampled play")
	}
	return err
}

func (a *App) sample(
	ctx context.Context, run *runFlags, problem game.Problem, sampling compare.Sampling,
) (*compare.Sample, error) {
	evaluator, err := a.newEvaluator(ctx, run, problem, budget.Query)
	if err != nil {
		return nil, err
	}
	defer evaluator.Solver.Close()

	var played atomic.Int64
	sampling.Played = func() { played.Add(1) }
	meter, start, total := progress.New(a.Stderr, run.quiet), time.Now(), compare.Pairings*sampling.Games
	defer meter.Clear()
	stop := progress.Every(progress.Interval, func() {
		meter.Show(progress.Of(int(played.Load()), total, "games", start))
	})
	defer stop()
	return sampling.Play(ctx, evaluator, problem.Root)
}
