package export

import (
	"bufio"
	"context"
	"io"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// runRounds writes every start of a game.Layered. It first searches those that the solver has not learnt.
func (j Job) runRounds(ctx context.Context, out io.Writer) (summary Summary, err error) {
	began, layered, solver := time.Now(), j.Problem.Game.(game.Layered), j.Evaluator.Solver.(game.LayerSolver)
	layers, err := layered.Layers(ctx, j.Problem.Root)
	if err != nil {
		return summary, err
	}
	for _, layer := range layers {
		if err := j.solveLayer(ctx, solver, layer, began); err != nil {
			return summary, err
		}
	}
	players := j.Problem.Game.About().Players
	buffered := bufio.NewWriter(out)
	header := j.Format.header(func(l line) { roundFields(l, players, game.Move{Next: j.Problem.Root}, game.Value{}) })
	_, _ = buffered.Write(header) // The next write has the error, or Flush.
	for start := range layered.Starts(j.Problem.Root) {
		move, err := j.Problem.Game.Start().Play(start)
		if err != nil {
			return summary, err
		}
		result, err := solver.SolveStart(ctx, start)
		if err != nil {
			return summary, err
		}
		line := j.Format.line(buffered.AvailableBuffer())
		roundFields(line, players, move, result.Value)
		if _, err := buffered.Write(line.End()); err != nil {
			return summary, err
		}
		summary.Rows++
	}
	return Summary{summary.Rows, summary.Rows, solver.Stats().Nodes, time.Since(began).Seconds()}, buffered.Flush()
}

func (j Job) solveLayer(ctx context.Context, solver game.LayerSolver, layer game.Layer, began time.Time) error {
	defer j.Meter.Clear()
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(j.Evaluator.Threads)
	shown := time.Now()
	for i := 0; i < len(layer.Starts) && running.Err() == nil; i++ {
		group.Go(func() error {
			_, err := solver.SolveStart(running, layer.Starts[i])
			return err
		})
		if time.Since(shown) > progress.Interval {
			shown = time.Now()
			s := progress.Of(i, len(layer.Starts), "rounds", began).WithNodes(solver.Stats().Nodes)
			s.Fraction, s.Note = -1, layer.Name
			j.Meter.Show(s)
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

func roundFields(line line, players [2]string, start game.Move, v game.Value) {
	line.Text("moves", start.Name)
	line.Text("board", draw.Line(start.Next.Board()))
	line.Text("mover", players[start.Next.Mover()])
	chances(line, v)
	exactChances(line, v)
}
