package compare

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/guess"
)

// Estimate is a sampled figure with its standard error.
type Estimate struct {
	Mean          float64 `json:"mean"`
	StandardError float64 `json:"standard_error"`
}

// Sample is what seeded games show of a variant. Best play draws evenly from all best moves.
type Sample struct {
	// Turns and Rounds are those of a game of best play. A round is the turns up to a chance, or to the end.
	Turns  Estimate `json:"turns"`
	Rounds Estimate `json:"rounds"`
	// Kinds has the share of those turns that each kind of move takes, by its ID.
	Kinds map[string]Estimate `json:"move_kinds"`
	// RandomFirst and RandomSecond are a random player's points against best play, at 1 for a win and ½ for a draw.
	RandomFirst  Estimate `json:"random_as_first"`
	RandomSecond Estimate `json:"random_as_second"`
}

// Sampling says how many games to play in each pairing. The result does not depend on the threads.
type Sampling struct {
	Games int
	Seed  uint64
	// Played, if set, is called after each game, from any goroutine.
	Played func()
}

// Pairings is how many pairs of players meet: best play against itself, and against a random player on each side.
const Pairings = 3

// record is one game.
type record struct {
	turns, rounds int
	kinds         map[string]int
	// points are the first player's.
	points float64
}

// Play samples the games from a root.
func (c Sampling) Play(ctx context.Context, e *evaluate.Evaluator, root game.Position) (*Sample, error) {
	var records [Pairings][]record
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(e.Threads)
	for pairing, random := range [Pairings][2]bool{{}, {game.First: true}, {game.Second: true}} {
		records[pairing] = make([]record, c.Games)
		for i := 0; i < c.Games && ctx.Err() == nil; i++ {
			group.Go(func() (err error) {
				rng := rand.New(rand.NewPCG(c.Seed, uint64(i*Pairings+pairing)))
				records[pairing][i], err = playGame(ctx, e, root, random, rng)
				if c.Played != nil {
					c.Played()
				}
				return err
			})
		}
	}
	stopped := ctx.Err()
	if err := group.Wait(); err != nil || stopped != nil {
		return nil, errors.Join(err, stopped)
	}
	one, turns := func(record) float64 { return 1 }, func(r record) float64 { return float64(r.turns) }
	sample := &Sample{
		Turns:        ratio(records[0], turns, one),
		Rounds:       ratio(records[0], func(r record) float64 { return float64(r.rounds) }, one),
		RandomFirst:  ratio(records[1], func(r record) float64 { return r.points }, one),
		RandomSecond: ratio(records[2], func(r record) float64 { return 1 - r.points }, one),
		Kinds:        map[string]Estimate{},
	}
	for _, r := range slices.Concat(records[:]...) {
		for kind := range r.kinds {
			if _, done := sample.Kinds[kind]; !done {
				sample.Kinds[kind] = ratio(records[0], func(r record) float64 { return float64(r.kinds[kind]) }, turns)
			}
		}
	}
	return sample, nil
}

// ratio estimates the sum of part over that of whole. Its error takes games as
// independent, and not the turns within one.
func ratio(records []record, part, whole func(record) float64) Estimate {
	var parts, wholes, squares float64
	for _, r := range records {
		parts, wholes = parts+part(r), wholes+whole(r)
	}
	if wholes == 0 {
		return Estimate{}
	}
	for _, r := range records {
		off := part(r) - parts/wholes*whole(r)
		squares += off * off
	}
	n := float64(len(records))
	return Estimate{parts / wholes, math.Sqrt(squares*n/max(n-1, 1)) / wholes}
}

func playGame(
	ctx context.Context, e *evaluate.Evaluator, p game.Position, random [2]bool, rng *rand.Rand,
) (record, error) {
	r, interludes, inRound := record{kinds: map[string]int{}}, e.Game.About().Interludes, false
	for p.Kind() != game.End {
		moves, err := p.Moves()
		if err != nil {
			return r, err
		}
		if p.Kind() == game.Chance {
			p, inRound = guess.Roll(moves, rng).Next, false
			continue
		}
		rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		move := moves[0]
		if !random[p.Mover()] {
			if move, err = firstBest(ctx, e, p, moves); err != nil {
				return r, err
			}
		}
		p = move.Next
		if slices.Contains(interludes, move.Kind) {
			continue
		}
		r.kinds[move.Kind]++
		r.turns++
		if !inRound {
			r.rounds++
		}
		inRound = true
	}
	r.points = float64(1+Lead(p.Outcome()).Sign()) / 2
	return r, ctx.Err()
}

// firstBest returns the first of the moves that keeps p's value. A worse one needs only to be shown worse.
func firstBest(ctx context.Context, e *evaluate.Evaluator, p game.Position, moves []game.Move) (game.Move, error) {
	value, err := e.Value(ctx, p)
	if err != nil {
		return game.Move{}, err
	}
	var worse game.Goal
	worse.Above[p.Mover().Other()] = new(e.Game.Refutation(p.Mover(), value))
	for _, m := range moves {
		result, err := e.Solver.Solve(ctx, m.Next, worse)
		if err != nil || !result.Floor && result.Value.Equal(value) {
			return m, err
		}
	}
	return game.Move{}, errors.New("the search gives a position a value that none of its moves has")
}
