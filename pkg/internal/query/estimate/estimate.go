// Package estimate predicts what a solve will cost from a few seconds of search.
package estimate

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const (
	// spread is how far a range reaches on each side of a sampled figure.
	spread = 3
	// sampleSize is the Position.Size of the samples: as near to the root as a
	// fraction of a second allows.
	sampleSize = 2e6
	// directSize is the largest root that is simply tried.
	directSize = 1e7
	// usualEntryBytes stands in when a solver does not give its memo's size.
	usualEntryBytes = 48
	// processBytes is what a solve needs beside its memo.
	processBytes = 40 << 20
	// scaling makes N workers N^scaling times as fast as one.
	scaling = 0.8
	// startUp is the seconds that the broker and the store take to open and close.
	startUp = 0.05
)

// Config says how to sample.
type Config struct {
	Budget time.Duration
	// Threads is how many threads each worker will have. Sampling uses one.
	Threads int
	Memory  int64
}

// Range is a figure with its bounds.
type Range struct {
	Low    float64 `json:"low"`
	Likely float64 `json:"likely"`
	High   float64 `json:"high"`
}

func around(likely, factor float64) Range { return Range{likely / factor, likely, likely * factor} }

// Cluster is the time on a number of workers.
type Cluster struct {
	Workers int   `json:"workers"`
	Seconds Range `json:"seconds"`
}

// Estimate is the cost of a solve from an empty state.
type Estimate struct {
	// Measured says that the whole search ran within the budget.
	Measured       bool    `json:"measured"`
	Samples        int     `json:"samples"`
	NodesPerSecond float64 `json:"nodes_per_second_per_thread"`
	Threads        int     `json:"threads"`
	Nodes          Range   `json:"nodes"`
	Seconds        Range   `json:"seconds"`
	// MemoryBytes is what holds the whole memo. With less, the solve is slower.
	MemoryBytes Range     `json:"memory_bytes"`
	Clusters    []Cluster `json:"clusters"`
}

// Sample estimates a solve. A small game is searched whole. For a large one, the
// game's own guess of its size is corrected by how the guess fares on positions
// reached by seeded random play.
func Sample(ctx context.Context, problem game.Problem, config Config) (Estimate, error) {
	size := problem.Root.Size()
	solver, err := problem.Game.NewSolver(game.SolverConfig{Memory: config.Memory, Size: min(size, directSize)})
	if err != nil {
		return Estimate{}, err
	}
	defer solver.Close()
	e, start := Estimate{Threads: config.Threads}, time.Now()
	correction := 1.0
	if size <= directSize {
		if e.Measured, err = searchWhole(ctx, solver, problem.Root, config.Budget/2); err != nil {
			return e, err
		}
	}
	tried := float64(solver.Stats().Nodes)
	if !e.Measured {
		if e.Samples, correction, err = sampleBelow(ctx, solver, problem.Root, config.Budget-time.Since(start)); err != nil {
			return e, err
		}
	}
	stats := solver.Stats()
	searched := float64(max(stats.Nodes, 1))
	nodes, uncertainty := max(size*correction, 2*tried), float64(spread)
	if e.Measured {
		nodes, uncertainty = searched, 1.2 // Threads repeat a little of each other's work.
	}
	e.NodesPerSecond = searched / time.Since(start).Seconds()
	e.Nodes = around(nodes, uncertainty)
	entryBytes := float64(usualEntryBytes)
	if stats.MemoBytes > 0 {
		entryBytes = float64(stats.MemoBytes) / float64(stats.MemoCapacity)
	}
	uncertainty = max(uncertainty, 2) // Memory and time are never as sure as the nodes.
	e.MemoryBytes = around(processBytes+nodes*float64(stats.MemoEntries)/searched*entryBytes, uncertainty)
	onOne := nodes / e.NodesPerSecond / float64(config.Threads)
	e.Seconds = around(startUp+onOne, uncertainty)
	for _, workers := range []int{4, 16, 64} {
		e.Clusters = append(e.Clusters, Cluster{workers, around(startUp+onOne/math.Pow(float64(workers), scaling), uncertainty)})
	}
	return e, nil
}

// searchWhole reports whether every move of the root was solved in time.
func searchWhole(ctx context.Context, solver game.Solver, root game.Position, limit time.Duration) (bool, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	classes, err := game.Classes(root)
	for i := 0; err == nil && i < len(classes); i++ {
		_, err = solver.Solve(limited, classes[i].Next, game.Goal{})
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return false, ctx.Err()
	}
	return err == nil, err
}

// sampleBelow returns how many positions it searched, and the factor by which
// their sizes should be corrected.
func sampleBelow(ctx context.Context, solver game.Solver, root game.Position, budget time.Duration) (int, float64, error) {
	limited, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	rng := rand.New(rand.NewPCG(1, 1))
	seen := map[string]bool{}
	var nodes, sizes float64
	for repeats := 0; limited.Err() == nil && repeats < 100; repeats++ {
		p, err := descend(root, min(sampleSize, root.Size()/8), rng)
		if err != nil {
			return 0, 0, err
		}
		if seen[p.Key()] {
			continue
		}
		seen[p.Key()], repeats = true, 0
		result, err := solver.Solve(limited, p, game.Goal{})
		if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			return 0, 0, err
		}
		nodes, sizes = nodes+float64(result.Nodes), sizes+p.Size()
	}
	// Samples share less than the positions of a whole solve do, and are few, so
	// they move the guess only half way.
	return len(seen), math.Sqrt(max(nodes, 1) / max(sizes, 1)), ctx.Err()
}

// descend plays at random down to a position of at most that size.
func descend(p game.Position, size float64, rng *rand.Rand) (game.Position, error) {
	for range game.MaxMoves {
		if p.Size() <= size {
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
