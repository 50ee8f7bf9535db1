package search

import (
	"context"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// LeastMemo is the fewest bytes of memo that a search should be given.
const LeastMemo = 1 << 20

// Config sizes a Runtime.
type Config struct {
	// Threads is how many searches run at once. Default 1.
	Threads int
	// Widths has the words of data in an entry, for each table of the memo.
	Widths []int
	// Limit is the most bytes of all tables together, and Wanted what they are expected to need.
	Limit  int64
	Wanted float64
	// Store, if not nil, takes the entries of at least CostlyNodes.
	Store       game.Store
	CostlyNodes uint64
}

// Runtime is the part of a game.Solver that every game shares.
type Runtime struct {
	tables []*memo.Growing
	store  game.Store
	costly uint8
	// overflowed is set once the memo has lost an entry that the store has.
	overflowed atomic.Bool
	idle       chan *Thread

	_                               [64]byte // Keeps the totals off the cache lines that searches read.
	nodes, lookups, hits, evictions atomic.Uint64
}

// New allocates the memo.
func New(cfg Config) (*Runtime, error) {
	r := &Runtime{store: cfg.Store, costly: memo.Cost(cfg.CostlyNodes), idle: make(chan *Thread, max(1, cfg.Threads))}
	count, wanted := int64(len(cfg.Widths)), int64(min(max(cfg.Wanted, LeastMemo), float64(cfg.Limit)))
	for _, width := range cfg.Widths {
		table, err := memo.NewGrowing(cfg.Limit/count, wanted/count, width)
		if err != nil {
			r.Close()
			return nil, err
		}
		r.tables = append(r.tables, table)
	}
	for i := range cap(r.idle) {
		r.idle <- &Thread{runtime: r, Index: i}
	}
	return r, nil
}

// Run waits for a free thread and calls search with it. If ctx ends, or search
// calls Thread.Stop, it returns that error and the count of nodes.
func (r *Runtime) Run(ctx context.Context, search func(*Thread) game.Result) (result game.Result, err error) {
	var t *Thread
	select {
	case t = <-r.idle:
	case <-ctx.Done():
		return result, ctx.Err()
	}
	t.ctx, t.Nodes, t.published = ctx, 0, 0
	t.pin()
	defer func() {
		t.publish()
		t.unpin()
		result.Nodes = t.Nodes
		r.idle <- t
		cause := recover()
		if stop, ok := cause.(stopped); ok {
			err = stop.err
		} else if cause != nil {
			panic(cause)
		}
	}()
	t.poll()
	return search(t), nil
}

// Edit lends the memo to a caller that does not search, such as game.Solver's Absorb.
func (r *Runtime) Edit(edit func(*Thread)) {
	t := &Thread{runtime: r, ctx: context.Background()}
	t.pin()
	edit(t)
	t.poll()
	t.unpin()
}

// Stats is as game.Solver describes.
func (r *Runtime) Stats() game.Stats {
	stats := game.Stats{Nodes: r.nodes.Load(), MemoLookups: r.lookups.Load(), MemoHits: r.hits.Load(), MemoEvictions: r.evictions.Load()}
	for _, table := range r.tables {
		entries, capacity, bytes := table.Fill()
		stats.MemoEntries += entries
		stats.MemoCapacity += capacity
		stats.MemoBytes += bytes
	}
	return stats
}

// Close is as game.Solver describes.
func (r *Runtime) Close() {
	for _, table := range r.tables {
		table.Close()
	}
}
