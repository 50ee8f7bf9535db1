// Package memo is the hash table that search threads share. When a
// bucket is full, the entry that was cheapest to compute goes.
package memo

import (
	"math/bits"
	"sync/atomic"
	"unsafe"
)

const (
	lineWords = 8 // Words in a cache line.
	maxSlots  = 5

	// A bucket is a header, its keys, then their data. The header's low bits
	// are a version, odd during a write, so that a reader never takes half of
	// one entry with half of another. The rest is each slot's cost, 0 if empty.
	versionBits = 64 - 8*maxSlots
	versionMask = 1<<versionBits - 1
)

// Table maps 64-bit keys to a fixed number of words. It compares whole keys; a
// caller with longer ones keeps the rest in the data and checks it.
type Table struct {
	words   []uint64
	buckets uint64
	stride  uint64 // Words in a bucket.
	slots   uint64 // Entries in a bucket.
	width   uint64 // Words of data in an entry.
	free    func()
}

// layout picks the fewest cache lines that hold at least three entries.
func layout(width int) (stride, slots int) {
	stride = (1 + 3*(1+width) + lineWords - 1) / lineWords * lineWords
	stride = 1 << bits.Len(uint(stride-1))
	return stride, min(maxSlots, (stride-1)/(1+width))
}

// BytesFor returns the size of a table with room for that many entries.
func BytesFor(entries float64, width int) float64 {
	stride, slots := layout(width)
	return entries / float64(slots) * float64(8*stride)
}

// New makes a table of at most that many bytes, and at least one bucket, whose
// entries have width words of data.
func New(bytes int64, width int) (*Table, error) {
	stride, slots := layout(width)
	buckets := max(1, int(bytes/8)/stride)
	words, free, err := Allocate[uint64](buckets * stride)
	if err != nil {
		return nil, err
	}
	return &Table{words, uint64(buckets), uint64(stride), uint64(slots), uint64(width), free}, nil
}

// Close frees the table, which must no longer be in use.
func (t *Table) Close() {
	t.words = nil
	t.free()
}

// Capacity is how many entries the table can hold.
func (t *Table) Capacity() uint64 { return t.buckets * t.slots }

func (t *Table) bytes() uint64 { return 8 * t.buckets * t.stride }

func (t *Table) offset(key uint64) uint64 {
	key = (key ^ key>>32) * 0x9e3779b97f4a7c15
	bucket, _ := bits.Mul64((key^key>>29)*0xbf58476d1ce4e5b9, t.buckets)
	return bucket * t.stride
}

// Prefetch starts to load the key's bucket into the cache.
func (t *Table) Prefetch(key uint64) { Prefetch(unsafe.Pointer(&t.words[t.offset(key)])) }

// Get copies the key's entry into data, which has the table's width, and
// reports whether there was one. An entry being written counts as missing.
func (t *Table) Get(key uint64, data []uint64) bool {
	bucket := t.words[t.offset(key):]
	header := atomic.LoadUint64(&bucket[0])
	for slot := range t.slots {
		if atomic.LoadUint64(&bucket[1+slot]) != key {
			continue
		}
		stored := bucket[1+t.slots+slot*t.width:][:len(data)]
		for i := range data {
			data[i] = atomic.LoadUint64(&stored[i])
		}
		return header&1 == 0 && costOf(header, slot) != 0 && atomic.LoadUint64(&bucket[0]) == header
	}
	return false
}

func costOf(header, slot uint64) uint8 { return uint8(header >> ((versionBits + 8*slot) & 63)) }

// Cost turns a count of nodes into an entry's cost: about twice its logarithm.
func Cost(nodes uint64) uint8 {
	nodes = min(max(nodes, 1), 1<<31)
	return uint8(bits.Len64(nodes * nodes))
}

// Put stores an entry with a cost above 0. It reports whether that took an
// empty slot, and the cost of the entry that it evicted, or 0. When another
// thread is writing the same bucket, the entry is dropped.
func (t *Table) Put(key uint64, cost uint8, data []uint64) (added bool, evicted uint8) {
	bucket := t.words[t.offset(key):]
	header := atomic.LoadUint64(&bucket[0])
	if header&1 != 0 || !atomic.CompareAndSwapUint64(&bucket[0], header, header|1) {
		return false, 0
	}
	slot, same := uint64(0), false
	for i := range t.slots {
		if same = bucket[1+i] == key && costOf(header, i) != 0; same {
			slot, cost = i, max(cost, costOf(header, i))
			break
		}
		if costOf(header, i) < costOf(header, slot) {
			slot = i
		}
	}
	if !same {
		evicted = costOf(header, slot)
		storeWord(&bucket[1+slot], key)
	}
	stored := bucket[1+t.slots+slot*t.width:][:len(data)]
	for i, word := range data {
		storeWord(&stored[i], word)
	}
	shift := (versionBits + 8*slot) & 63
	costs := header&^versionMask&^(0xff<<shift) | uint64(cost)<<shift
	atomic.StoreUint64(&bucket[0], costs|(header+2)&versionMask)
	return !same && evicted == 0, evicted
}
