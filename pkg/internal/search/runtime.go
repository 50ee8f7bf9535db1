package search

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// LeastMemo is the fewest bytes of memo that a search should be given.
const LeastMemo = 1 << 20

// TooLittle is the error of a search that needs so many bytes beside its memo,
// whose Config.Wanted is given. With a sixth of that, the measured solves took
// under twice their fewest nodes. Solves that would want more than it ever
// advises are too long to have been measured.
func TooLittle(beside int64, wanted float64) error {
	const neededPart, mostAdvised = 6, 2 << 30
	return &game.MemoryError{
		Minimum: beside + LeastMemo, Enough: beside + int64(min(max(wanted/neededPart, LeastMemo), mostAdvised)),
	}
}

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
	tables  []*memo.Growing
	store   game.Store
	ranking game.RankingStore // The store, if it is one.
	costly  uint8
	// overflowed is set once the memo has lost an entry that the store has.
	overflowed atomic.Bool
	idle       chan *Thread

	_       [64]byte // Keeps what is written off the cache lines that searches read.
	editing sync.Mutex
	editor  Thread

	nodes, lookups, hits, evictions atomic.Uint64

	_      [64]byte
	rework memo.Rework
}

// New allocates the memo.
func New(cfg Config) (*Runtime, error) {
	r := &Runtime{store: cfg.Store, costly: memo.Cost(cfg.CostlyNodes), idle: make(chan *Thread, max(1, cfg.Threads))}
	r.ranking, _ = cfg.Store.(game.RankingStore)
	count, wanted := int64(len(cfg.Widths)), int64(min(max(cfg.Wanted, LeastMemo), float64(cfg.Limit)))
	for _, width := range cfg.Widths {
		table, err := memo.NewGrowing(cfg.Limit/count, wanted/count, width)
		if err != nil {
			r.Close()
			return nil, err
		}
		r.tables = append(r.tables, table)
	}
	r.editor = Thread{runtime: r, ctx: context.Background(), spillsFrom: r.costly}
	for i := range cap(r.idle) {
		r.idle <- &Thread{runtime: r, Index: i}
	}
	return r, nil
}

// Run waits for a free thread and calls search with it. If ctx ends, or search
// calls Thread.Stop, it returns that error and the count of nodes.
func (r *Runtime) Run(
	ctx context.Context, watcher game.Watcher, search func(*Thread) game.Result,
) (result game.Result, err error) {
	var t *Thread
	select {
	case t = <-r.idle:
	case <-ctx.Done():
		return result, ctx.Err()
	}
	t.ctx, t.Nodes, t.published, t.watcher, t.SearchState = ctx, 0, 0, nil, nil
	t.pin()
	defer func() {
		t.unpin()
		t.publish()
		t.tend()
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
	t.watcher = watcher
	return search(t), nil
}

// Edit lends the memo to a caller that does not search, such as game.Solver's Absorb.
func (r *Runtime) Edit(edit func(*Thread)) {
	r.editing.Lock()
	defer r.editing.Unlock()
	t := &r.editor
	t.pin()
	edit(t)
	t.unpin()
	t.tend()
	if t.evictions > 0 {
		t.publish()
	}
}

// Stats is as game.Solver describes.
func (r *Runtime) Stats() game.Stats {
	stats := game.Stats{
		Nodes: r.nodes.Load(), MemoLookups: r.lookups.Load(), MemoHits: r.hits.Load(), MemoEvictions: r.evictions.Load(),
	}
	stats.MemoRework = r.rework.Mean()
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
