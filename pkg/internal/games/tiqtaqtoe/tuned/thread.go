package tuned

import (
	"context"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// tickNodes is how often a thread publishes its counts and looks at its context.
const tickNodes = 4096

// thread is the private state of one search.
type thread struct {
	*Solver
	// A copy, which spares the hot loops a pointer.
	tables

	// memo is the solver's table as of the last tick.
	memo *memo.Lease
	ctx  context.Context
	// nodes counts from the start of the search, and published of them are in the totals.
	nodes, published uint64
	counts

	// watcher is told of the best moves at the frame root.
	watcher game.Watcher
	root    *frame

	bottom    frame
	history   history
	starts    []cachedStart
	startMask int32

	data  [weightedWidth]uint64
	bytes [storedKeyBytes + 1 + 8*weightedWidth]byte
}

// counts are kept in plain integers between ticks.
type counts struct{ lookups, hits, added, evicted uint64 }

type totals struct{ nodes, lookups, hits, evicted atomic.Uint64 }

func (s *Solver) add(c *counts) {
	s.totals.lookups.Add(c.lookups)
	s.totals.hits.Add(c.hits)
	s.totals.evicted.Add(c.evicted)
	s.table.Added(c.added)
	*c = counts{}
}

func (s *Solver) grow(ctx context.Context) {
	if s.table.Grow(ctx) {
		s.overflowed.Store(false) // The few entries lost so far are not worth asking the store for.
	}
}

// stopped unwinds a search whose context has ended. Nothing half done is stored on the way.
type stopped struct{}

func (t *thread) countNode() {
	if t.nodes++; t.nodes-t.published >= tickNodes {
		t.tick()
	}
}

func (t *thread) tick() {
	t.publish()
	if t.table.Stale(t.memo) || t.table.Crowded() {
		t.memo.Release()
		t.grow(t.ctx)
		t.memo = t.table.Acquire()
	}
	if t.ctx.Err() != nil {
		panic(stopped{})
	}
}

func (t *thread) publish() {
	t.totals.nodes.Add(t.nodes - t.published)
	t.published = t.nodes
	t.add(&t.counts)
}

// run calls work, and returns ctx's error if that cut it short.
func (t *thread) run(ctx context.Context, work func()) (err error) {
	t.ctx, t.nodes, t.published = ctx, 0, 0
	t.memo = t.table.Acquire()
	defer func() {
		t.memo.Release()
		t.publish()
		if r := recover(); r == (stopped{}) {
			err = ctx.Err()
		} else if r != nil {
			panic(r)
		}
	}()
	t.tick()
	work()
	return nil
}

// tables are what every thread reads.
type tables struct {
	algebra
	rules  *rules.Rules
	scales *scales
	placed *[2][rules.MaxSquares][rules.MaxSquares]*piece

	// binary selects the leaves and the entries of Levels 1 and 2.
	binary bool
	// swapsColours lets a round that O starts be solved as one that X starts.
	swapsColours bool
	width        int
	// memoOpen is the fewest open squares at which a lookup is cheaper than a search.
	memoOpen int

	boards       int32 // 3 to the power of the squares.
	binaryStarts []uint16
	rankings     [2]ranking
	lockedCodes  *[2][rules.MaxSquares]codes
	inverses     [rules.MaxSymmetries]rules.Symmetry
}
