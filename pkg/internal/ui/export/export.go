// Package export writes a game's positions, each with its exact value and its best moves.
package export

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/census"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// large is the number of positions from which an export states its size before it writes.
const large = 100_000

// Job is one export.
type Job struct {
	Problem   game.Problem
	Evaluator *evaluate.Evaluator
	Format    Format

	// Rounds asks for the starts of a game.Layered, in place of the positions.
	Rounds bool
	// Depth is the most moves from the root.
	Depth int
	// BestFor, if set, is the side of which only best moves are followed.
	BestFor *game.Player
	// Margin, if set, keeps only the decisions with one best move that leads by at least so much.
	Margin *exact.Number

	// KeyMemory is the most bytes for telling positions apart, and Scratch the directory for the rest.
	KeyMemory int64
	Scratch   string
	// Check is asked a few times a second, and its error stops the export.
	Check func() error
	Meter *progress.Meter
	// Notices takes what is said about the size.
	Notices io.Writer
}

// Summary is what an export did.
type Summary struct {
	Positions int64 `json:"positions"`
	// Rows are fewer than the positions if there is a margin.
	Rows    int64   `json:"rows"`
	Nodes   uint64  `json:"nodes"`
	Seconds float64 `json:"seconds"`
}

// Run lists the positions, so that their number is known, and then values and writes them.
func (j Job) Run(ctx context.Context, out io.Writer) (Summary, error) {
	if j.Rounds {
		return j.runRounds(ctx, out)
	}
	start := time.Now()
	list, err := census.New(j.Problem.Root, census.Config{
		Depth: j.Depth, Follow: j.follow, Threads: j.Evaluator.Threads, Memory: j.KeyMemory, Dir: j.Scratch,
	})
	if err != nil {
		return Summary{}, err
	}
	defer list.Close()
	if err := j.watch(ctx, list, j.counting(list), list.Fill); err != nil {
		return Summary{}, err
	}
	rows := newRows(j)
	if found := list.Found.Load(); found >= large {
		j.stateSize(found, list.Bytes.Load()+found*rows.usualBytes())
	}
	header := j.Format.header(func(l line) { rows.fields(l, rows.sample()) })
	if _, err := out.Write(header); err != nil {
		return Summary{}, err
	}
	var written atomic.Int64
	err = j.watch(ctx, list, writing, func(ctx context.Context) error {
		return list.Each(ctx, rows.append, func(text []byte) error {
			written.Add(int64(bytes.Count(text, []byte("\n"))))
			_, err := out.Write(text)
			return err
		})
	})
	return Summary{list.Found.Load(), written.Load(), j.Evaluator.Solver.Stats().Nodes, time.Since(start).Seconds()}, err
}

func (j Job) follow(ctx context.Context, p game.Position) ([]game.Move, error) {
	if j.BestFor == nil || p.Kind() != game.Decision || p.Mover() != *j.BestFor {
		return p.Moves()
	}
	a, err := j.Evaluator.Analyze(ctx, p)
	var moves []game.Move
	for _, m := range a.Best() {
		moves = append(moves, m.Move)
	}
	return moves, err
}

// wording adds to a state what is particular to one phase.
type wording func(progress.State) progress.State

// watch shows the progress of one phase, and makes the job's checks.
func (j Job) watch(ctx context.Context, list *census.List, word wording, phase func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	start, nodes := time.Now(), j.Evaluator.Solver.Stats().Nodes
	stop := progress.Every(progress.Interval, func() {
		if err := j.Check(); err != nil {
			cancel(err)
		}
		s := progress.Of(int(list.Visited.Load()), int(list.Found.Load()), "positions", start)
		j.Meter.Show(word(s.WithNodes(j.Evaluator.Solver.Stats().Nodes - nodes)))
	})
	err := phase(ctx)
	stop()
	j.Meter.Clear()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// counting has no share to show, as the total is what it is finding out.
func (j Job) counting(list *census.List) wording {
	warned := false
	return func(s progress.State) progress.State {
		s.Fraction, s.Note = -1, fmt.Sprintf("counting at depth %d", list.Depth.Load()+1)
		if s.Total >= large && !warned {
			warned = true
			fmt.Fprintf(j.Notices, "This export is large: over %s within %s. They are all counted before any is written. "+
				"--depth and --best-for choose fewer.\n",
				words.Count(large, "position"), words.Count(int(list.Depth.Load())+1, "move"))
		}
		return s
	}
}

func writing(s progress.State) progress.State {
	// The first positions take most of the search, and say little of the pace.
	if s.Fraction > 0.1 {
		return s.AtThisPace()
	}
	return s
}

func (j Job) stateSize(positions, size int64) {
	text := fmt.Sprintf("%s, about %s before any compression", words.Count(int(positions), "position"), words.Bytes(size))
	if j.Margin != nil {
		text = words.Count(int(positions), "position") + ", of which --margin keeps some"
	}
	fmt.Fprintf(j.Notices, "Writing %s.\n", text)
}
