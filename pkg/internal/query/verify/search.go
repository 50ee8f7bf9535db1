package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// within returns a context that ends when that share of the budget is spent.
func (c *checker) within(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	if c.Budget == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, c.start.Add(time.Duration(share*float64(c.Budget))))
}

func (c *checker) show(done, total int, unit string) {
	state := progress.State{Done: done, Total: total, Unit: unit, Elapsed: time.Since(c.start), Fraction: float64(done) / float64(total)}
	if c.Budget > 0 {
		state.Fraction, state.Left = float64(state.Elapsed)/float64(c.Budget), c.Budget-state.Elapsed
	}
	c.Meter.Show(state)
}

// confirm checks claims in order until its share of the budget is spent, and
// returns how many it confirmed.
func (c *checker) confirm(ctx context.Context, share float64, claims []*claim, unit string, check func(context.Context, *claim) error) (int, error) {
	limited, cancel := c.within(ctx, share)
	defer cancel()
	group, limited := errgroup.WithContext(limited)
	group.SetLimit(c.Threads)
	var done atomic.Int64
	stop := progress.Every(progress.Interval, func() { c.show(int(done.Load()), len(claims), unit) })
	defer stop()
	for i := 0; i < len(claims) && limited.Err() == nil; i++ {
		group.Go(func() error {
			if err := check(limited, claims[i]); errors.Is(err, context.DeadlineExceeded) {
				return nil
			} else if err != nil {
				return err
			}
			claims[i].confirmed = true
			done.Add(1)
			return nil
		})
	}
	err := cmp.Or(group.Wait(), ctx.Err())
	return int(done.Load()), err
}

func (c *checker) reference(ctx context.Context, moves []string) (game.Value, error) {
	value, err := c.problem.Game.Reference(ctx, moves)
	if err != nil {
		return value, fmt.Errorf("the reference solver, at --moves %q: %w", strings.Join(moves, " "), err)
	}
	return value, nil
}

func (c *checker) byReference(ctx context.Context, claim *claim) error {
	value, err := c.reference(ctx, claim.moves)
	if err != nil {
		return err
	}
	return c.compare(claim, value, "the reference solver")
}

func (c *checker) byTuned(ctx context.Context, claim *claim) error {
	result, err := c.tuned.Solve(ctx, claim.position, game.Goal{})
	if err != nil {
		return err
	}
	return c.compare(claim, result.Value, "a new search")
}

// compare holds a claim against the position's exact value.
func (c *checker) compare(claim *claim, value game.Value, source string) error {
	g, stored := c.problem.Game, claim.result
	switch {
	case stored.Floor && g.Compare(stored.For, value, stored.Value) < 0:
		return mismatch(claim.moves, "the store says that %s gets at least %v, but %s gives %v", g.About().Players[stored.For&1], stored.Value, source, value)
	case !stored.Floor && !value.Equal(stored.Value):
		return mismatch(claim.moves, "the store says %v, but %s gives %v", stored.Value, source, value)
	default:
		return nil
	}
}

// sampleBelow plays at random from claims that were too large for the reference
// solver, and compares the two solvers along each game, from its end upwards
// until a position takes too long. It returns how many positions agreed, and
// the fewest moves that one of them has.
func (c *checker) sampleBelow(ctx context.Context, claims []*claim) (agreed, earliest int, err error) {
	// After so many games in a row with nothing new, the game is used up.
	const mostRepeats, triesInBudget = 200, 50
	limited, cancel := c.within(ctx, 1)
	defer cancel()
	tried := map[string]bool{}
	for repeats := 0; limited.Err() == nil && repeats < mostRepeats; repeats++ {
		for _, below := range slices.Backward(c.playOut(claims[c.random.IntN(len(claims))])) {
			key := below.position.Key()
			if tried[key] {
				continue
			}
			tried[key], repeats = true, 0
			brief, cancel := context.WithTimeout(limited, c.Budget/triesInBudget)
			err := c.compareSolvers(brief, below)
			cancel()
			if errors.Is(err, context.DeadlineExceeded) {
				break
			} else if err != nil {
				return agreed, earliest, err
			}
			if agreed++; agreed == 1 || len(below.moves) < earliest {
				earliest = len(below.moves)
			}
			c.show(agreed, len(tried), "positions below")
		}
	}
	return agreed, earliest, ctx.Err()
}

func (c *checker) compareSolvers(ctx context.Context, below claim) error {
	want, err := c.reference(ctx, below.moves)
	if err != nil {
		return err
	}
	got, err := c.tuned.Solve(ctx, below.position, game.Goal{})
	if err == nil && !got.Value.Equal(want) {
		err = mismatch(below.moves, "the tuned search gives %v, but the reference solver gives %v", got.Value, want)
	}
	return err
}

// playOut returns the positions of a random game after from, without its end.
func (c *checker) playOut(from *claim) []claim {
	var path []claim
	for at := *from; len(at.moves) < game.MaxMoves; path = append(path, at) {
		moves, err := at.position.Moves()
		if err != nil || len(moves) == 0 {
			break // At a limit of size, the game so far will do.
		}
		move := moves[c.random.IntN(len(moves))]
		if move.Next.Kind() == game.End {
			break
		}
		at = claim{moves: append(slices.Clip(at.moves), move.Name), position: move.Next}
	}
	return path
}
