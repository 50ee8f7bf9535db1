package verify

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// toStart leads from any root to the start of the game, as a round's name is a move from there.
const toStart = "/"

func roundPath(start string) string { return toStart + " " + start }

func (c *claim) isRound() bool { return len(c.moves) > 0 && c.moves[0] == toStart }

// foundRounds returns the starts that the reference solver has valued.
func (c *checker) foundRounds() (found []game.Solved) {
	for path, result := range c.record.All {
		if start, isRound := strings.CutPrefix(path, roundPath("")); isRound {
			found = append(found, game.Solved{Start: start, Value: result.Value})
		}
	}
	return found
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
	config.Memory = crosscheck.LeastMemory + max(memory-forTunedAlone, 0)/2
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
	state, began := progress.State{Unit: "twins"}, time.Now()
	for range layered.Starts(c.Problem.Root) {
		state.Total++
	}
	group, limited := errgroup.WithContext(ctx)
	group.SetLimit(c.Threads)
	for start := range layered.Starts(c.Problem.Root) {
		if limited.Err() != nil {
			break
		}
		group.Go(func() error { return c.compareTwin(limited, start, plain, tuned) })
		if state.Done%twinsPerUpdate == 0 {
			state.Elapsed, state.Fraction = time.Since(began), float64(state.Done)/float64(state.Total)
			c.Meter.Show(state)
		}
		state.Done++
	}
	err = cmp.Or(group.Wait(), ctx.Err())
	if err == nil {
		c.covered.TwinsByReference, c.record.Twins = true, true
	} else if errors.As(err, new(*Mismatch)) {
		c.record.Twins = false
	}
	return err
}

func (c *checker) compareTwin(
	ctx context.Context, start string, plain crosscheck.Solver, tuned game.LayerSolver,
) error {
	want, err := crosscheck.Value(ctx, plain, []string{start})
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
