package search

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

const (
	// pollNodes is how often a thread publishes its counts and looks at its context.
	pollNodes = 4096
	// MaxTables is the most Config.Widths.
	MaxTables = 4
)

// Thread is one search's view of the Runtime. Its counts are plain integers,
// which reach the totals only when it polls.
type Thread struct {
	// Nodes counts the positions visited by this search. A loop over a few leaves
	// may add to it directly, and leave the polling to the next Visit.
	Nodes  uint64
	pollAt uint64
	// Tables are the memo's as of the last poll, in the order of Config.Widths.
	Tables [MaxTables]*memo.Pinned
	// Index is below Config.Threads, so that a game can keep state for each thread.
	Index int
	// SearchState, if a search sets it, tells a game.Watcher more than the nodes.
	SearchState func() game.SearchState

	runtime                             *Runtime
	spillsFrom                          uint8
	watcher                             game.Watcher
	ctx                                 context.Context
	published, lookups, hits, evictions uint64
	added                               [MaxTables]uint64
	_                                   [64]byte // Keeps the next thread off these cache lines.
}

// stopped is the panic that unwinds a search, so that nothing half done is stored on the way.
type stopped struct{ err error }

// Stop ends the search with an error. It does not return.
func (t *Thread) Stop(err error) { panic(stopped{err}) }

// Visit counts a position. It does not return if the search's context has ended.
func (t *Thread) Visit() {
	if t.Nodes++; t.Nodes >= t.pollAt {
		t.poll()
	}
}

// Work brings the next poll closer, for a step that takes as long as so many nodes.
func (t *Thread) Work(nodes int) {
	if t.pollAt -= min(t.pollAt, uint64(nodes)); t.Nodes >= t.pollAt {
		t.poll()
	}
}

func (t *Thread) poll() {
	t.pollAt = t.Nodes + pollNodes
	t.unpin()
	t.publish()
	yield()
	t.tend()
	t.spillsFrom = t.runtime.costly
	if t.runtime.ranking != nil {
		if least := t.runtime.ranking.Least(); least > 0 {
			t.spillsFrom = min(t.spillsFrom, memo.Cost(least))
		}
	}
	err := t.ctx.Err()
	t.pin()
	if err != nil {
		t.Stop(err)
	}
	if t.watcher != nil && t.watcher.Asking() {
		var s game.SearchState
		if t.SearchState != nil {
			s = t.SearchState()
		}
		s.Nodes = t.Nodes
		t.watcher.Follow(s)
	}
}

// tend counts the entries added, and helps a crowded memo to grow. No table may be pinned.
func (t *Thread) tend() {
	for i, table := range t.runtime.tables {
		table.Added(t.added[i])
		if table.Crowded() && table.Grow(t.ctx) {
			t.runtime.overflowed.Store(false) // The few entries lost so far are not worth asking the store for.
		}
		t.added[i] = 0
	}
}

func (t *Thread) publish() {
	r := t.runtime
	r.nodes.Add(t.Nodes - t.published)
	r.lookups.Add(t.lookups)
	r.hits.Add(t.hits)
	r.evictions.Add(t.evictions)
	t.published, t.lookups, t.hits, t.evictions = t.Nodes, 0, 0, 0
}

func (t *Thread) pin() {
	for i, table := range t.runtime.tables {
		t.Tables[i] = table.Pin()
	}
}

func (t *Thread) unpin() {
	for i := range t.runtime.tables {
		t.Tables[i].Unpin()
	}
}

// CountLookup counts a look into the memo.
func (t *Thread) CountLookup(hit bool) {
	t.lookups++
	if hit {
		t.hits++
	}
}

// Put writes an entry into one of the memo's tables.
func (t *Thread) Put(table int, hash uint64, cost uint8, data []uint64) {
	added, evicted := t.Tables[table].Put(hash, cost, data)
	if (added || evicted != 0) && t != &t.runtime.editor {
		t.runtime.rework.Note(hash)
	}
	if added {
		t.added[table]++
	} else if evicted != 0 {
		t.evictions++
		if evicted >= t.runtime.costly && t.runtime.store != nil && !t.Overflowed() {
			t.runtime.overflowed.Store(true)
		}
	}
}

// Spills reports whether an entry of that cost goes to the store.
func (t *Thread) Spills(cost uint8) bool { return cost >= t.spillsFrom && t.runtime.store != nil }

// Spill hands the store an entry that Spills.
func (t *Thread) Spill(key, value []byte, nodes uint64) {
	if ranking := t.runtime.ranking; ranking != nil {
		ranking.PutRanked(key, value, nodes)
	} else {
		t.runtime.store.Put(key, value)
	}
}

// Overflowed reports whether the store has entries that the memo has lost.
func (t *Thread) Overflowed() bool { return t.runtime.overflowed.Load() }

// Fetch asks the store for an entry, once the memo has Overflowed.
func (t *Thread) Fetch(key []byte) []byte { return t.runtime.store.Get(key) }
