// Package tuned is the tuned solver of TiqTaqToe. docs/performance.md explains
// its method, and docs/results.md why its values are exact.
package tuned

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// Solver implements game.Solver.
type Solver struct {
	shared    tables
	catalogue *catalogue
	table     *memo.Growing
	store     game.Store
	// overflowed is set once the memo has lost an entry that the store has.
	overflowed atomic.Bool

	// threads holds the idle ones, and nil for each that is not yet made.
	threads    chan *thread
	allStarts  []cachedStart
	startBits  int
	made       atomic.Int32
	freeStarts func()

	_      [64]byte // Keeps the totals off the cache lines that searches read.
	totals totals
}

// New makes a solver within the configured memory.
func New(r *rules.Rules, config game.SolverConfig) (*Solver, error) {
	s := &Solver{store: config.Store, threads: make(chan *thread, max(1, config.Threads))}
	for range cap(s.threads) {
		s.threads <- nil
	}
	s.buildTables(r)
	if config.Size == 0 {
		config.Size = r.Start().Size()
	}
	if err := s.allocate(config.Memory, config.Size); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Solver) buildTables(r *rules.Rules) {
	g := newAlgebra(r)
	s.catalogue = newCatalogue(r, g)
	s.shared = tables{
		algebra: g, rankings: g.rankings(), rules: r, scales: s.catalogue.scales, placed: &s.catalogue.placed,
		binary: r.Level < rules.CancelLevel, width: weightedWidth, memoOpen: 2,
		// Only win treats the players alike. Below Level 3 the marks fix whose
		// turn it is, so there is nothing to merge.
		swapsColours: r.Objective == rules.Win && r.Level >= rules.CancelLevel,
		boards:       powersOfThree[r.All.Count()], lockedCodes: new([2][rules.MaxSquares]codes),
	}
	if s.shared.binary {
		s.shared.width = binaryWidth
	}
	if r.Level < rules.EntangleLevel {
		s.shared.memoOpen = 3 // With no targets, two open squares have only three leaves.
	}
	for square := range r.All.Each() {
		s.shared.lockedCodes[rules.X][square] = s.catalogue.marksCodes(rules.Marks{square.Set(), 0})
		s.shared.lockedCodes[rules.O][square] = s.catalogue.marksCodes(rules.Marks{0, square.Set()})
		for i := range r.Symmetries {
			s.shared.inverses[i][r.Symmetries[i][square]] = square
		}
	}
}

func (s *Solver) newThread() *thread {
	t := &thread{Solver: s, tables: s.shared, startMask: 1<<s.startBits - 1}
	if !t.binary {
		t.starts = s.allStarts[int(s.made.Add(1)-1)<<s.startBits:][:1<<s.startBits]
	}
	return t
}

// Solve is as game.Solver describes.
func (s *Solver) Solve(ctx context.Context, position game.Position, goal game.Goal) (result game.Result, err error) {
	p, ok := position.(*rules.Position)
	if !ok {
		return result, fmt.Errorf("a %T is not a position of TiqTaqToe", position)
	}
	var t *thread
	select {
	case t = <-s.threads:
	case <-ctx.Done():
		return result, ctx.Err()
	}
	if t == nil {
		t = s.newThread()
	}
	defer func() { s.threads <- t }()
	err = t.run(ctx, func() { result = t.solve(p, goal, map[string]game.Value{}) })
	result.Nodes = t.nodes
	return result, err
}

// Stats is as game.Solver describes.
func (s *Solver) Stats() game.Stats {
	stats := game.Stats{
		Nodes: s.totals.nodes.Load(), MemoLookups: s.totals.lookups.Load(), MemoHits: s.totals.hits.Load(), MemoEvictions: s.totals.evicted.Load(),
	}
	stats.MemoEntries, stats.MemoCapacity, stats.MemoBytes = s.table.Fill()
	return stats
}

// Close is as game.Solver describes.
func (s *Solver) Close() {
	s.table.Close()
	s.freeStarts()
}
