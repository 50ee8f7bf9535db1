package memo

import (
	"context"
	"sync"
	"sync/atomic"
)

const (
	// firstBytes bounds the first table. Random keys touch every page of a table
	// at once, and with a large one that would stall a search for seconds.
	firstBytes = 4 << 20
	// A cheap table grows cheapGrowth times, or to what is expected to be needed,
	// up to trustedBytes. Any other doubles.
	cheapGrowth  = 4
	trustedBytes = 512 << 20
	// cheapBytes is the size below which a table grows as soon as it is full, since
	// waiting for a trial would lose more than the fresh pages cost.
	cheapBytes = 64 << 20
	// fullTenths is the fill at which buckets begin to overflow often.
	fullTenths = 7
	// shares is how many parts the copying has, so that threads share it and can stop soon.
	shares = 1024
)

// Growing is a Table that is replaced by a larger one as it fills, within a limit,
// for as long as the larger one would spare the search enough work.
type Growing struct {
	limit, wanted int64
	cheap         int64 // cheapBytes, except in tests.
	current       atomic.Pointer[Pinned]
	entries       atomic.Uint64

	mu        sync.Mutex // Guards migrating.
	migrating *migration
}

// Pinned is a table that stays allocated until each user has called Unpin.
type Pinned struct {
	*Table
	users sync.RWMutex
	// last says that there is no memory for a larger one.
	last atomic.Bool
	// larger is nil if the table is cheap or was made as the last.
	larger *trial
}

// Put is Table.Put, and also tries the entry in a larger table.
func (l *Pinned) Put(key uint64, cost uint8, data []uint64) (added bool, evicted uint8) {
	added, evicted = l.Table.Put(key, cost, data)
	if l.larger != nil && sampled(key) && (added || evicted != 0) {
		l.larger.note(key, cost)
	}
	return added, evicted
}

func (l *Pinned) close() {
	l.Close()
	if l.larger != nil {
		l.larger.keys.Close()
	}
}

// migration is the copying of one table into the next.
type migration struct {
	from, to                  *Pinned
	claimed, finished, copied atomic.Uint64
	done                      chan struct{}
}

// NewGrowing makes a memo that never holds more than limit bytes, and expects to need wanted.
func NewGrowing(limit, wanted int64, width int) (*Growing, error) {
	return newGrowing(limit, wanted, cheapBytes, width)
}

func newGrowing(limit, wanted, cheap int64, width int) (*Growing, error) {
	g := &Growing{limit: limit, wanted: wanted, cheap: cheap}
	first, err := g.allocate(min(wanted, firstBytes), 0, width)
	g.current.Store(first)
	return g, err
}

// allocate makes a table beside one that holds so many bytes. If a larger one
// could not follow, it takes all that the limit leaves.
func (g *Growing) allocate(bytes, held int64, width int) (l *Pinned, err error) {
	l = new(Pinned)
	if bytes > g.limit/5*2 {
		bytes = g.limit - held - held/trialPart
		l.last.Store(true)
	}
	if l.Table, err = New(bytes, width); err != nil || l.last.Load() || bytes < g.cheap {
		return l, err
	}
	if l.larger, err = newTrial(l.Capacity()); err != nil {
		l.Close()
	}
	return l, err
}

// Pin returns the current table. Unpin it within milliseconds, as a larger one may be waiting to take its place.
func (g *Growing) Pin() *Pinned {
	for {
		if l := g.current.Load(); l.users.TryRLock() {
			if g.current.Load() == l {
				return l
			}
			l.Unpin()
		}
	}
}

// Unpin ends the use of the table.
func (l *Pinned) Unpin() { l.users.RUnlock() }

// Added counts entries for which Put took an empty slot.
func (g *Growing) Added(entries uint64) { g.entries.Add(entries) }

// Fill returns the entries held, the room for them, and the bytes of that room.
func (g *Growing) Fill() (entries, capacity, bytes uint64) {
	t := g.current.Load()
	return min(g.entries.Load(), t.Capacity()), t.Capacity(), t.bytes()
}

// Crowded reports whether Grow has work to do.
func (g *Growing) Crowded() bool {
	t := g.current.Load()
	return g.entries.Load() >= t.Capacity()/10*fullTenths && !t.last.Load() && (t.larger == nil || t.larger.pays())
}

// Grow moves the entries of a crowded memo to a larger table, and reports whether
// that is done. Every caller helps, and none may hold a Pinned table. If ctx cuts the
// work short, the next call takes it up.
func (g *Growing) Grow(ctx context.Context) bool {
	r := g.startMigration()
	for r != nil && ctx.Err() == nil {
		share := r.claimed.Add(1)
		if share > shares {
			select {
			case <-r.done:
				return true
			case <-ctx.Done():
				return false
			}
		}
		r.copied.Add(r.from.copyBuckets((share-1)*r.from.buckets/shares, share*r.from.buckets/shares, r.to))
		if r.finished.Add(1) == shares {
			g.finishMigration(r)
		}
	}
	return false
}

func (g *Growing) startMigration() *migration {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.migrating == nil && g.Crowded() {
		from := g.current.Load()
		held := int64(from.bytes())
		bytes := 2 * held
		if from.larger == nil {
			bytes = max(cheapGrowth*held, min(g.wanted, trustedBytes))
		}
		if to, err := g.allocate(bytes, held, int(from.width)); err == nil {
			g.migrating = &migration{from: from, to: to, done: make(chan struct{})}
		} else {
			from.last.Store(true) // The system has no more, and a full memo is only slower.
		}
	}
	return g.migrating
}

func (g *Growing) finishMigration(r *migration) {
	g.mu.Lock()
	g.entries.Store(r.copied.Load())
	g.current.Store(r.to)
	g.migrating = nil
	g.mu.Unlock()
	close(r.done)
	r.from.users.Lock() // For good: it waits for every user, and lets in no more.
	r.from.close()
}

// Close frees the memo, which must no longer be in use.
func (g *Growing) Close() {
	g.current.Load().close()
	if g.migrating != nil {
		g.migrating.to.close()
	}
}

// copyBuckets puts a range of entries into a table of the same width, and returns
// how many took an empty slot. Both tables order keys alike, so it writes page by page.
func (t *Table) copyBuckets(first, end uint64, to *Pinned) (added uint64) {
	data := make([]uint64, t.width)
	for b := first; b < end; b++ {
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
