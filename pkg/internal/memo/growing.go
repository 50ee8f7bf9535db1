package memo

import (
	"context"
	"sync"
	"sync/atomic"
)

const (
	// firstBytes bounds the first table. Random keys touch every page of a table
	// at once, and with a large one that would stall a search for seconds.
	firstBytes = 32 << 20
	// Each table is from leastGrowth to mostGrowth times the one before.
	leastGrowth, mostGrowth = 4, 16
	// fullTenths is the fill at which buckets begin to overflow often.
	fullTenths = 7
)

// Growing is a Table that is replaced by a larger one as it fills, within a limit.
type Growing struct {
	current atomic.Pointer[Lease]
	entries atomic.Uint64

	// mu is held while growing, and guards the rest.
	mu            sync.Mutex
	limit, wanted int64
	// last says that there is no memory for a table beyond the newest.
	last bool
	// next is the larger table while it is being filled, with copied entries so far.
	next   *Table
	copied uint64
}

// Lease is a table that stays allocated until it is released.
type Lease struct {
	*Table
	users sync.RWMutex
}

// NewGrowing makes a memo that never holds more than limit bytes, and expects to need wanted.
func NewGrowing(limit, wanted int64, width int) (*Growing, error) {
	g := &Growing{limit: limit, wanted: wanted}
	first, err := g.allocate(min(wanted, firstBytes), 0, width)
	g.current.Store(&Lease{Table: first})
	return g, err
}

// allocate makes a table beside one that holds so many bytes. If a larger one
// could not follow, it takes all that the limit leaves.
func (g *Growing) allocate(bytes, held int64, width int) (*Table, error) {
	if g.last = bytes > g.limit/3; g.last {
		bytes = g.limit - held
	}
	return New(bytes, width)
}

// Acquire returns the current table. Release it within milliseconds of its being Stale.
func (g *Growing) Acquire() *Lease {
	for {
		if l := g.current.Load(); l.users.TryRLock() {
			if !g.Stale(l) {
				return l
			}
			l.Release()
		}
	}
}

// Release ends the use of the table.
func (l *Lease) Release() { l.users.RUnlock() }

// Stale reports whether a larger table has taken the place of l.
func (g *Growing) Stale(l *Lease) bool { return g.current.Load() != l }

// Added counts entries for which Put took an empty slot.
func (g *Growing) Added(entries uint64) { g.entries.Add(entries) }

// Fill returns the entries held, the room for them, and the bytes of that room.
func (g *Growing) Fill() (entries, capacity, bytes uint64) {
	t := g.current.Load()
	return min(g.entries.Load(), t.Capacity()), t.Capacity(), t.bytes()
}

// Crowded reports whether Grow has work to do.
func (g *Growing) Crowded() bool {
	if g.entries.Load() < g.current.Load().Capacity()/10*fullTenths || !g.mu.TryLock() {
		return false
	}
	defer g.mu.Unlock()
	return !g.last || g.next != nil
}

// Grow moves the entries to a larger table, and reports whether it did. The caller
// must hold no Lease. Other threads go on meanwhile, and a few of their entries
// are lost. If ctx cuts the work short, the next call takes it up.
func (g *Growing) Grow(ctx context.Context) bool {
	if !g.mu.TryLock() {
		return false
	}
	defer g.mu.Unlock()
	old := g.current.Load()
	if g.next == nil && !g.last && g.entries.Load() >= old.Capacity()/10*fullTenths {
		held := int64(old.bytes())
		var err error
		if g.next, err = g.allocate(min(max(g.wanted, leastGrowth*held), mostGrowth*held), held, int(old.width)); err != nil {
			g.last = true // The system has no more, and a full memo is only slower.
		}
	}
	if g.next == nil {
		return false
	}
	g.next.touch(ctx)
	if g.copied += old.copyTo(ctx, g.next); ctx.Err() != nil {
		return false
	}
	g.current.Store(&Lease{Table: g.next})
	old.users.Lock() // For good: it waits for every user, and lets in no more.
	old.Close()
	g.entries.Store(g.copied)
	g.next, g.copied = nil, 0
	return true
}

// Close frees the memo, which must no longer be in use.
func (g *Growing) Close() {
	g.current.Load().Close()
	if g.next != nil {
		g.next.Close()
	}
}

// touch makes the system provide the table's pages, which takes far longer than copying.
func (t *Table) touch(ctx context.Context) {
	const pageWords = 4096 / 8
	for i := 0; i < len(t.words) && ctx.Err() == nil; i += pageWords {
		atomic.AddUint64(&t.words[i], 0)
	}
}

// copyTo puts the entries into a table of the same width, and returns how many
// took an empty slot. Both tables may be in use. It gives up when ctx ends.
func (t *Table) copyTo(ctx context.Context, to *Table) (added uint64) {
	const bucketsPerCheck = 1 << 12
	data := make([]uint64, t.width)
	for b := range t.buckets {
		if b%bucketsPerCheck == 0 && ctx.Err() != nil {
			break
		}
		bucket := t.words[b*t.stride:]
		for slot := range t.slots {
			key, cost := atomic.LoadUint64(&bucket[1+slot]), costOf(atomic.LoadUint64(&bucket[0]), slot)
			if cost == 0 || !t.Get(key, data) {
				continue
			}
			if fresh, _ := to.Put(key, cost, data); fresh {
				added++
			}
		}
	}
	return added
}
