// Package estimate predicts what a solve will cost from a few seconds of search.
package estimate

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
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
	// layeredBytes is what a search on layers can use beside its memo, for each node.
	layeredBytes = 4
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
	// Layers are those on which the solve rests. The figures above include them.
	Layers []Layer `json:"layers,omitempty"`
}

// Sample estimates a solve. A small game is searched whole. For a large one, the
// game's own guess of its size is corrected by how the guess fares on positions
// reached by seeded random play. Each layer on which it rests is counted and sampled.
func Sample(ctx context.Context, problem game.Problem, config Config) (e Estimate, err error) {
	root, memory := problem.Root, budget.Query.Split(config.Memory).Search
	solver, err := problem.Game.NewSolver(game.SolverConfig{Memory: memory, Size: min(root.Size(), directSize)})
	if err != nil {
		return e, budget.Query.Explain(err)
	}
	defer solver.Close()
	s := sampler{
		Evaluator: evaluate.New(problem.Game, solver, 1), root: root, sizeOf: game.Position.Size,
		valueOnly: config.ValueOnly && root.Kind() == game.Decision,
	}
	least, err := leastMemory(problem.Game, config.Threads)
	if err != nil {
		return e, err
	}
	layers, err := game.LayersOf(ctx, problem.Game, root)
	if err != nil {
		return e, err
	}
	limit := config.Budget
	if len(layers) > 0 {
		g, solver := problem.Game.(game.Layered), solver.(game.LayerSolver)
		solver.Rehearse()
		s.sizeOf, s.rehearsing, limit = g.SizeOnLayers, true, limit/2
		if e.Layers, err = sampleLayers(ctx, solver, layers, limit); err != nil {
			return e, err
		}
	}
	tree, err := s.sampleTree(ctx, limit)
	if err != nil {
		return e, err
	}
	e.Threads, e.Measured, e.Samples = config.Threads, tree.measured, tree.samples
	e.addUp(tree, least)
	return e, nil
}

// addUp sets the totals of the tree and the layers, for a solver that needs least bytes beside its memo.
func (e *Estimate) addUp(tree treeCost, least int64) {
	uncertainty := float64(spread)
	if e.Measured {
		uncertainty = 1.2 // Threads repeat a little of each other's work.
	}
	nodes, treeSeconds, layerSeconds := tree.nodes, tree.nodes/tree.nodesPerSecond, 0.0
	for _, l := range e.Layers {
		nodes += l.Nodes
		layerSeconds += l.Seconds
		e.Samples += l.Samples
	}
	e.Nodes, e.NodesPerSecond = around(nodes, uncertainty), nodes/(treeSeconds+layerSeconds)
	uncertainty = max(uncertainty, 2) // Memory and time are never as sure as the nodes.
	needed, whole := memoBytes(tree.stats, tree.nodes)
	if e.Layers != nil {
		whole += layeredBytes * tree.nodes
	}
	e.NeededMemoryBytes = memoryFor(least, around(needed, uncertainty))
	e.MemoryBytes = memoryFor(least, around(whole, uncertainty))
	// Layers are independent, so they alone gain from every worker in full.
	on := func(workers float64) Range {
		seconds := treeSeconds/math.Pow(workers, scaling) + layerSeconds/workers
		return around(startUp+seconds/float64(e.Threads), uncertainty)
	}
	e.Seconds = on(1)
	for _, workers := range []int{4, 16, 64} {
		e.Clusters = append(e.Clusters, Cluster{workers, on(float64(workers))})
	}
}

// leastMemory returns the fewest bytes that the game's solver accepts.
func leastMemory(g game.Game, threads int) (int64, error) {
	solver, err := g.NewSolver(game.SolverConfig{Memory: 1, Threads: threads})
	if short, ok := errors.AsType[*game.MemoryError](err); ok {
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

// memoryFor returns the --memory for a memo of that size, in a solver that needs least without it.
func memoryFor(least int64, memo Range) Range {
	process := func(memo float64) float64 {
		if memo > 1<<61 { // The rest is lost in rounding, and would overflow.
			return memo
		}
		return float64(budget.Worker.Total(least + int64(memo)))
	}
	return Range{process(memo.Low), process(memo.Likely), process(memo.High)}
}
