package estimate

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// sampler searches below a root.
type sampler struct {
	*evaluate.Evaluator
	root game.Position
	// sizeOf is the game's guess at the nodes of a position.
	sizeOf func(game.Position) float64
	// rehearsing says that the solver makes values up, so that no search is the real one.
	valueOnly, rehearsing bool
}

// treeCost is that of the search from the root, without any layers.
type treeCost struct {
	measured              bool
	samples               int
	nodes, nodesPerSecond float64
	// stats are those of the samples.
	stats game.Stats
}

func (s sampler) sampleTree(ctx context.Context, limit time.Duration) (c treeCost, err error) {
	size := s.sizeOf(s.root)
	if s.valueOnly {
		size *= game.ValueOnlyShare
	}
	began, before := time.Now(), s.Solver.Stats().Nodes
	if size <= directSize && !s.rehearsing {
		if c.measured, err = s.searchWhole(ctx, limit/2); err != nil {
			return c, err
		}
	}
	c.nodes = float64(max(s.Solver.Stats().Nodes-before, 1))
	if !c.measured {
		var correction float64
		if c.samples, correction, err = s.sampleBelow(ctx, limit-time.Since(began)); err != nil {
			return c, err
		}
		c.nodes = max(size*correction, 2*c.nodes)
	}
	c.stats = s.Solver.Stats()
	c.stats.Nodes = max(c.stats.Nodes-before, 1)
	c.nodesPerSecond = float64(c.stats.Nodes) / time.Since(began).Seconds()
	return c, nil
}

// searchWhole reports whether the root's value, or that of its every move, was found in time.
func (s sampler) searchWhole(ctx context.Context, limit time.Duration) (bool, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var err error
	if s.valueOnly {
		_, err = s.Value(limited, s.root)
	} else {
		_, err = s.Analyze(limited, s.root)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return false, ctx.Err()
	}
	return err == nil, err
}

// sampleBelow returns how many positions it searched, and the factor by which
// their sizes should be corrected.
func (s sampler) sampleBelow(ctx context.Context, limit time.Duration) (int, float64, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	rng := rand.New(rand.NewPCG(1, 1))
	seen := map[string]bool{}
	var nodes, sizes float64
	for repeats := 0; limited.Err() == nil && repeats < 100; repeats++ {
		p, err := s.descend(s.root, min(sampleSize, s.sizeOf(s.root)/8), rng)
		if err != nil {
			return 0, 0, err
		}
		if seen[p.Key()] {
			continue
		}
		seen[p.Key()], repeats = true, 0
		result, err := s.Solver.Solve(limited, p, game.Goal{})
		if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			return 0, 0, err
		}
		nodes += float64(result.Nodes)
		sizes += s.sizeOf(p)
	}
	// Samples share less than the positions of a whole solve do, and are few, so
	// they move the guess only half way.
	return len(seen), math.Sqrt(max(nodes, 1) / max(sizes, 1)), ctx.Err()
}

// descend plays at random down to a position of at most that size.
func (s sampler) descend(p game.Position, size float64, rng *rand.Rand) (game.Position, error) {
	for range game.MaxMoves {
		if s.sizeOf(p) <= size {
			break
		}
		moves, err := p.Moves()
		if err != nil || len(moves) == 0 {
			return p, err
		}
		p = moves[rng.IntN(len(moves))].Next
	}
	return p, nil
}
