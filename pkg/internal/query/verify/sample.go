package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// The shares of the budget by which the first two searches must end. The third
// has the rest.
const referenceShare, tunedShare = 0.7, 0.85

// largestSearch keeps the memos in proportion to what a second of budget can search.
const largestSearch = 1 << 22

// sampler does what it can within the budget.
type sampler struct {
	*checker
	plain crosscheck.Solver
	tuned game.Solver
	// mu guards the record.
	mu sync.Mutex
}

func (c *checker) sample(ctx context.Context) (err error) {
	s := sampler{checker: c}
	config := game.SolverConfig{Memory: c.searchMemory(), Threads: c.Threads}
	config.Size = min(c.Problem.Root.Size(), largestSearch*max(c.Budget.Seconds(), 1))
	if s.plain, err = withAnyMemory(config, c.newReference); err != nil {
		return err
	}
	if err = c.teach(s.plain); err == nil {
		_, err = s.confirm(ctx, referenceShare, "results", s.byReference)
	}
	s.plain.Close()
	if err = cmp.Or(c.takeStock(), err); err != nil || len(c.rest) == 0 {
		return err
	}

	if s.plain, err = crosscheck.New(c.Problem.Game, game.SolverConfig{}); err != nil {
		return err
	}
	defer s.plain.Close()
	config.Memory -= crosscheck.LeastMemory
	if s.tuned, err = c.Problem.Game.NewSolver(config); err != nil {
		return explainMemory(err)
	}
	defer s.tuned.Close()
	if c.covered.ByTuned, err = s.confirm(ctx, tunedShare, "results, tuned", s.byTuned); err != nil {
		return err
	}
	c.covered.Below, c.covered.BelowEarliest, err = s.sampleBelow(ctx, c.rest)
	return err
}

// searchMemory is for both solvers. It takes the share for kept values too, as a check has few.
func (c *checker) searchMemory() int64 {
	shares := budget.Query.Split(c.Memory)
	return shares.Search + shares.Kept
}

func (c *checker) newReference(config game.SolverConfig) (crosscheck.Solver, error) {
	return crosscheck.New(c.Problem.Game, config)
}

// withAnyMemory opens a solver for searches that are small, or that the budget ends if they are slow.
func withAnyMemory[S any](config game.SolverConfig, open func(game.SolverConfig) (S, error)) (S, error) {
	solver, err := open(config)
	for ; errors.As(err, new(*game.MemoryError)) && config.Size > 1; config.Size /= 2 {
		solver, err = open(config)
	}
	return solver, err
}

// explainMemory allows for the reference solver that runs beside the tuned search.
func explainMemory(err error) error {
	if short, ok := errors.AsType[*game.MemoryError](err); ok {
		err = &game.MemoryError{Minimum: short.Advised() + crosscheck.LeastMemory}
	}
	return budget.Query.Explain(err)
}

// within returns a context that ends when that share of the budget is spent.
func (s *sampler) within(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	return context.WithDeadline(ctx, s.start.Add(time.Duration(share*float64(s.Budget))))
}

func (s *sampler) show(done, total int, unit string) {
	elapsed := time.Since(s.start)
	s.Meter.Show(progress.State{
		Done: done, Total: total, Unit: unit,
		Elapsed: elapsed, Fraction: float64(elapsed) / float64(s.Budget), Left: s.Budget - elapsed,
	})
}

// confirm checks the rest of the claims in order until its share of the budget is spent, and
// returns how many it confirmed.
func (s *sampler) confirm(
	ctx context.Context, share float64, unit string, check func(context.Context, *claim) error,
) (int, error) {
	claims := s.rest
	limited, cancel := s.within(ctx, share)
	defer cancel()
	group, limited := errgroup.WithContext(limited)
	group.SetLimit(s.Threads)
	var done atomic.Int64
	stop := progress.Every(progress.Interval, func() { s.show(int(done.Load()), len(claims), unit) })
	defer stop()
	for i := 0; i < len(claims) && limited.Err() == nil; i++ {
		group.Go(func() error {
			if err := check(limited, claims[i]); errors.Is(err, context.DeadlineExceeded) {
				return nil
			} else if err != nil {
				return err
			}
			done.Add(1)
			return nil
		})
	}
	err := cmp.Or(group.Wait(), ctx.Err())
	return int(done.Load()), err
}

func (s *sampler) reference(ctx context.Context, t task) (game.Result, error) {
	found, err := t.solve(ctx, s.plain)
	if err != nil {
		return found, fmt.Errorf("the reference solver, at --moves %q: %w", strings.Join(t.Moves, " "), err)
	}
	return found, nil
}

func (s *sampler) byReference(ctx context.Context, claim *claim) error {
	found, err := s.reference(ctx, s.taskOf(claim))
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.record.Note(s.Problem.Game, claim.path(), found)
	return s.compare(claim, found.Value, "the reference solver")
}

func (s *sampler) byTuned(ctx context.Context, claim *claim) error {
	result, err := s.tuned.Solve(ctx, claim.position, game.Goal{})
	if err != nil {
		return err
	}
	return s.compare(claim, result.Value, "a new search")
}

// sampleBelow plays at random from claims that were too large for the reference
// solver, and compares the two solvers along each game, from its end upwards
// until a position takes too long. It returns how many positions agreed, and
// the fewest moves that one of them has.
func (s *sampler) sampleBelow(ctx context.Context, claims []*claim) (agreed, earliest int, err error) {
	// After so many games in a row with nothing new, the game is used up.
	const mostRepeats, triesInBudget = 200, 50
	limited, cancel := s.within(ctx, 1)
	defer cancel()
	tried := map[string]bool{}
	for repeats := 0; limited.Err() == nil && repeats < mostRepeats; repeats++ {
		for _, below := range slices.Backward(s.playOut(claims[s.random.IntN(len(claims))])) {
			key := below.position.Key()
			if tried[key] {
				continue
			}
			tried[key], repeats = true, 0
			brief, cancel := context.WithTimeout(limited, s.Budget/triesInBudget)
			err := s.compareSolvers(brief, below)
			cancel()
			if errors.Is(err, context.DeadlineExceeded) {
				break
			} else if err != nil {
				return agreed, earliest, err
			}
			if agreed++; agreed == 1 || len(s.fromStart(below.moves)) < earliest {
				earliest = len(s.fromStart(below.moves))
			}
			s.show(agreed, len(tried), "positions below")
		}
	}
	return agreed, earliest, ctx.Err()
}

func (s *sampler) compareSolvers(ctx context.Context, below claim) error {
	want, err := s.reference(ctx, task{Moves: s.fromStart(below.moves)})
	if err != nil {
		return err
	}
	got, err := s.tuned.Solve(ctx, below.position, game.Goal{})
	if err == nil && !got.Value.Equal(want.Value) {
		err = s.mismatch(below.moves, "the tuned search gives %v, but the reference solver gives %v", got.Value, want.Value)
	}
	return err
}

// playOut returns the positions of a random game after from, without its end.
func (s *sampler) playOut(from *claim) []claim {
	var path []claim
	for at := *from; len(at.moves) < game.MaxMoves; path = append(path, at) {
		moves, err := at.position.Moves()
		if err != nil || len(moves) == 0 {
			break // At a limit of size, the game so far will do.
		}
		move := moves[s.random.IntN(len(moves))]
		if move.Next.Kind() == game.End {
			break
		}
		at = claim{moves: append(slices.Clip(at.moves), move.Name), position: move.Next}
	}
	return path
}
