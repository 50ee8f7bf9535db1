package zerosum

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// Bounds enclose a small number that belongs to a position, such as its score's rank.
type Bounds struct{ Low, High uint8 }

// Unknown says nothing.
var Unknown = Bounds{0, math.MaxUint8}

func decode(value []byte) (Bounds, error) {
	if len(value) != 2 || value[0] > value[1] {
		return Unknown, fmt.Errorf("a memo value of %d bytes is not a pair of bounds", len(value))
	}
	return Bounds{value[0], value[1]}, nil
}

// An entry is two bytes of bounds, two of the key's length, and the whole key:
// the hash only finds it. Keys differ widely in length, so there is a table for
// each of the widths, in words, that fill a bucket.
const (
	headerBytes = 4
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

type boundsMemo struct {
	tables     []*memo.Table
	longestKey int
	capacity   uint64
	store      game.Store

	entries, evictions atomic.Uint64
	overflowed         atomic.Bool // An entry that the store holds was evicted.
}

// scratch spares a thread any allocation.
type scratch struct {
	bytes         [8 * widest]byte
	wanted, found [widest]uint64
}

func newMemo(bytes int64, longestKey int, store game.Store) (*boundsMemo, error) {
	m := &boundsMemo{longestKey: longestKey, store: store}
	used := widths[:classOf(longestKey)+1]
	for _, width := range used {
		table, err := memo.New(bytes/int64(len(used)), width)
		if err != nil {
			m.close()
			return nil, err
		}
		m.tables = append(m.tables, table)
		m.capacity += table.Capacity()
	}
	return m, nil
}

func (m *boundsMemo) close() {
	for _, table := range m.tables {
		table.Close()
	}
}

// find looks a key up, and leaves its entry, without bounds, in s.wanted.
func (m *boundsMemo) find(s *scratch, key []byte) (class int, hash uint64, known Bounds) {
	class, hash = classOf(len(key)), xxhash.Sum64(key)
	wanted, found := s.wanted[:widths[class]], s.found[:widths[class]]
	clear(s.bytes[:8*len(wanted)])
	binary.LittleEndian.PutUint16(s.bytes[2:], uint16(len(key)))
	copy(s.bytes[headerBytes:], key)
	for i := range wanted {
		wanted[i] = binary.LittleEndian.Uint64(s.bytes[8*i:])
	}
	if !m.tables[class].Get(hash, found) || found[0]&^math.MaxUint16 != wanted[0] || !slices.Equal(found[1:], wanted[1:]) {
		return class, hash, Unknown
	}
	return class, hash, Bounds{uint8(found[0]), uint8(found[0] >> 8)}
}

func (m *boundsMemo) get(s *scratch, key []byte) Bounds {
	_, _, known := m.find(s, key)
	return known
}

// put adds to what is known under a key, and returns the sum.
func (m *boundsMemo) put(s *scratch, key []byte, b Bounds, nodes uint64) Bounds {
	class, hash, known := m.find(s, key)
	known = Bounds{max(known.Low, b.Low), min(known.High, b.High)}
	s.wanted[0] |= uint64(known.Low) | uint64(known.High)<<8
	added, evicted := m.tables[class].Put(hash, memo.Cost(nodes), s.wanted[:widths[class]])
	if added {
		m.entries.Add(1)
	}
	if evicted > 0 {
		m.evictions.Add(1)
	}
	if evicted >= memo.Cost(costlyNodes) && m.store != nil {
		m.overflowed.Store(true)
	}
	return known
}

func (m *boundsMemo) absorb(key, value []byte) error {
	if len(key) == 0 || len(key) > m.longestKey {
		return fmt.Errorf("a memo key has %d bytes, not 1 to %d", len(key), m.longestKey)
	}
	b, err := decode(value)
	if err != nil {
		return err
	}
	var s scratch
	m.put(&s, key, b, costlyNodes)
	return nil
}
