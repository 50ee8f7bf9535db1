package search

import (
	"math/bits"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tiqtaqtoe/rules"
)

// The two-step observation of Levels 4 and 5. Values here are as X sees them,
// in the scale of the next round times the denominators of the unread items.

// observation is a frame's room for observing.
type observation struct {
	product product
	items   [rules.MaxSquares]*item
	// empty is how many squares the next round has.
	empty int
}

// locate sums over where the pieces are found, given the first count items and
// the codes of the board with them.
func (t *thread) locate(f *frame, pieces []*piece, count int, found *codes) (total value) {
	if len(pieces) == 0 {
		return t.choose(f, count, found, t.rules.Observer(f.turn))
	}
	var next codes
	for i := range pieces[0].places {
		place := &pieces[0].places[i]
		before := found
		for j, it := range place.items {
			f.items[count+j] = it
			next.setSum(before, &it.codes)
			before = &next
		}
		v := t.locate(f, pieces[1:], count+len(place.items), &next)
		if place.weight != (number{a: 1}) {
			v = t.weighted(place.weight, v)
		}
		total = total.plus(v)
	}
	return total
}

// choose returns the value of f's first count items, when reader is to choose.
func (t *thread) choose(f *frame, count int, found *codes, reader game.Player) value {
	if t.rules.ReadsOneByOne() {
		return t.readOneByOne(f, 1<<count-1, f.round.locked, f.round.index+t.turnIndex(f.turn), found, reader)
	}
	t.countNode()
	key := readingKey(found, f.turn, reader)
	if e, ok := t.recall(key, 0); ok {
		return e.value
	}
	best := t.readAll(f, count, rules.Standard)
	if v := t.readAll(f, count, rules.Rotated); t.prefers(reader, v, best) {
		best = v
	}
	t.remember(key, entry{value: best}, 1, false)
	return best
}

func readingKey(found *codes, turn, reader game.Player) rules.Code {
	key, _ := found.least()
	key.Head += rules.TurnCode(turn) + rules.ReaderCode(reader)
	return key
}

func (t *thread) prefers(p game.Player, v, w value) bool {
	if p == rules.O {
		return t.less(t.flip(w), t.flip(v))
	}
	return t.less(w, v)
}

func (t *thread) readAll(f *frame, count int, mode rules.Mode) value {
	f.product.reset(f.round.index + t.turnIndex(f.turn))
	for _, it := range f.items[:count] {
		f.product.include(it.spreads[mode])
	}
	return t.weighted(number{a: f.product.factor}, t.sum(f, f.product.uneven, f.product.base))
}

// readOneByOne returns the value of reading the items in the set unread, beside
// the known marks, whose index with the turn is given.
func (t *thread) readOneByOne(f *frame, unread uint32, known rules.Marks, index int32, state *codes, reader game.Player) value {
	t.countNode()
	if unread&(unread-1) == 0 {
		it := f.items[bits.TrailingZeros32(unread)%rules.MaxSquares]
		likely := *t.start(f, index+it.index[0])
		return t.bestMode(it, reader, likely, *t.start(f, index+it.index[1]))
	}
	key := readingKey(state, f.turn, reader)
	if e, ok := t.recall(key, 0); ok {
		return e.value
	}
	before := t.nodes
	var best value
	var next codes
	for rest := unread; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(rest) % rules.MaxSquares
		it := f.items[i]
		var shown [2]value
		for showing := range shown {
			next.setSum(state, &it.shown[showing])
			shown[showing] = t.readOneByOne(f, unread&^(1<<i), known.With(it.marks[showing]), index+it.index[showing], &next, t.rules.NextReader(reader))
		}
		if v := t.bestMode(it, reader, shown[0], shown[1]); rest == unread || t.prefers(reader, v, best) {
			best = v
		}
	}
	t.remember(key, entry{value: best}, t.nodes-before, false)
	return best
}

// bestMode weighs an item's two showings in the mode that suits the reader.
// Every order is linear, so that is the mode that favours the better showing.
func (t *thread) bestMode(it *item, reader game.Player, likely, other value) value {
	mode := it.leaning
	if t.prefers(reader, other, likely) {
		mode ^= 1
	}
	weights := &it.weights[mode&1]
	return t.weighted(weights[0], likely).plus(t.weighted(weights[1], other))
}
