package command

import (
	"bytes"
	"context"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/compare"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/shell"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

func (a *App) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report [ID]",
		Short: "Write a finished solve up as an article or a table",
		Long: `Write up a stored solve: the findings, the rules, the openings with pictures and
a chart, the best reply to each, other readings of the rules, a line of best play,
the cost, and the command that repeats it. Name the solve by the flags that solved
it, or by the ID that status shows.`,
		Example: examples(
			"report", "TiqTaqToe Level 2, as text",
			"report --level 3 --output level3.html", "one page that needs no other file",
			"report --game goff --format csv", "the openings, for a spreadsheet",
		),
		Args: optionalID,
	}
	name, output := addFormatFlags(cmd)
	noLine := cmd.Flags().Bool("no-line", false,
		"leave out the best replies and the line of best play, which take a search")
	solveVariants := cmd.Flags().Bool("solve-variants", false,
		"first solve the other objectives and readings of the rules that the article compares")
	choice := a.addGameFlags(cmd)
	run := addRunFlags(cmd, "state", "threads", "memory", "min-free-disk", "memo-disk", "json", "quiet")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		format, err := reportFormat(cmd.Flags(), *name, *output, run.json)
		if err != nil {
			return err
		}
		solve, err := a.loadAnswered(choice, run, args, solves.Open)
		if err != nil {
			return err
		}
		out, err := a.createOutput(*output)
		if err != nil {
			return err
		}
		defer out.discard()
		if *solveVariants {
			if err := a.solveVariants(cmd, run, solve.problem); err != nil {
				return err
			}
		}
		article, err := a.article(cmd.Context(), solve, run, format.UsesLine && !*noLine)
		if err != nil {
			return err
		}
		return write(article, format, out)
	}
	return cmd
}

func addFormatFlags(cmd *cobra.Command) (format, output *string) {
	format = cmd.Flags().String("format", report.FormatNames()[0],
		"the `format`: "+strings.Join(report.FormatNames(), ", ")+"; the extension of --output also chooses it")
	offer(cmd, "format", report.FormatNames()...)
	return format, cmd.Flags().String("output", "", "write to a `file`; - is standard output, which is the default")
}

func write(writing report.Writing, format report.Format, out outputFile) error {
	var text bytes.Buffer // A pipe gets all of it or nothing.
	if err := format.Write(writing, &text); err != nil {
		return err
	}
	if _, err := text.WriteTo(out); err != nil {
		return err
	}
	return out.keep()
}

// reportFormat takes the format from --format, --json, the extension of --output or TIQTAQ_JSON, in that order.
func reportFormat(flags *pflag.FlagSet, name, output string, asJSON bool) (report.Format, error) {
	askedJSON := asJSON && flags.Changed("json")
	if flags.Changed("format") {
		format, known := report.FormatNamed(name)
		if !known {
			return format, game.BadInput("--format %q is not known: choose from %s",
				name, strings.Join(report.FormatNames(), ", "))
		}
		if askedJSON && format.Name != "json" {
			return format, game.BadInput("--json and --format %s ask for different things: leave one out", format.Name)
		}
		return format, nil
	}
	format, known := report.FormatNamed(filepath.Ext(output))
	if !known && !askedJSON && filepath.Ext(output) != "" {
		return format, game.BadInput("--output %s names no format: end it in one of %s, or pass --format",
			output, strings.Join(report.FormatNames(), ", "))
	}
	if askedJSON || asJSON && !known {
		format, _ = report.FormatNamed("json")
	}
	return format, nil
}

func (a *App) article(
	ctx context.Context, solve finishedSolve, run *runFlags, withLine bool,
) (article report.Article, err error) {
	article = report.Article{
		Result:        report.Solved(solve.problem, solve.solution),
		Variants:      a.storedVariants(solve),
		SolveCommand:  shell.GameCommand(a.Games, "solve", solve.problem.Spec),
		VerifyCommand: shell.GameCommand(a.Games, "verify", solve.problem.Spec, "--all"),
		Programs:      solve.stored.Programs,
		Confirmed:     verify.Confirmed(solve.toVerify()),
	}
	article.ValueOnly = !solve.stored.Finished
	if article.ValueOnly {
		article.SolveCommand = shell.GameCommand(a.Games, "solve", solve.problem.Spec, "--value-only")
	}
	article.Stats = solves.Stats{Nodes: solve.stored.Nodes, Seconds: solve.stored.Seconds, Tasks: solve.stored.Tasks}
	family, err := a.Games.Family(solve.problem.Spec.Game)
	article.Options = family.Options
	// The line would search every move that --value-only has left out.
	if err != nil || !withLine || article.ValueOnly {
		return article, err
	}
	coach := a.newCoach(run)
	defer coach.Analyzer.Close()
	if article.Line, err = coach.BestLine(ctx, solve.problem, article.Analysis); err == nil {
		article.Replies, err = report.Replies(ctx, article.Result, coach.Analyzer, coach.Meter)
	}
	if ctx.Err() != nil {
		err = interrupted("With --no-line the report needs no search")
	}
	return article, err
}

// solveVariants finds only their values, which is all that an article tells of them.
func (a *App) solveVariants(cmd *cobra.Command, run *runFlags, of game.Problem) error {
	valueOnly := *run
	valueOnly.valueOnly = true
	for _, n := range compare.Neighbours(a.Games, of) {
		if _, err := a.solved(cmd, &valueOnly, n.Problem, a.solveLocally); err != nil {
			return err
		}
	}
	holdMemory(run.memory) // A solve's worker had its own limit.
	return nil
}

// storedVariants takes one that cannot be read or trusted as missing. Its command says what is wrong.
func (a *App) storedVariants(solve finishedSolve) (variants []report.Variant) {
	for _, n := range compare.Neighbours(a.Games, solve.problem) {
		variant := report.Variant{Neighbour: n, Command: shell.GameCommand(a.Games, "solve", n.Problem.Spec, "--value-only")}
		var solution solves.Solution
		stored, err := solves.Open(solve.state, n.Problem)
		if err == nil {
			solution, err = stored.Answer(n.Problem, true)
		}
		if err == nil {
			variant.Value = &solution.Value
		}
		variants = append(variants, variant)
	}
	return variants
}
