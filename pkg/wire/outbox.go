package wire

import (
	"cmp"
	"math/bits"
	"time"
)

// The budget for sharing memo entries, in bytes a second that one worker
// receives. Every batch goes to every other worker, so each sends less the more
// there are, and the broker's traffic grows no faster than their number.
const (
	// mostRate is what a worker absorbs in a few percent of one core's time.
	mostRate = 4 << 20
	// mostSent is for a few workers, where cheaper entries would cost more to share than to find again.
	mostSent = 1 << 20
	// Between mostRate and leastRate, the workers share out clusterRate.
	clusterRate = 72 << 20
	leastRate   = 288 << 10
	// batchOverhead is what NATS and Seal add to a batch, in bytes.
	batchOverhead = 80
	// mostSaved is room for the largest entry of a built-in game.
	mostSaved = 1 << 10
	// An entry waits for its batch, and meanwhile another worker may search its
	// position. But a few workers seldom meet, and with many, quick batches would be mostly overhead.
	loneInterval      = 60 * time.Millisecond
	leastInterval     = 10 * time.Millisecond
	intervalPerWorker = 400 * time.Microsecond
)

// Entries are classed by the bit length of their nodes. Those below keptClass, of
// under 512 nodes, are hints: they are shared if there is room, and never written to disk.
const (
	keptClass  = 10
	leastClass = 5
)

// ShareInterval is how often each of so many workers empties its Outbox.
func ShareInterval(workers int) time.Duration {
	return max(leastInterval, loneInterval/time.Duration(max(workers, 1)), time.Duration(workers)*intervalPerWorker)
}

// Outbox holds a worker's new memo entries until it may share them. The zero
// Outbox is empty. It is not safe for concurrent use.
type Outbox struct {
	byClass [65]Batch
	// hintClasses is how many classes below keptClass there is room for.
	hintClasses int
	// saved is budget left over. With many workers, one interval's may not fit an entry.
	saved int
}

// Shipment is what one ShareInterval has brought.
type Shipment struct {
	// Kept has every entry that is worth writing to disk.
	Kept Batch
	// Costly and Hints are the entries for the other workers, Count in all.
	Costly, Hints Batch
	Count         uint64
}

// Add copies an entry that took so many nodes, or 0 if that is not known.
func (o *Outbox) Add(key, value []byte, nodes uint64) {
	class := &o.byClass[cmp.Or(bits.Len64(nodes), keptClass)]
	*class = class.Add(key, value)
}

// LeastHint returns the fewest nodes of a hint that there is room for, or 0 if there is none.
func (o *Outbox) LeastHint() uint64 {
	if o.hintClasses == 0 {
		return 0
	}
	return 1 << (keptClass - 1 - o.hintClasses)
}

// Take empties the outbox. It shares the costliest entries that fit the budget.
func (o *Outbox) Take(workers int) (s Shipment) {
	room := 0
	if workers > 1 {
		rate := min(min(max(clusterRate/workers, leastRate), mostRate)/(workers-1), mostSent)
		room = int(float64(rate)*ShareInterval(workers).Seconds()) + o.saved - batchOverhead
	}
	left := room
	for class := len(o.byClass) - 1; class >= 0; class-- {
		batch, shared := o.byClass[class], &s.Hints
		if class >= keptClass {
			s.Kept, shared = append(s.Kept, batch...), &s.Costly
		}
		if left > 0 {
			_ = batch.Each(func(key, value []byte) error { // Add made it, so it is well formed.
				if longer := shared.Add(key, value); len(s.Costly)+len(s.Hints)+len(longer)-len(*shared) <= room {
					*shared, s.Count = longer, s.Count+1
				}
				return nil
			})
		}
		left, o.byClass[class] = left-len(batch), batch[:0]
	}
	o.saved = min(room+batchOverhead, mostSaved)
	if s.Count > 0 {
		o.saved = min(room-len(s.Costly)-len(s.Hints), mostSaved)
	}
	// Each class has about as many entries as all those above it.
	if left <= 0 {
		o.hintClasses = max(o.hintClasses-1, 0)
	} else if left > room/2 {
		o.hintClasses = min(o.hintClasses+1, keptClass-leastClass)
	}
	return s
}
