package tuned

import (
	"encoding/binary"
	"errors"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// entry is what the memo knows of a position.
type entry struct {
	value value
	proof proof
	// best is seen through the symmetry that gave the key.
	best move
}

// The bits of an entry's first word, from the lowest: the key's tail, the move
// and the proof. At Levels 1 and 2 the value follows, as two signs and two sizes
// of 16 bits. Above them it has four words of its own.
const (
	moveShift       = 16
	proofShift      = moveShift + moveBits
	proofMask       = 3
	firstSignShift  = 30
	secondSignShift = 31
	firstSizeShift  = 32
	secondSizeShift = 48

	coinWidth     = 1
	weightedWidth = 5

	storedKeyBytes = 10
)

func tailOf(word uint64) uint16 { return uint16(word) }
func proofOf(word uint64) proof { return proof(word >> proofShift & proofMask) }

func packPart(x number, signShift, sizeShift int) uint64 {
	return uint64(x.a)>>63<<signShift | uint64(max(x.a, -x.a))<<sizeShift
}

func unpackPart(word uint64, signShift, sizeShift int) number {
	size := int64(uint16(word >> sizeShift))
	if word>>signShift&1 != 0 {
		size = -size
	}
	return number{a: size}
}

// Which entries are worth a Store's while, by the nodes that they took.
// Round-start values are used far more often than others of their cost.
const (
	costlyNodes      = 512
	costlyStartNodes = 32
	// storeOpen is the fewest open squares at which asking the Store pays.
	storeOpen = 6
)

// prefetchKey starts to load a key's place in a private memo, or if that is nil in the shared one.
func (t *thread) prefetchKey(private *room, head uint64) {
	if private != nil {
		private.prefetch(head)
	} else {
		t.Tables[0].Prefetch(head)
	}
}

// recall looks a position up in the same way, and if the shared memo has lost costly entries, in the Store.
func (t *thread) recall(private *room, key rules.Code, open int) (entry, bool) {
	if private != nil {
		e, found := private.recall(key)
		t.CountLookup(found)
		return e, found
	}
	data := t.data[:t.width]
	found := t.Tables[0].Get(key.Head, data) && tailOf(data[0]) == key.Tail ||
		open >= storeOpen && t.Overflowed() && t.fetch(key, data)
	if t.CountLookup(found); !found {
		return entry{}, false
	}
	e := entry{proof: proofOf(data[0]), best: move(data[0] >> moveShift % moveCodes)}
	if t.coinsOnly {
		e.value = value{
			unpackPart(data[0], firstSignShift, firstSizeShift),
			unpackPart(data[0], secondSignShift, secondSizeShift),
		}
	} else {
		e.value = value{number{int64(t.data[1]), int64(t.data[2])}, number{int64(t.data[3]), int64(t.data[4])}}
	}
	return e, true
}

func (t *thread) remember(private *room, key rules.Code, e entry, nodes uint64, startsRound bool) {
	if private != nil {
		private.remember(key, e)
		return
	}
	first, second := e.value.first, e.value.second
	t.data[0] = uint64(key.Tail) | uint64(e.best)<<moveShift | uint64(e.proof)<<proofShift
	if t.coinsOnly {
		t.data[0] |= packPart(first, firstSignShift, firstSizeShift) | packPart(second, secondSignShift, secondSizeShift)
	} else {
		t.data[1], t.data[2], t.data[3], t.data[4] = uint64(first.a), uint64(first.b), uint64(second.a), uint64(second.b)
	}
	if startsRound && nodes >= costlyStartNodes {
		nodes = max(nodes, costlyNodes)
	}
	cost := memo.Cost(nodes)
	t.Put(0, key.Head, cost, t.data[:t.width])
	if t.Spills(cost) {
		stored := append(t.storedKey(key), cost)
		for _, word := range t.data[:t.width] {
			stored = binary.LittleEndian.AppendUint64(stored, word)
		}
		t.Spill(stored[:storedKeyBytes], stored[storedKeyBytes:], nodes)
	}
}

func (t *thread) storedKey(key rules.Code) []byte {
	return binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint64(t.bytes[:0], key.Head), key.Tail)
}

// fetch brings an entry from the Store into data and the memo.
func (t *thread) fetch(key rules.Code, data []uint64) bool {
	cost, ok := decodeStored(key.Tail, t.Fetch(t.storedKey(key)), data)
	if ok {
		t.Put(0, key.Head, cost, data)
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
	return stored[0], stored[0] != 0 && tailOf(data[0]) == tail && proofOf(data[0]) <= waiterFloor
}

var errMalformed = errors.New("not a memo entry of these rules")

// Absorb is as game.Solver describes.
func (s *Solver) Absorb(key, stored []byte) error {
	if len(key) == lessonBytes && len(stored) == 0 {
		s.shared.lessons.add(key)
		return nil
	}
	if len(key) == twinKeyBytes {
		return s.absorbTwin(key, stored)
	}
	if len(key) != storedKeyBytes {
		return errMalformed
	}
	var incoming, held [weightedWidth]uint64
	head, tail := binary.BigEndian.Uint64(key), binary.BigEndian.Uint16(key[8:])
	cost, ok := decodeStored(tail, stored, incoming[:s.shared.width])
	if !ok {
		return errMalformed
	}
	s.Edit(func(t *search.Thread) {
		// An exact entry stays, as a floor could only be worse.
		if !t.Tables[0].Get(head, held[:s.shared.width]) || tailOf(held[0]) != tail || proofOf(held[0]) != exactly {
			t.Put(0, head, cost, incoming[:s.shared.width])
		}
	})
	return nil
}

// Worth makes the solver a game.EntryRater: an exact entry is better than a floor.
func (*Solver) Worth(stored []byte) uint8 {
	if len(stored)%8 == 1 && len(stored) > 8 && proofOf(binary.LittleEndian.Uint64(stored[1:])) == exactly {
		return 1
	}
	return 0
}
