package zerosum

import "context"

const (
	// pollWork is how much work passes between looks at the context.
	pollWork = 1 << 12
	// costlyNodes is the least search that is worth a trip to the store.
	costlyNodes = 1 << 11
)

// Thread is one search's view of the solver: its counters, the memo, and the
// signal to stop.
type Thread struct {
	solver *solver
	search Search
	ctx    context.Context
	err    error

	nodes, published uint64
	lookups, hits    uint64
	work             int
	encoded          [2]byte
	scratch          scratch
}

func (t *Thread) begin(ctx context.Context) {
	t.ctx, t.err, t.nodes, t.published = ctx, ctx.Err(), 0, 0
}

func (t *Thread) publish() {
	t.solver.nodes.Add(t.nodes - t.published)
	t.solver.lookups.Add(t.lookups)
	t.solver.hits.Add(t.hits)
	t.published, t.lookups, t.hits = t.nodes, 0, 0
}

// Visit counts a position, and the work that it takes.
func (t *Thread) Visit(work int) {
	t.nodes++
	t.Work(work)
}

// Work counts units of about a microsecond or less, so that the search stops in time.
func (t *Thread) Work(work int) {
	if t.work += work; t.work > pollWork {
		t.poll()
	}
}

func (t *Thread) poll() {
	t.work = 0
	t.publish()
	t.Stop(t.ctx.Err())
}

// Nodes counts the visits of the current search.
func (t *Thread) Nodes() uint64 { return t.nodes }

// Stop ends the search with err, unless that is nil.
func (t *Thread) Stop(err error) {
	if t.err == nil {
		t.err = err
	}
}

// Stopped reports whether the search must unwind. Its answers then mean nothing.
func (t *Thread) Stopped() bool { return t.err != nil }

// Recall returns what is known under a key. big says that the search would
// likely cost more than asking the store.
func (t *Thread) Recall(key []byte, big bool) Bounds {
	m := t.solver.memo
	t.lookups++
	known := m.get(&t.scratch, key)
	if known == Unknown && big && m.overflowed.Load() {
		if stored, err := decode(m.store.Get(key)); err == nil {
			known = m.put(&t.scratch, key, stored, costlyNodes)
		}
	}
	if known != Unknown {
		t.hits++
	}
	return known
}

// Learn records what a search has proved. since is what Nodes was at its start.
func (t *Thread) Learn(key []byte, proved Bounds, since uint64) {
	if t.Stopped() {
		return
	}
	m := t.solver.memo
	known := m.put(&t.scratch, key, proved, t.nodes-since)
	if m.store != nil && t.nodes-since >= costlyNodes {
		t.encoded = [2]byte{known.Low, known.High}
		m.store.Put(key, t.encoded[:])
	}
}
