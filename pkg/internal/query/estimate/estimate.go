// Package estimate predicts what a solve will cost from a few seconds of search.
package estimate

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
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
	// memoRoom allows for the empty slots of a memo, and for the table that it grew from.
	memoRoom = 2
	// wholeMemoHits is the hits for each entry at which a search needs all of its
	// entries. With fewer it needs that share: measured solves then took under twice the nodes.
	wholeMemoHits = 32
	// valueOnlyShare is the part of a large solve's nodes that finds its value.
	valueOnlyShare = 0.4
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
	// ValueOnly estimates a solve of the value and one best move.
	ValueOnly bool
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
	// NeededMemoryBytes is the --memory below which lost entries may more than double the nodes.
	NeededMemoryBytes Range `json:"needed_memory_bytes"`
	// MemoryBytes is the --memory that holds the whole memo. More would not help.
	MemoryBytes Range     `json:"memory_bytes"`
	Clusters    []Cluster `json:"clusters"`
}

// Sample estimates a solve. A small game is searched whole. For a large one, the
// game's own guess of its size is corrected by how the guess fares on positions
// reached by seeded random play.
func Sample(ctx context.Context, problem game.Problem, config Config) (Estimate, error) {
	least, err := leastMemory(problem.Game, config.Threads)
	if err != nil {
		return Estimate{}, err
	}
	size, valueOnly := problem.Root.Size(), config.ValueOnly && problem.Root.Kind() == game.Decision
	if valueOnly {
		size *= valueOnlyShare
	}
	solver, err := problem.Game.NewSolver(game.SolverConfig{Memory: budget.Query.Split(config.Memory).Search, Size: min(size, directSize)})
	if err != nil {
		return Estimate{}, budget.Query.Explain(err)
	}
	defer solver.Close()
	e, start := Estimate{Threads: config.Threads}, time.Now()
	correction := 1.0
	if size <= directSize {
		if e.Measured, err = searchWhole(ctx, solver, problem.Root, valueOnly, config.Budget/2); err != nil {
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
	uncertainty = max(uncertainty, 2) // Memory and time are never as sure as the nodes.
	needed, whole := memoBytes(stats, nodes)
	e.NeededMemoryBytes = config.memory(least, around(needed, uncertainty))
	e.MemoryBytes = config.memory(least, around(whole, uncertainty))
	onOne := nodes / e.NodesPerSecond / float64(config.Threads)
	e.Seconds = around(startUp+onOne, uncertainty)
	for _, workers := range []int{4, 16, 64} {
		e.Clusters = append(e.Clusters, Cluster{workers, around(startUp+onOne/math.Pow(float64(workers), scaling), uncertainty)})
	}
	return e, nil
}

// leastMemory returns the fewest bytes that the game's solver accepts.
func leastMemory(g game.Game, threads int) (int64, error) {
	solver, err := g.NewSolver(game.SolverConfig{Memory: 1, Threads: threads})
	if short := new(game.MemoryError); errors.As(err, &short) {
		return short.Minimum, nil
	}
	if err == nil {
		solver.Close()
	}
	return 0, err
}

// memoBytes scales a sample's memo to a search of so many nodes. The more often
// an entry is used again, the fewer of them the search can do without.
func memoBytes(sample game.Stats, nodes float64) (needed, whole float64) {
	entryBytes := float64(usualEntryBytes)
	if sample.MemoBytes > 0 {
		entryBytes = float64(sample.MemoBytes) / float64(sample.MemoCapacity)
	}
	written := float64(max(sample.MemoEntries+sample.MemoEvictions, 1))
	whole = memoRoom * entryBytes * written * nodes / float64(max(sample.Nodes, 1))
	return whole * min(1, float64(sample.MemoHits)/written/wholeMemoHits), whole
}

// memory returns the --memory for a memo of that size, in a solver that needs least without it.
func (c Config) memory(least int64, memo Range) Range {
	process := func(memo float64) float64 {
		if memo > 1<<61 { // The rest is lost in rounding, and would overflow.
			return memo
		}
		return float64(budget.Worker.Total(least + int64(memo)))
	}
	return Range{process(memo.Low), process(memo.Likely), process(memo.High)}
}

// searchWhole reports whether the root's value, or that of its every move, was found in time.
func searchWhole(ctx context.Context, solver game.Solver, root game.Position, valueOnly bool, limit time.Duration) (bool, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var err error
	if valueOnly {
		_, err = solver.Solve(limited, root, game.Goal{})
	} else {
		err = solveEveryMove(limited, solver, root)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return false, ctx.Err()
	}
	return err == nil, err
}

func solveEveryMove(ctx context.Context, solver game.Solver, root game.Position) error {
	classes, err := game.Classes(root)
	for i := 0; err == nil && i < len(classes); i++ {
		_, err = solver.Solve(ctx, classes[i].Next, game.Goal{})
	}
	return err
}

// sampleBelow returns how many positions it searched, and the factor by which
// their sizes should be corrected.
func sampleBelow(ctx context.Context, solver game.Solver, root game.Position, limit time.Duration) (int, float64, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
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
