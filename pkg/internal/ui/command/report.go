package command

import (
	"bytes"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/shell"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

func (a *App) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report [ID]",
		Short: "Write a finished solve up as an article or a table",
		Long: `Write up a stored solve: the rules, the openings with pictures and a chart, a
line of best play, the cost, and the command that repeats it. Name the solve by
the flags that solved it, or by the ID that status shows.`,
		Example: examples(
			"report", "TiqTaqToe Level 2, as text",
			"report --level 3 --format html > level3.html", "one page that needs no other file",
			"report --game goff --format csv", "the openings, for a spreadsheet",
		),
		Args: optionalID,
	}
	formats := report.Formats()
	var names []string
	for _, f := range formats {
		names = append(names, f.Name)
	}
	name := cmd.Flags().String("format", names[0], "the `format`: "+strings.Join(names, ", "))
	offer(cmd, "format", names...)
	output := cmd.Flags().String("output", "", "write to a `file`, not to standard output")
	noLine := cmd.Flags().Bool("no-line", false, "leave out the line of best play, which takes a search")
	choice := a.addGameFlags(cmd)
	run := addRunFlags(cmd, "state", "threads", "memory", "json", "quiet")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if run.json && !cmd.Flags().Changed("format") {
			*name = "json"
		}
		at := slices.Index(names, strings.ToLower(*name))
		if at < 0 {
			return game.BadInput("--format %q is not known: choose from %s", *name, strings.Join(names, ", "))
		}
		if run.json && cmd.Flags().Changed("json") && names[at] != "json" {
			return game.BadInput("--json and --format %s ask for different things: leave one out", names[at])
		}
		solve, err := a.loadFinished(choice, run, args, false)
		if err != nil {
			return err
		}
		article, err := a.article(cmd.Context(), solve, run, formats[at].UsesLine && !*noLine)
		if err != nil {
			return err
		}
		var text bytes.Buffer
		if err := formats[at].Write(article, &text); err != nil {
			return err
		}
		if *output != "" {
			return os.WriteFile(*output, text.Bytes(), 0o666)
		}
		_, err = text.WriteTo(a.Stdout)
		return err
	}
	return cmd
}

func (a *App) article(ctx context.Context, solve finishedSolve, run *runFlags, withLine bool) (article report.Article, err error) {
	article = report.Article{
		Result:        report.Solved(solve.problem, solve.solution),
		SolveCommand:  shell.GameCommand(a.Games, "solve", solve.problem.Spec),
		VerifyCommand: shell.GameCommand(a.Games, "verify", solve.problem.Spec),
	}
	article.Stats = solves.Stats{Nodes: solve.stored.Nodes, Seconds: solve.stored.Seconds, Tasks: solve.stored.Tasks}
	if !withLine {
		return article, nil
	}
	coach := a.newCoach(solve.state, run)
	defer coach.Analyzer.Close()
	if article.Line, err = coach.BestLine(ctx, solve.problem, article.Analysis); ctx.Err() != nil {
		err = interrupted("With --no-line the report needs no search")
	}
	return article, err
}
