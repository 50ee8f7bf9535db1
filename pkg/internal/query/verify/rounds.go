package verify

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/second"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// A table of rounds is checked by induction. The reference solver values the starts of each layer from
// those that it has found for the layers before. It is never told a value from the solve's table.

// toStart leads from any root to the start of the game, as a round's name is a move from there.
const toStart = "/"

func roundPath(start string) string { return toStart + " " + start }

func (c *claim) isRound() bool { return len(c.moves) > 0 && c.moves[0] == toStart }

// foundRounds returns the starts that the reference solver has valued, other than those to be found again.
func (c *checker) foundRounds() (found []game.Solved) {
	for path, value := range c.record.Values {
		if start, isRound := strings.CutPrefix(path, roundPath("")); isRound && !c.record.Again[path] {
			found = append(found, game.Solved{Start: start, Value: value})
		}
	}
	return found
}

// teach gives a reference solver the starts that are found.
func (c *checker) teach(solver second.Solver) error {
	for _, found := range c.foundRounds() {
		if err := second.Learn(solver, found.Start, found.Value); err != nil {
			return err
		}
	}
	return nil
}

// layers returns those on which the check rests, which hold every start of the solve's table.
func (c *checker) layers(ctx context.Context) (layers []game.Layer, err error) {
	if p := c.Problem; game.NeedOfLayers(p.Game, p.Root) == game.AllLayers {
		if layers, err = p.Game.(game.Layered).Layers(ctx, p.Root); err != nil {
			return nil, err
		}
	}
	listed := map[string]bool{}
	for _, layer := range layers {
		for _, start := range layer.Starts {
			listed[start] = true
		}
	}
	// Another release may have chosen other twins.
	others := game.Layer{Name: "other rounds"}
	for _, claim := range c.rest {
		if claim.isRound() && !listed[claim.moves[1]] {
			listed[claim.moves[1]] = true
			others.Starts = append(others.Starts, claim.moves[1])
			others.Size = max(others.Size, claim.position.Size(), 1)
		}
	}
	if len(others.Starts) > 0 {
		layers = append(layers, others)
	}
	return layers, nil
}

// checkTwins takes a table whose entries are all confirmed. Each stands for other starts too, so
// for every start it holds what the tuned search reads there against what the reference solver does.
func (c *checker) checkTwins(ctx context.Context) error {
	layered, ok := c.Problem.Game.(game.Layered)
	if !ok {
		return errors.New("the solve has a table of rounds, but its game has none")
	}
	// Both solvers mostly read their tables, and the tuned search cannot do with a part of its own.
	const forTunedAlone, searchedShare = 64 << 20, 1.0 / 16
	memory := c.searchMemory()
	config := game.SolverConfig{Threads: c.Threads, Size: c.Problem.Root.Size() * searchedShare}
	config.Memory = second.LeastMemory + max(memory-forTunedAlone, 0)/2
	plain, err := withAnyMemory(config, c.newReference)
	if err != nil {
		return err
	}
	defer plain.Close()
	config.Memory = memory - config.Memory
	solver, err := withAnyMemory(config, c.Problem.Game.NewSolver)
	if err != nil {
		return explainMemory(err)
	}
	defer solver.Close()
	tuned := solver.(game.LayerSolver)
	if err := cmp.Or(c.teach(plain), game.Teach(tuned, c.foundRounds())); err != nil {
		return explainMemory(err)
	}

	const twinsPerUpdate = 4096
	starts, began := slices.Collect(layered.Starts(c.Problem.Root)), time.Now()
	group, limited := errgroup.WithContext(ctx)
	group.SetLimit(c.Threads)
	for i := 0; i < len(starts) && limited.Err() == nil; i++ {
		group.Go(func() error { return c.compareTwin(limited, starts[i], plain, tuned) })
		if i%twinsPerUpdate == 0 {
			c.Meter.Show(progress.State{
				Done: i, Total: len(starts), Unit: "twins",
				Elapsed: time.Since(began), Fraction: float64(i) / float64(len(starts)),
			})
		}
	}
	err = cmp.Or(group.Wait(), ctx.Err())
	if err == nil {
		c.covered.TwinsByReference, c.record.Twins = true, true
	} else if errors.As(err, new(*Mismatch)) {
		c.record.Twins = false
	}
	return err
}

func (c *checker) compareTwin(ctx context.Context, start string, plain second.Solver, tuned game.LayerSolver) error {
	want, err := plain.Value(ctx, []string{start})
	if err != nil {
		return err
	}
	got, err := tuned.SolveStart(ctx, start)
	if err != nil || got.Value.Equal(want) {
		return err
	}
	const reason = "the table of rounds gives it %v, as a twin of another board, but the reference solver gives %v"
	return c.mismatch([]string{toStart, start}, reason, got.Value, want)
}
