package tuned

import (
	"context"
	"encoding/binary"
	"errors"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// entry is what the memo knows of a position.
type entry struct {
	value value
	proof proof
	// best is seen through the symmetry that gave the key.
	best move
}

// An entry's first word has the key's tail, the move and the proof in its low
// half. At Levels 1 and 2 the value fits in its high half; above, four words follow.
const (
	moveShift  = 16
	proofShift = moveShift + moveBits

	binaryWidth   = 1
	weightedWidth = 5

	storedKeyBytes = 10
)

// Which entries are worth a Store's while, by the nodes that they took.
// Round-start values are used far more often than others of their cost.
const (
	costlyNodes      = 512
	costlyStartNodes = 32
	// storeOpen is the fewest open squares at which asking the Store pays.
	storeOpen = 6
)

var costly = memo.Cost(costlyNodes)

// recall looks a position up in the memo, and if that has lost costly entries, in the Store.
func (t *thread) recall(key rules.Code, open int) (entry, bool) {
	t.lookups++
	data := t.data[:t.width]
	if !t.memo.Get(key.Head, data) || uint16(data[0]) != key.Tail {
		if open < storeOpen || !t.overflowed.Load() || !t.fetch(key, data) {
			return entry{}, false
		}
	}
	t.hits++
	e := entry{proof: proof(data[0] >> proofShift & 3), best: move(data[0] >> moveShift % moveCodes)}
	if t.binary {
		// Each part of the value is a size of 16 bits, and a sign.
		second := int64(uint16(data[0] >> 48))
		if data[0]>>31&1 != 0 {
			second = -second
		}
		first := int64(uint16(data[0] >> 32))
		if data[0]>>30&1 != 0 {
			first = -first
		}
		e.value = value{number{a: first}, number{a: second}}
	} else {
		e.value = value{number{int64(t.data[1]), int64(t.data[2])}, number{int64(t.data[3]), int64(t.data[4])}}
	}
	return e, true
}

func (t *thread) remember(key rules.Code, e entry, nodes uint64, startsRound bool) {
	first, second := e.value.first, e.value.second
	t.data[0] = uint64(key.Tail) | uint64(e.best)<<moveShift | uint64(e.proof)<<proofShift
	if t.binary {
		t.data[0] |= uint64(first.a)>>63<<30 | uint64(second.a)>>63<<31 | uint64(max(first.a, -first.a))<<32 | uint64(max(second.a, -second.a))<<48
	} else {
		t.data[1], t.data[2], t.data[3], t.data[4] = uint64(first.a), uint64(first.b), uint64(second.a), uint64(second.b)
	}
	cost := memo.Cost(nodes)
	if startsRound && nodes >= costlyStartNodes {
		cost = max(cost, costly)
	}
	t.put(t.memo, &t.counts, key.Head, cost, t.data[:t.width])
	if t.store != nil && cost >= costly {
		stored := append(t.storedKey(key), cost)
		for _, word := range t.data[:t.width] {
			stored = binary.LittleEndian.AppendUint64(stored, word)
		}
		t.store.Put(stored[:storedKeyBytes], stored[storedKeyBytes:])
	}
}

func (s *Solver) put(table *memo.Lease, c *counts, head uint64, cost uint8, data []uint64) {
	added, evicted := table.Put(head, cost, data)
	if added {
		c.added++
	} else if evicted != 0 {
		c.evicted++
		if evicted >= costly && s.store != nil && !s.overflowed.Load() {
			s.overflowed.Store(true)
		}
	}
}

func (t *thread) storedKey(key rules.Code) []byte {
	return binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint64(t.bytes[:0], key.Head), key.Tail)
}

// fetch brings an entry from the Store into data and the memo.
func (t *thread) fetch(key rules.Code, data []uint64) bool {
	cost, ok := decodeStored(key.Tail, t.store.Get(t.storedKey(key)), data)
	if ok {
		t.put(t.memo, &t.counts, key.Head, cost, data)
	}
	return ok
}

// decodeStored reads a stored value: the cost, then the entry's words.
func decodeStored(tail uint16, stored []byte, data []uint64) (cost uint8, ok bool) {
	if len(stored) != 1+8*len(data) {
		return 0, false
	}
	for i := range data {
		data[i] = binary.LittleEndian.Uint64(stored[1+8*i:])
	}
	return stored[0], stored[0] != 0 && uint16(data[0]) == tail && proof(data[0]>>proofShift&3) <= waiterFloor
}

var errMalformed = errors.New("not a memo entry of these rules")

// Absorb is as game.Solver describes.
func (s *Solver) Absorb(key, stored []byte) error {
	if len(key) != storedKeyBytes {
		return errMalformed
	}
	var incoming, held [weightedWidth]uint64
	head, tail := binary.BigEndian.Uint64(key), binary.BigEndian.Uint16(key[8:])
	cost, ok := decodeStored(tail, stored, incoming[:s.shared.width])
	if !ok {
		return errMalformed
	}
	var c counts
	table := s.table.Acquire()
	if !table.Get(head, held[:s.shared.width]) || uint16(held[0]) != tail || proof(held[0]>>proofShift&3) != exactly {
		s.put(table, &c, head, cost, incoming[:s.shared.width])
	}
	table.Release()
	if s.add(&c); s.table.Crowded() {
		s.grow(context.Background())
	}
	return nil
}
