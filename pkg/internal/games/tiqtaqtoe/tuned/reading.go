package tuned

import (
	"math/bits"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// The two-step observation of Levels 4 and 5. Values here are as X sees them,
// in the scale of the next round times the denominators of the unread items.

// observation is a frame's space for observing. Its squares are numbered as in its room.
type observation struct {
	renumbered [rules.MaxSquares]*piece
	product    product
	found      findings
	// items are those of the finding that is being read.
	items  []*item
	boards []board
	// empty is how many squares the next round has.
	empty int
}

// board is one that an observation may give, by its share of an index.
type board struct {
	offset int32
	chance float64
}

// choicesBefore returns each value of a key's choiceFlag with which a leaf's findings can be read.
func (t *thread) choicesBefore(f *frame) (first, last game.Player) {
	if t.rules.ChoosesBefore {
		return game.Player(rules.Standard), game.Player(rules.Rotated)
	}
	observer := t.rules.Observer(f.turn)
	return observer, observer
}

func (t *thread) observeInSteps(f *frame, pieces []*piece) (best value) {
	r := f.round.room
	f.found.list(pieces, r == t.whole)
	first, last := t.choicesBefore(f)
	for choice := first; choice <= last; choice++ {
		flags := keyFlags(f.turn, choice) + f.found.common
		for _, code := range f.found.codes {
			t.prefetchKey(t.privateOr(r), code+flags)
		}
		v := t.locate(f, f.found.pieces, 0, flags)
		if choice == first || t.prefers(t.rules.Observer(f.turn), v, best) {
			best = v
		}
	}
	return best
}

// privateOr returns a room that has a memo of its own, and otherwise nil.
func (t *thread) privateOr(r *room) *room {
	if r == t.whole {
		return nil
	}
	return r
}

// locate sums over where the pieces are found, given the number of the finding of those after them.
func (t *thread) locate(f *frame, pieces []*piece, finding int, flags uint64) (total value) {
	if len(pieces) == 0 {
		t.Visit()
		key := f.found.codes[finding] + flags
		if e, ok := t.recallReading(f, key); ok {
			return e.value
		}
		f.items = f.found.items(finding, f.items[:0])
		return t.read(f, key)
	}
	rest, places := pieces[:len(pieces)-1], pieces[len(pieces)-1].places
	for i := range places {
		v := t.locate(f, rest, finding*len(places)+i, flags)
		if places[i].weight != (number{a: 1}) {
			v = t.weighted(places[i].weight, v)
		}
		total = total.plus(v)
	}
	return total
}

func (t *thread) recallReading(f *frame, key uint64) (entry, bool) {
	return t.recall(t.privateOr(f.round.room), rules.Code{Head: key, Tail: readingTail}, 0)
}

func (t *thread) rememberReading(f *frame, key uint64, v value, nodes uint64) {
	t.remember(t.privateOr(f.round.room), rules.Code{Head: key, Tail: readingTail}, entry{value: v}, nodes, false)
}

func choiceOf(key uint64) game.Player { return game.Player(key / choiceFlag & 1) }

// read returns the value of f's items, which have that key.
func (t *thread) read(f *frame, key uint64) (best value) {
	switch {
	case t.rules.ReadsOneByOne():
		return t.readOneByOne(f, f.firstReading(key))
	case t.rules.ChoosesBefore:
		best = t.readAll(f, rules.Mode(choiceOf(key)))
	default:
		best = t.readAll(f, rules.Rotated)
		if v := t.readAll(f, rules.Standard); t.prefers(choiceOf(key), v, best) {
			best = v
		}
	}
	t.rememberReading(f, key, best, 1)
	return best
}

func (t *thread) prefers(p game.Player, v, w value) bool {
	if p == rules.O {
		return t.less(t.flip(w), t.flip(v))
	}
	return t.less(w, v)
}

func (t *thread) readAll(f *frame, mode rules.Mode) value {
	f.multiplyItems(mode)
	return t.weighted(number{a: f.product.factor}, t.sum(f, f.product.uneven, f.product.base))
}

func (f *frame) multiplyItems(mode rules.Mode) {
	f.product.reset(f.round.room.turnIndex(f.turn))
	for _, it := range f.items {
		f.product.include(it.spreads[mode&1])
	}
}

// reading is a moment at which a player chooses one of a frame's items.
type reading struct {
	key   uint64
	index int32 // Of the known marks and the turn.
	known rules.Marks
	// unread has a bit for each item, and squares are theirs.
	unread  uint16
	squares rules.Squares
}

func (f *frame) firstReading(key uint64) reading {
	r := reading{key: key, index: f.round.room.turnIndex(f.turn), unread: 1<<len(f.items) - 1}
	for _, it := range f.items {
		r.squares |= it.marks[0].Taken()
	}
	return r
}

// keyAfter is the key once an item has shown something. The players read in turn.
func (r *reading) keyAfter(it *item, showing int) uint64 {
	return (r.key + it.shown[showing&1]) ^ choiceFlag
}

func (r *reading) after(i int, it *item, showing int) reading {
	marks := it.marks[showing&1]
	return reading{
		r.keyAfter(it, showing), r.index + it.index[showing&1], r.known.With(marks),
		r.unread &^ (1 << i), r.squares &^ marks.Taken(),
	}
}

func (t *thread) foregone(f *frame, r *reading) rules.Verdict {
	room := f.round.room
	return t.rules.Foregone(room.board(r.known), room.squares(r.squares))
}

// readOneByOne returns the value of a reading that the memo lacks.
func (t *thread) readOneByOne(f *frame, r reading) value {
	reader, count := choiceOf(r.key), bits.OnesCount16(r.unread)
	if count == 1 {
		it := f.items[bits.TrailingZeros16(r.unread)]
		likely := *t.startValue(f, r.index+it.index[0])
		return t.bestMode(it, reader, likely, *t.startValue(f, r.index+it.index[1]))
	}
	if verdict := t.foregone(f, &r); verdict != rules.PlayOn {
		return t.ending(verdict, t.certainty(f, r.unread))
	}
	before, choices := t.Nodes, r.unread
	if count > glancedItems && f.round.glances {
		choices = t.bestAtAGlance(f, &r)
	}
	if count > 2 {
		for rest := choices; rest != 0; rest &= rest - 1 {
			it := f.items[bits.TrailingZeros16(rest)]
			t.prefetchKey(t.privateOr(f.round.room), r.keyAfter(it, 0))
			t.prefetchKey(t.privateOr(f.round.room), r.keyAfter(it, 1))
		}
	}
	var best value
	victory := t.seenBy(reader, t.victories(t.certainty(f, r.unread))[reader&1])
	for rest := choices; rest != 0 && (rest == choices || best != victory); rest &= rest - 1 {
		i := bits.TrailingZeros16(rest)
		it := f.items[i]
		likely := t.readOn(f, r.after(i, it, 0))
		v := t.bestMode(it, reader, likely, t.readOn(f, r.after(i, it, 1)))
		if rest == choices || t.prefers(reader, v, best) {
			best = v
		}
	}
	t.rememberReading(f, r.key, best, t.Nodes-before)
	return best
}

// readOn returns the value of a reading. That of a last item is cheaper to work out than to look up.
func (t *thread) readOn(f *frame, r reading) value {
	t.Visit()
	if r.unread&(r.unread-1) != 0 {
		if e, ok := t.recallReading(f, r.key); ok {
			return e.value
		}
	}
	return t.readOneByOne(f, r)
}

// certainty is 1 in the scale of a reading.
func (t *thread) certainty(f *frame, unread uint16) number {
	denominator := int64(1)
	for ; unread != 0; unread &= unread - 1 {
		denominator *= f.items[bits.TrailingZeros16(unread)].denominator
	}
	return t.times(number{a: denominator}, t.scales.one(f.empty))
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
