package tuned

import (
	"encoding/binary"
	"fmt"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

const (
	boundsTable = 0
	// costlyNodes is the least search that is worth a trip to the store.
	costlyNodes = 1 << 11
	// fetchEmpty is the fewest empty squares of a search that may cost as much.
	fetchEmpty = 4
)

// bounds enclose the mover's value.
type bounds struct{ low, high value }

var unknown = bounds{-won, won}

func (b bounds) within(c bounds) bounds { return bounds{max(b.low, c.low), min(b.high, c.high)} }

// add takes in the answer of a test, and returns it.
func (b *bounds) add(target, answer value) value {
	if answer >= target {
		b.low = max(b.low, answer)
	} else {
		b.high = min(b.high, answer)
	}
	return answer
}

// entry is the one word that the memo holds for a key: its bounds, and for which mover they were proved.
type entry uint64

func newEntry(b bounds, mover game.Player) entry {
	return entry(b.low+won) | entry(b.high+won)<<32 | entry(mover)<<63
}

func (e entry) mover() game.Player { return game.Player(e >> 63) }

// boundsFor returns what the entry proves for a mover. With the colours swapped the
// score is the same, but the draws are not, since only O wants them.
func (e entry) boundsFor(mover game.Player) bounds {
	b := bounds{value(uint32(e)) - won, value(e<<1>>33) - won}
	if mover == e.mover() {
		return b
	}
	// Draws add up to whole for O, and take as much from X.
	least, most := b.low-whole, b.high
	if mover == rules.O {
		least, most = b.low, b.high+whole
	}
	b = bounds{(least + scoreStep - 1) &^ (scoreStep - 1), most &^ (scoreStep - 1)}
	if mover == rules.O {
		return bounds{b.low, min(b.high+whole, won)}
	}
	return bounds{max(b.low-whole, -won), b.high}
}

func decode(stored []byte) (entry, error) {
	if len(stored) == 8 {
		e := entry(binary.LittleEndian.Uint64(stored))
		if b := e.boundsFor(e.mover()); -won <= b.low && b.low <= b.high && b.high <= won {
			return e, nil
		}
	}
	return 0, fmt.Errorf("a memo value of %d bytes is not a pair of bounds", len(stored))
}

func encode(word uint64) []byte { return binary.LittleEndian.AppendUint64(nil, word) }

func lookUp(t *search.Thread, key uint64, mover game.Player) bounds {
	var data [1]uint64
	if !t.Tables[boundsTable].Get(key, data[:]) {
		return unknown
	}
	return entry(data[0]).boundsFor(mover)
}

// absorb adds an entry from the store to what the memo has.
func absorb(t *search.Thread, key uint64, e entry) {
	e = newEntry(e.boundsFor(e.mover()).within(lookUp(t, key, e.mover())), e.mover())
	t.Put(boundsTable, key, memo.Cost(costlyNodes), []uint64{uint64(e)})
}

// colour is the mover for whom an entry is proved. If nobody cares for draws, one stands for both.
func (t *thread) colour(s *rules.State) game.Player {
	if t.solver.ends[rules.Drawn] == 0 {
		return rules.X
	}
	return s.Turn
}

func (t *thread) recall(key uint64, mover game.Player, empty int) bounds {
	known := lookUp(t.Thread, key, mover)
	if known == unknown && empty >= fetchEmpty && t.Overflowed() {
		if e, err := decode(t.Fetch(encode(key))); err == nil {
			absorb(t.Thread, key, e)
			known = e.boundsFor(mover)
		}
	}
	t.CountLookup(known != unknown)
	return known
}

// learn records what is known after a search of so many nodes.
func (t *thread) learn(key uint64, mover game.Player, known bounds, nodes uint64) {
	cost, word := memo.Cost(nodes), uint64(newEntry(known, mover))
	t.Put(boundsTable, key, cost, []uint64{word})
	if t.Spills(cost) {
		t.Spill(encode(key), encode(word), nodes)
	}
}
