package command

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/export"
)

// exportFlags are those that only export has.
type exportFlags struct {
	output, format, bestFor, margin string
	depth                           int
	rounds                          bool
}

func (a *App) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write a game's positions with their values and best moves",
		Long: `Write every position that play can reach, once up to symmetry and the nearest
first, with its exact value and its best moves. It needs no stored solve. The
file gets its name only once it is whole.`,
		Example: examples(
			"export --output level2.csv.gz", "all of TiqTaqToe Level 2",
			"export --level 3 --depth 3 --output openings.jsonl", "the first three moves",
			"export --best-for x --output strategy.csv", "all that X needs to play perfectly",
			"export --depth 4 --margin 10% --output puzzles.csv", "positions with one clearly best move",
			"export --level 4 --rounds --output rounds.csv", "every board on which a later round can start",
		),
	}
	f := exportFlags{depth: game.MaxMoves}
	cmd.Flags().StringVar(&f.output, "output", "",
		"the `file`, ending in .csv or .jsonl and optionally .gz, or - for standard output")
	cmd.Flags().StringVar(&f.format, "format", "", "the `format`, if the file's name does not give it: csv or jsonl")
	offer(cmd, "format", string(export.CSV), string(export.JSONL))
	cmd.Flags().Var(wholeNumber{&f.depth, 0, game.MaxMoves}, "depth",
		"go at most this many moves deep, counting outcomes of chance")
	cmd.Flags().Lookup("depth").DefValue = "0" // The help then names no default.
	cmd.Flags().StringVar(&f.bestFor, "best-for", "",
		"follow only the best moves of one `side`: first, second, or a player's name such as x")
	offer(cmd, "best-for", "first", "second")
	cmd.Flags().StringVar(&f.margin, "margin", "",
		"keep only positions whose one best move leads the next by this `much`, such as 0.25, 1/4 or 25%")
	cmd.Flags().BoolVar(&f.rounds, "rounds", false, "write the table of round starts: each board, its mover and its value")
	choice := a.addGameFlags(cmd)
	run := addRunFlags(cmd, "state", "threads", "memory", "min-free-disk", "json", "quiet")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		problem, err := choice.open()
		if err != nil {
			return err
		}
		if f.output != "" && a.isStdout(f.output) && filepath.Ext(f.output) == "" {
			f.output = "-"
		}
		job, err := f.job(problem)
		if err != nil {
			return err
		}
		summary, err := a.export(cmd.Context(), job, f.output, run)
		switch {
		case err != nil && cmd.Context().Err() != nil && f.output == "-":
			return interrupted("The output is not whole")
		case err != nil && cmd.Context().Err() != nil:
			return interrupted("Nothing was written to %s", f.output)
		case err != nil || a.isStdout(f.output):
			return err
		}
		return a.print(run, summary, func(terminal.Style) string {
			rows := words.Count(int(summary.Positions), "position")
			if job.Margin != nil {
				rows = words.Whole(int(summary.Rows)) + " of " + rows
			}
			return fmt.Sprintf("Wrote %s to %s in %s.\n", rows, terminal.Escape(f.output), words.Duration(summary.Seconds))
		})
	}
	return cmd
}

// job checks the flags, and says what to export.
func (f exportFlags) job(problem game.Problem) (job export.Job, err error) {
	about := problem.Game.About()
	job = export.Job{Problem: problem, Depth: f.depth, Rounds: f.rounds}
	_, layered := problem.Game.(game.Layered)
	switch {
	case f.rounds && !layered:
		return job, game.BadInput("--game %s has no table of rounds: leave out --rounds", problem.Spec.Game)
	case f.rounds && (f.depth != game.MaxMoves || f.bestFor != "" || f.margin != ""):
		return job, game.BadInput("--rounds writes the whole table: leave out --depth, --best-for and --margin")
	}
	if job.Format, err = f.chooseFormat(); err != nil {
		return job, err
	}
	if f.bestFor != "" {
		side, known := sideNamed(f.bestFor, about)
		if !known {
			return job, game.BadInput("--best-for %q is not a side: choose from first, second, %s",
				f.bestFor, strings.Join(about.Players[:], ", "))
		}
		job.BestFor = &side
	}
	if f.margin != "" {
		job.Margin, err = parseMargin(f.margin, about)
	}
	return job, err
}

func (f exportFlags) chooseFormat() (export.Format, error) {
	name := f.format
	if name == "" {
		name = filepath.Ext(strings.TrimSuffix(strings.ToLower(f.output), ".gz"))
	}
	name = strings.TrimPrefix(strings.ToLower(name), ".")
	switch {
	case f.output == "":
		return "", game.BadInput("export needs --output: a file such as positions.csv, or - for standard output")
	case name == "csv", name == "" && f.output == "-":
		return export.CSV, nil
	case name == "jsonl", name == "ndjson":
		return export.JSONL, nil
	case f.format != "":
		return "", game.BadInput("--format %q is not known: choose from csv, jsonl", f.format)
	default:
		return "", game.BadInput("--output %s names no format: "+
			"end it in .csv or .jsonl, with or without .gz, or pass --format", f.output)
	}
}

func parseMargin(text string, about game.About) (*exact.Number, error) {
	number, percent := strings.CutSuffix(strings.ReplaceAll(text, " ", ""), "%")
	// A leading 0 would make a fraction's numbers octal.
	if !regexp.MustCompile(`^(\d*\.?\d+|[1-9]\d*/[1-9]\d*)$`).MatchString(number) {
		return nil, game.BadInput("--margin %q is not a size such as 0.25, 1/4 or 25%%", text)
	}
	ratio, _ := new(big.Rat).SetString(number)
	margin := exact.FromParts(ratio.Num(), new(big.Int), ratio.Denom())
	if percent {
		margin = margin.Mul(exact.Ratio(1, 100))
	} else if !about.Scored && margin.Cmp(exact.Int(2)) > 0 {
		return nil, game.BadInput("--margin %s is more than any move can lead by: for percentage points, write %s%%",
			number, number)
	}
	return &margin, nil
}

// export gives the job a solver and its output, and runs it.
func (a *App) export(
	ctx context.Context, job export.Job, output string, run *runFlags,
) (summary export.Summary, err error) {
	out, err := a.createOutput(output)
	if err != nil {
		return summary, err
	}
	defer out.discard()
	if job.Evaluator, err = a.newEvaluator(ctx, run, job.Problem, budget.Server); err != nil {
		return summary, err
	}
	defer job.Evaluator.Solver.Close()
	// Nearly all that an export allocates is soon garbage. The limit of --memory still holds.
	defer debug.SetGCPercent(debug.SetGCPercent(300))
	job.KeyMemory = budget.Server.Split(run.memory).Kept
	job.Scratch = cmp.Or(out.dir, os.TempDir()) // The usual one may be in memory.
	job.Meter = progress.New(a.Stderr, run.quiet)
	job.Notices = job.Meter
	if run.quiet {
		job.Notices = io.Discard
	}
	job.Check = func() error {
		if free, err := disk.Free(job.Scratch); err == nil && free < run.minFreeDisk {
			return fmt.Errorf("the disk of %s is nearly full, with %s free: "+
				"free some space, or export less with --depth or --best-for", job.Scratch, disk.Bytes(free))
		}
		return nil
	}
	if summary, err = runExport(ctx, job, out, strings.HasSuffix(strings.ToLower(output), ".gz")); err != nil {
		return summary, err
	}
	return summary, out.keep()
}

func runExport(ctx context.Context, job export.Job, out io.Writer, compress bool) (export.Summary, error) {
	if !compress {
		return job.Run(ctx, out)
	}
	buffered := bufio.NewWriterSize(out, 64<<10)
	zipped, _ := gzip.NewWriterLevel(buffered, gzip.BestSpeed) // The level is a valid one.
	summary, err := job.Run(ctx, zipped)
	if err == nil {
		err = zipped.Close()
	}
	if err == nil {
		err = buffered.Flush()
	}
	return summary, err
}
