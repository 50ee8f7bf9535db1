package tuned

import (
	"math/bits"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// The two-step observation of Levels 4 and 5. Values here are as X sees them,
// in the scale of the next round times the denominators of the unread items.

// observation is a frame's room for observing.
type observation struct {
	product product
	items   [rules.MaxSquares]*item
	// empty is how many squares the next round has.
	empty int
	// mode is the one chosen, if that is done before step 1.
	mode rules.Mode
}

func (t *thread) observeInSteps(f *frame, pieces []*piece) value {
	f.mode = rules.Standard
	best := t.locate(f, pieces, 0, &f.round.codes)
	if t.rules.ChoosesBefore {
		f.mode = rules.Rotated
		if v := t.locate(f, pieces, 0, &f.round.codes); t.prefers(t.rules.Observer(f.turn), v, best) {
			return v
		}
	}
	return best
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
		all := reading{unread: 1<<count - 1, known: f.round.locked, index: f.round.index + t.turnIndex(f.turn), reader: reader}
		for _, it := range f.items[:count] {
			all.squares |= it.marks[0].Taken()
		}
		return t.readOneByOne(f, all, found)
	}
	t.Visit()
	if t.rules.ChoosesBefore && f.mode == rules.Standard {
		return t.readAll(f, count, rules.Standard) // It has few outcomes, so the memo is left to the other mode.
	}
	key := readingKey(found, f.turn, reader)
	if e, ok := t.recall(key, 0); ok {
		return e.value
	}
	best := t.readAll(f, count, rules.Rotated)
	if !t.rules.ChoosesBefore {
		if v := t.readAll(f, count, rules.Standard); t.prefers(reader, v, best) {
			best = v
		}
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

// reading is a moment at which a player chooses one of a frame's items.
type reading struct {
	// unread has a bit for each item, and squares are theirs.
	unread  uint16
	squares rules.Squares
	known   rules.Marks
	index   int32 // Of the known marks and the turn.
	reader  game.Player
}

func (t *thread) afterReading(r *reading, i int, it *item, showing int) reading {
	marks := it.marks[showing]
	return reading{r.unread &^ (1 << i), r.squares &^ marks.Taken(), r.known.With(marks), r.index + it.index[showing], t.rules.NextReader(r.reader)}
}

// readOneByOne returns the value of a reading. A last item needs no codes.
func (t *thread) readOneByOne(f *frame, r reading, state *codes) value {
	t.Visit()
	count := bits.OnesCount16(r.unread)
	if count == 1 {
		it := f.items[bits.TrailingZeros16(r.unread)%rules.MaxSquares]
		likely := *t.start(f, r.index+it.index[0])
		return t.bestMode(it, r.reader, likely, *t.start(f, r.index+it.index[1]))
	}
	if verdict := t.rules.Foregone(r.known, r.squares); verdict != rules.PlayOn {
		return t.ending(verdict, t.certainty(f, r.unread))
	}
	key := readingKey(state, f.turn, r.reader)
	if e, ok := t.recall(key, 0); ok {
		return e.value
	}
	before := t.Nodes
	var next codes
	if count > 2 {
		for rest := r.unread; rest != 0; rest &= rest - 1 {
			it := f.items[bits.TrailingZeros16(rest)%rules.MaxSquares]
			for showing := range it.shown {
				next.setSum(state, &it.shown[showing])
				t.Tables[0].Prefetch(readingKey(&next, f.turn, t.rules.NextReader(r.reader)).Head)
			}
		}
	}
	var best value
	victory := t.seenBy(r.reader, t.victories(t.certainty(f, r.unread))[r.reader&1])
	for rest := r.unread; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros16(rest) % rules.MaxSquares
		it := f.items[i]
		var shown [2]value
		for showing := range shown {
			if count > 2 {
				next.setSum(state, &it.shown[showing])
			}
			shown[showing] = t.readOneByOne(f, t.afterReading(&r, i, it, showing), &next)
		}
		if v := t.bestMode(it, r.reader, shown[0], shown[1]); rest == r.unread || t.prefers(r.reader, v, best) {
			if best = v; best == victory {
				break
			}
		}
	}
	t.remember(key, entry{value: best}, t.Nodes-before, false)
	return best
}

// certainty is 1 in the scale of a reading.
func (t *thread) certainty(f *frame, unread uint16) number {
	denominator := int64(1)
	for ; unread != 0; unread &= unread - 1 {
		denominator *= f.items[bits.TrailingZeros16(unread)%rules.MaxSquares].denominator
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
