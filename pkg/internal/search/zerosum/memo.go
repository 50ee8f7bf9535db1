package zerosum

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// Bounds enclose a small number that belongs to a position, such as its score's rank.
type Bounds struct{ Low, High uint8 }

// Unknown says nothing.
var Unknown = Bounds{0, math.MaxUint8}

func decode(value []byte) (Bounds, error) {
	if len(value) != boundsBytes || value[0] > value[1] {
		return Unknown, fmt.Errorf("a memo value of %d bytes is not a pair of bounds", len(value))
	}
	return Bounds{value[0], value[1]}, nil
}

// An entry is two bytes of bounds, two of the key's length, and the whole key:
// the hash only finds it. Keys differ widely in length, so there is a table for
// each of the widths, in words, that fill a bucket.
const (
	boundsBytes = 2
	boundsMask  = 1<<(8*boundsBytes) - 1
	headerBytes = boundsBytes + 2
	widest      = 84
	// MaxKey is the most bytes in a memo key.
	MaxKey = 8*widest - headerBytes
)

var widths = [...]int{4, 9, 20, widest}

func classOf(keyBytes int) int {
	class := 0
	for headerBytes+keyBytes > 8*widths[class] {
		class++
	}
	return class
}

// costlyNodes is the least search that is worth a trip to the store.
const costlyNodes = 1 << 11

// Thread is a search.Thread whose memo holds Bounds.
type Thread struct {
	*search.Thread
	// Room that spares a node any allocation.
	bytes         [8 * widest]byte
	wanted, found [widest]uint64
}

// find looks a key up, and leaves its entry, without bounds, in t.wanted.
func (t *Thread) find(key []byte) (class int, hash uint64, known Bounds) {
	class, hash = classOf(len(key)), xxhash.Sum64(key)
	wanted, found := t.wanted[:widths[class]], t.found[:widths[class]]
	clear(t.bytes[:8*len(wanted)])
	binary.LittleEndian.PutUint16(t.bytes[boundsBytes:], uint16(len(key)))
	copy(t.bytes[headerBytes:], key)
	for i := range wanted {
		wanted[i] = binary.LittleEndian.Uint64(t.bytes[8*i:])
	}
	if !t.Tables[class].Get(hash, found) || found[0]&^boundsMask != wanted[0] || !slices.Equal(found[1:], wanted[1:]) {
		return class, hash, Unknown
	}
	return class, hash, Bounds{uint8(found[0]), uint8(found[0] >> 8)}
}

// merge adds to what is known under a key, and returns the sum.
func (t *Thread) merge(key []byte, b Bounds, cost uint8) Bounds {
	class, hash, known := t.find(key)
	known = Bounds{max(known.Low, b.Low), min(known.High, b.High)}
	t.wanted[0] |= uint64(known.Low) | uint64(known.High)<<8
	t.Put(class, hash, cost, t.wanted[:widths[class]])
	return known
}

// Recall returns what is known under a key. big says that the search would
// likely cost more than asking the store.
func (t *Thread) Recall(key []byte, big bool) Bounds {
	_, _, known := t.find(key)
	if known == Unknown && big && t.Overflowed() {
		if stored, err := decode(t.Fetch(key)); err == nil {
			known = t.merge(key, stored, memo.Cost(costlyNodes))
		}
	}
	t.CountLookup(known != Unknown)
	return known
}

// Learn records what a search has proved. since is what Nodes was at its start.
func (t *Thread) Learn(key []byte, proved Bounds, since uint64) {
	cost := memo.Cost(t.Nodes - since)
	known := t.merge(key, proved, cost)
	if t.Spills(cost) {
		t.Spill(key, append(t.bytes[:0], known.Low, known.High), t.Nodes-since)
	}
}
