package chance

import (
	"bytes"
	"encoding/binary"

	"github.com/cespare/xxhash/v2"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// entry is what is proved of a position, with the fingerprint of its moves.
type entry struct {
	game.Result
	fingerprint uint64
}

// appendTo writes the fingerprint, a byte that is 0 or else 1 more than the player of a floor, the win
// and the loss. Raise game.About's MemoVersion if that changes.
func (e entry) appendTo(b []byte) []byte {
	floor := byte(0)
	if e.Floor {
		floor = 1 + byte(e.For)
	}
	b = append(binary.LittleEndian.AppendUint64(b, e.fingerprint), floor)
	return e.Value.Loss.AppendBytes(e.Value.Win.AppendBytes(b))
}

func decode(b []byte) (e entry, ok bool) {
	if len(b) < 9 || b[8] > 2 {
		return e, false
	}
	e.fingerprint = binary.LittleEndian.Uint64(b)
	if b[8] != 0 {
		e.Floor, e.For = true, game.Player(b[8]-1)
	}
	win, b, hasWin := exact.CutBytes(b[9:])
	loss, b, hasLoss := exact.CutBytes(b)
	e.Value = game.Value{Win: win, Loss: loss}
	return e, hasWin && hasLoss && len(b) == 0 && win.Sign() >= 0 && loss.Sign() >= 0 && e.Value.Draw().Sign() >= 0
}

// Keys and numbers have any size, so a record takes as many slots as it needs, under the key's hash
// and those that follow it. It is a checksum, its own length, the key's length, the key and the value.
// The checksum fails if a slot has been lost, or is of another write.
const (
	slotWords, slotBytes         = 9, 8 * slotWords
	lengthAt, keyLengthAt, keyAt = 8, 12, 14
)

// table is one thread's view of the memo.
type table struct {
	*search.Thread
	// Room that spares a node any allocation.
	record, value []byte
	slot          [slotWords]uint64
}

// get returns the key's value, which is good until the next call, or nil.
func (t *table) get(key []byte) []byte {
	hash, length := xxhash.Sum64(key), slotBytes
	for t.record = t.record[:0]; len(t.record) < length; hash++ {
		if !t.Tables[0].Get(hash, t.slot[:]) {
			return nil
		}
		for _, word := range t.slot {
			t.record = binary.LittleEndian.AppendUint64(t.record, word)
		}
		length = int(binary.LittleEndian.Uint32(t.record[lengthAt:]))
	}
	if length < keyAt || xxhash.Sum64(t.record[lengthAt:length]) != binary.LittleEndian.Uint64(t.record) {
		return nil
	}
	valueAt := keyAt + int(binary.LittleEndian.Uint16(t.record[keyLengthAt:]))
	if !bytes.Equal(t.record[keyAt:valueAt], key) {
		return nil
	}
	return t.record[valueAt:length]
}

func (t *table) put(key, value []byte, nodes uint64) {
	record := binary.LittleEndian.AppendUint64(t.record[:0], 0)
	record = binary.LittleEndian.AppendUint32(record, uint32(keyAt+len(key)+len(value)))
	record = binary.LittleEndian.AppendUint16(record, uint16(len(key)))
	record = append(append(record, key...), value...)
	binary.LittleEndian.PutUint64(record, xxhash.Sum64(record[lengthAt:]))
	t.record = append(record, make([]byte, slotBytes-1)...)
	hash := xxhash.Sum64(key)
	for rest := t.record; len(rest) >= slotBytes; rest = rest[slotBytes:] {
		for i := range t.slot {
			t.slot[i] = binary.LittleEndian.Uint64(rest[8*i:])
		}
		t.Put(0, hash, memo.Cost(nodes), t.slot[:])
		hash++
	}
}

// recall also asks the store if the search is big, and would likely cost more than that.
func (t *table) recall(key []byte, big bool) (entry, bool) {
	e, found := decode(t.get(key))
	if !found && big && t.Overflowed() {
		e, found = decode(t.Fetch(key))
	}
	t.CountLookup(found)
	return e, found
}

func (t *table) learn(key []byte, e entry) {
	t.value = e.appendTo(t.value[:0])
	t.put(key, t.value, e.Nodes)
	if t.Spills(memo.Cost(e.Nodes)) {
		t.Spill(key, t.value, e.Nodes)
	}
}
