package command

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/tutor"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/input"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/shell"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

func (a *App) analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze",
		Aliases: []string{"analyse"},
		Short:   "Give every move of a position with its value",
		Long: `Draw a position and list its moves, best first, each with its exact value and
what it costs against the best. At an observation, list the outcomes with their
chances. Values come from stored solves, and from a search for the rest.`,
		Example: examples(
			`analyze --moves "1 5"`, "X's second move in TiqTaqToe Level 2",
			`analyze --moves "1 5 2-9 e2-7 e5-6 3 4-8"`, "an observation",
			`analyze --level 4 --moves "1-9 c1-5" --explain`, "the state in kets, and the odds of squares and lines",
			"analyze --level 3 --batch positions.txt", "one position a line in, one line of JSON out",
		),
	}
	batch := cmd.Flags().String("batch", "",
		"read one position a line from a `file`, or from - for standard input, and write JSON lines")
	explained := cmd.Flags().Bool("explain", false,
		"give the state in kets and the odds of each square and line at once, and values only if they come quickly")
	choice := a.addGameFlags(cmd)
	run := addRunFlags(cmd, "state", "threads", "memory", "json", "quiet")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		problem, err := choice.open()
		if err != nil {
			return err
		}
		coach := a.newCoach(run)
		defer coach.Analyzer.Close()
		if cmd.Flags().Changed("batch") {
			return a.analyzeBatch(cmd.Context(), coach, choice.spec(), *batch, *explained)
		}
		position := report.Result{Problem: problem, Explained: *explained}.PositionText
		if *explained && !run.json {
			fmt.Fprint(a.Stdout, position(terminal.StyleFor(a.Stdout)))
			position = func(terminal.Style) string { return "" }
		}
		result, err := analyze(cmd.Context(), coach, problem, *explained)
		switch {
		case cmd.Context().Err() != nil:
			return interrupted("analyze keeps nothing; this command keeps its work and can be resumed: %s",
				shell.GameCommand(a.Games, "solve", problem.Spec, run.stateArgs()...))
		case err != nil:
			return err
		}
		return a.print(run, result.Document(), func(style terminal.Style) string {
			return position(style) + result.AnalysisText(style)
		})
	}
	return cmd
}

func analyze(ctx context.Context, coach tutor.Coach, problem game.Problem, explained bool) (report.Result, error) {
	if explained && !coach.IsQuick(problem) {
		const why = "The values are left out, as their search would take long. Without --explain, analyze makes it."
		unvalued := evaluate.Analysis{Position: problem.Root}
		return report.Result{Problem: problem, Analysis: unvalued, Explained: true, Unvalued: why}, nil
	}
	start, nodesBefore := time.Now(), coach.Analyzer.Nodes()
	root, err := coach.Analyze(ctx, problem)
	if err != nil {
		return report.Result{}, err
	}
	stats := solves.Stats{Nodes: coach.Analyzer.Nodes() - nodesBefore, Seconds: time.Since(start).Seconds()}
	result := report.Result{Problem: problem, Analysis: root, Stats: stats, Explained: explained}
	if problem.Game.About().Horizon > 0 {
		result.Line, err = coach.BestLine(ctx, problem, root)
	}
	return result, err
}

// batchLine is a line of a batch's output: an analysis, or else an error.
type batchLine struct {
	Line int `json:"line"`
	*report.Document
	Error string `json:"error,omitempty"`
}

func (a *App) analyzeBatch(ctx context.Context, coach tutor.Coach, spec game.Spec, path string, explained bool) error {
	if len(spec.Moves) > 0 {
		return game.BadInput("--batch gives each position from the start: leave out --moves")
	}
	in := a.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return game.BadInput("--batch: %w", err)
		}
		defer file.Close()
		in = file
	}
	out := json.NewEncoder(a.Stdout)
	out.SetEscapeHTML(false)
	positions, bad := 0, 0
	for line, err := range input.Read(ctx, in) {
		if err != nil {
			return game.BadInput("--batch: %w", err)
		}
		if line.Blank() {
			continue
		}
		spec.Moves = game.SplitMoves(line.Text)
		positions++
		answer := batchLine{Line: line.Number}
		if err = line.Err; err == nil {
			answer.Document, err = analyzeSpec(ctx, coach, spec, explained)
		}
		if ctx.Err() != nil {
			return interrupted("The lines before line %d are done", line.Number)
		}
		if err != nil {
			bad++
			answer.Error = err.Error()
			fmt.Fprintf(a.Stderr, "line %d: %s\n", line.Number, terminal.Escape(answer.Error))
		}
		if err := out.Encode(answer); err != nil {
			return err
		}
	}
	if positions == 0 {
		fmt.Fprintln(a.Stderr, "The batch holds no position. The one before any move is written: start")
	}
	if bad > 0 {
		return game.BadInput("%d of %s could not be analysed", bad, words.Count(positions, "position"))
	}
	return nil
}

func analyzeSpec(ctx context.Context, coach tutor.Coach, spec game.Spec, explained bool) (*report.Document, error) {
	problem, err := coach.Games.Open(spec)
	if err != nil {
		return nil, err
	}
	result, err := analyze(ctx, coach, problem, explained)
	if err != nil {
		return nil, err
	}
	return new(result.Document()), nil
}
