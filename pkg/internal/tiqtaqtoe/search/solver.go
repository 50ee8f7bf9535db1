// Package search is the tuned solver of TiqTaqToe. docs/performance.md explains
// its method, and docs/results.md why its values are exact.
package search

import (
	"context"
	"fmt"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/memo"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tiqtaqtoe/rules"
)

// What a solver needs beside its tables of values, in bytes.
const (
	leastMemo      = 1 << 20
	threadBytes    = 2 << 20
	pieceBytes     = 512
	leastStartBits = 14
)

// Solver implements game.Solver.
type Solver struct {
	shared    tables
	catalogue *catalogue
	memo      *memo.Table
	store     game.Store
	// overflowed is set once the memo has lost an entry that the store has.
	overflowed atomic.Bool

	// threads holds the idle ones, and nil for each that is not yet made.
	threads   chan *thread
	allStarts []cachedStart
	startBits int
	made      atomic.Int32
	frees     []func()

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
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Solver) buildTables(r *rules.Rules) {
	g := newAlgebra(r)
	s.catalogue = newCatalogue(r, g)
	s.shared = tables{
		algebra: g, rules: r, scales: s.catalogue.scales, placed: &s.catalogue.placed,
		binary: r.Level < rules.CancelLevel, width: weightedWidth,
		// Only win treats the players alike. Below Level 3 the marks fix whose
		// turn it is, so there is nothing to merge.
		swapsColours: r.Objective == rules.Win && r.Level >= rules.CancelLevel,
		boards:       powersOfThree[r.All.Count()], lockedCodes: new([2][rules.MaxSquares]codes),
	}
	if s.shared.binary {
		s.shared.width = binaryWidth
	}
	for square := range r.All.Each() {
		s.shared.lockedCodes[rules.X][square] = s.catalogue.marksCodes(rules.Marks{square.Set(), 0})
		s.shared.lockedCodes[rules.O][square] = s.catalogue.marksCodes(rules.Marks{0, square.Set()})
		for i := range r.Symmetries {
			s.shared.inverses[i][r.Symmetries[i][square]] = square
		}
	}
}

// allocate shares out the memory. The memo takes no more than a search of that size can use.
func (s *Solver) allocate(memory int64, size float64) (err error) {
	threads, indices := int64(cap(s.threads)), 2*int(s.shared.boards)
	used := threads*threadBytes + int64(len(s.catalogue.pieces))*pieceBytes
	startBytes := func() int64 {
		if s.shared.binary {
			return 2 * int64(indices)
		}
		return threads * int64(unsafe.Sizeof(cachedStart{})) << s.startBits
	}
	s.startBits = bits.Len(uint(min(float64(indices), 16*size)))
	for s.startBits > leastStartBits && startBytes() > (memory-used)/4 {
		s.startBits--
	}
	if used += startBytes(); memory < used+leastMemo {
		return &game.MemoryError{Minimum: used + leastMemo}
	}
	var free func()
	if s.shared.binary {
		s.shared.binaryStarts, free, err = memo.Allocate[uint16](indices)
	} else {
		s.allStarts, free, err = memo.Allocate[cachedStart](int(threads) << s.startBits)
	}
	if err != nil {
		return err
	}
	s.frees = append(s.frees, free)
	wanted := max(leastMemo, memo.BytesFor(size*entriesPerNode, s.shared.width))
	if s.memo, err = memo.New(int64(min(float64(memory-used), wanted)), s.shared.width); err == nil {
		s.frees = append(s.frees, s.memo.Close)
	}
	return err
}

// entriesPerNode is the room that a search gets in the memo for each node of its Size.
const entriesPerNode = 0.5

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
	return game.Stats{
		Nodes: s.totals.nodes.Load(), MemoLookups: s.totals.lookups.Load(), MemoHits: s.totals.hits.Load(),
		MemoEvictions: s.totals.evicted.Load(), MemoEntries: s.totals.added.Load(), MemoCapacity: s.memo.Capacity(),
	}
}

// Close is as game.Solver describes.
func (s *Solver) Close() {
	for _, free := range s.frees {
		free()
	}
	s.frees = nil
}
