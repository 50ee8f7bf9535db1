package tuned

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// Nearly every leaf is far from the bounds of its search, so that a glance settles it: the first part
// of its value, as X sees it, in floating point and with certainty as 1. A glance never gives a value.
// It gives a floor, with glanceError to spare, or else the leaf is worked out exactly.
//
// Only a zero-sum objective has glances. There the first part of a value is a minimax of first parts
// alone, and a mean, a greatest or a least is no further off than its terms. So errors only add up:
// 2⁻²⁵ for the observed board, and as much each time that a glance is stored, which is once for each
// of at most 12 items. The sums are in float64, and add less than 2⁻⁴⁰.
const glanceError = 0x1p-19

// glancedItems is the most items that a glance reads in one step.
const glancedItems = 3

// glanceTable holds glances at readings. A word has a float32 above the low half of its key, and
// its place gives the high half. Threads share it with no lock, as a word does not tear.
type glanceTable []uint64

// leastGlanceBits is the smallest table in which the keys of a room's readings are whole.
func leastGlanceBits(squares int) int { return bits.Len64(digitUnits[squares] >> 32) }

func (g glanceTable) word(key uint64) *uint64 {
	return &g[(uint64(uint32(key))*hashMixer>>32+key>>32*hashMixer)&uint64(len(g)-1)]
}

func (g glanceTable) prefetch(key uint64) { memo.Prefetch(unsafe.Pointer(g.word(key))) }

func (g glanceTable) get(key uint64) (float64, bool) {
	word := *g.word(key)
	return float64(math.Float32frombits(uint32(word >> 32))), uint32(word) == uint32(key)
}

func (g glanceTable) put(key uint64, glance float64) {
	*g.word(key) = uint64(math.Float32bits(float32(glance)))<<32 | uint64(uint32(key))
}

// signs turn a glance into a player's view.
var signs = [2]float64{rules.X: 1, rules.O: -1}

// span is a range of glances, as one player sees them.
type span struct{ least, most float64 }

// seenBy turns X's view of a span into a player's, or back.
func (s span) seenBy(p game.Player) span {
	if p == rules.O {
		return span{-s.most, -s.least}
	}
	return s
}

func (s span) outside(window span) bool { return s.least > window.most || s.most < window.least }

// finishAtAGlance is finish, with a glance at each leaf first.
func (t *thread) finishAtAGlance(f *frame, mine, theirs value) entry {
	// A floor must still be past its bound once it is rounded to the round's scale.
	one := f.round.oneFloat
	margin := 2*glanceError + 1/one
	tooLittle, enough := -t.float(theirs.first)/one-margin, t.float(mine.first)/one+margin
	if f.open == 0 {
		switch seen := t.glance(f, f.turn, span{tooLittle, enough}); {
		case seen.least > enough:
			return entry{value: t.atLeast(seen.least, f), proof: moverFloor}
		case seen.most < tooLittle:
			return entry{value: t.atMost(seen.most, f), proof: waiterFloor}
		}
		return t.finish(f, mine)
	}
	leaf, moves, best := f.child(), t.generate(f, noMove), span{math.Inf(-1), math.Inf(-1)}
	for i := range moves {
		m := pick(moves[i:])
		t.Nodes++
		t.play(f, leaf, m)
		seen := t.glance(leaf, f.turn, span{max(tooLittle, best.least-2*glanceError), enough})
		if seen.least > enough {
			t.learn(f, m, moves)
			return entry{t.atLeast(seen.least, f), moverFloor, m}
		}
		f.glanced[i], best = seen.most, span{max(best.least, seen.least), max(best.most, seen.most)}
	}
	if best.most < tooLittle {
		return entry{value: t.atMost(best.most, f), proof: waiterFloor}
	}
	contenders := moves[:0]
	for i, m := range moves {
		if f.glanced[i] >= best.least-2*glanceError {
			contenders = append(contenders, m)
		}
	}
	return t.bestLeaf(f, contenders, mine)
}

// atLeast returns a value, as f's mover sees it, that is worse than one with that glance.
func (t *thread) atLeast(glance float64, f *frame) value {
	return t.withFirst(t.fromFloat(math.Floor((glance-glanceError)*f.round.oneFloat)), f.turn)
}

// atMost returns one that is better.
func (t *thread) atMost(glance float64, f *frame) value {
	return t.withFirst(t.fromFloat(math.Ceil((glance+glanceError)*f.round.oneFloat)), f.turn)
}

// withFirst returns a value that a game could have, given its first part as a player sees it.
func (g algebra) withFirst(first number, seer game.Player) value {
	v := g.seenBy(seer, value{first: first})
	if g.byScore && g.sign(v.first) > 0 {
		v.second = v.first
	}
	return g.seenBy(seer, v)
}

// glance is observe, roughly, as a player sees it. The span is a point, unless it lies outside the window.
func (t *thread) glance(f *frame, seer game.Player, window span) span {
	pieces := t.piecesInRoom(f)
	if t.rules.Level < rules.RotateLevel {
		f.multiplyPieces(pieces)
		seen := t.glanceAtSum(f, f.product.uneven, f.product.base) / float64(len(f.product.even))
		return span{seen, seen}.seenBy(seer)
	}
	f.found.list(pieces, f.round.room == t.whole)
	observer := t.rules.Observer(f.turn)
	if !t.rules.ChoosesBefore {
		return t.glanceAtFindings(f, keyFlags(f.turn, observer), window.seenBy(seer)).seenBy(seer)
	}
	whole := span{math.Inf(-1), math.Inf(1)}
	standard := t.glanceAtFindings(f, keyFlags(f.turn, game.Player(rules.Standard)), whole).seenBy(observer)
	rotated := t.glanceAtFindings(f, keyFlags(f.turn, game.Player(rules.Rotated)), whole).seenBy(observer)
	seen := max(standard.least, rotated.least)
	return span{seen, seen}.seenBy(observer).seenBy(seer)
}

// glanceAtFindings sums those that the table has, and then works out the others,
// the likeliest first, until the rest could not bring the sum into the window.
func (t *thread) glanceAtFindings(f *frame, flags uint64, window span) span {
	table, codes := f.round.room.glances, f.found.codes
	chances, missing := f.found.chances[:len(codes)], f.found.missing[:0]
	t.Nodes += uint64(len(codes))
	flags += f.found.common
	if len(table) > cachedGlances {
		for _, code := range codes {
			table.prefetch(code + flags)
		}
	}
	var sum, unknown float64
	for i, code := range codes {
		if seen, ok := table.get(code + flags); ok {
			sum += chances[i] * seen
		} else {
			missing, unknown = append(missing, i), unknown+chances[i]
		}
	}
	f.found.missing = missing
	for len(missing) > 0 {
		if possible := (span{sum + unknown*t.worstGlance, sum + unknown}); possible.outside(window) {
			return possible
		}
		likeliest := 0
		for at, i := range missing {
			if chances[i] > chances[missing[likeliest]] {
				likeliest = at
			}
		}
		i := missing[likeliest]
		missing[likeliest] = missing[0]
		missing = missing[1:]
		f.items = f.found.items(i, f.items[:0])
		seen := t.glanceAtItems(f, codes[i]+flags)
		table.put(codes[i]+flags, seen)
		sum, unknown = sum+chances[i]*seen, unknown-chances[i]
	}
	return span{sum, sum}
}

// cachedGlances is the largest table that stays in the processor's cache.
const cachedGlances = 1 << 16

// glanceAtItems is read, roughly.
func (t *thread) glanceAtItems(f *frame, key uint64) float64 {
	if t.rules.ReadsOneByOne() {
		return t.glanceAtReading(f, f.firstReading(key))
	}
	if t.rules.ChoosesBefore {
		return t.glanceInMode(f, rules.Mode(choiceOf(key)))
	}
	sign := signs[choiceOf(key)&1]
	return sign * max(sign*t.glanceInMode(f, rules.Standard), sign*t.glanceInMode(f, rules.Rotated))
}

// glanceInMode is readAll, roughly. Each item that is in doubt doubles the boards.
func (t *thread) glanceInMode(f *frame, mode rules.Mode) (mean float64) {
	base, boards := f.round.room.turnIndex(f.turn), append(f.boards[:0], board{chance: 1})
	for _, it := range f.items {
		base += it.index[0]
		likely := it.likely[mode&1]
		if likely == 1 {
			continue
		}
		for i, b := range boards {
			boards[i].chance *= likely
			boards = append(boards, board{b.offset + it.index[1] - it.index[0], b.chance * (1 - likely)})
		}
	}
	f.boards = boards
	cache := f.round.room.observed
	for _, b := range boards {
		o, ok := cache.cached(base + b.offset)
		if !ok {
			o = t.observed(f, base+b.offset)
		}
		mean += b.chance * o.glance()
	}
	return mean
}

func (t *thread) glanceAtSum(f *frame, uneven []spread, base int32) (total float64) {
	if len(uneven) > 0 {
		for _, g := range uneven[0] {
			for _, offset := range g.offsets {
				total += g.chance * t.glanceAtSum(f, uneven[1:], base+offset)
			}
		}
		return total
	}
	cache := f.round.room.observed
	for _, offset := range f.product.even {
		o, ok := cache.cached(base + offset)
		if !ok {
			o = t.observed(f, base+offset)
		}
		total += o.glance()
	}
	return total
}

// glanceAtReading is readOneByOne, roughly. A mark never harms its owner under a zero-sum
// objective, so each reader takes the mode that favours their own.
func (t *thread) glanceAtReading(f *frame, r reading) float64 {
	reader := choiceOf(r.key) & 1
	switch bits.OnesCount16(r.unread) {
	case 1:
		it := f.items[bits.TrailingZeros16(r.unread)]
		first, second := t.observed(f, r.index+it.index[0]).glance(), t.observed(f, r.index+it.index[1]).glance()
		return mix(it.favoured[reader], first, second)
	case 2:
		return t.glanceAtLastTwo(f, r.unread, r.index, reader)
	case 3:
		return t.glanceAtLastThree(f, r.unread, r.index, reader)
	}
	if verdict := t.foregone(f, &r); verdict != rules.PlayOn {
		return t.float(t.ending(verdict, number{a: 1}).first)
	}
	t.Work(0)
	if table := f.round.room.glances; len(table) > cachedGlances {
		for rest := r.unread; rest != 0; rest &= rest - 1 {
			it := f.items[bits.TrailingZeros16(rest)]
			table.prefetch(r.keyAfter(it, 0))
			table.prefetch(r.keyAfter(it, 1))
		}
	}
	best := -1.0
	for rest := r.unread; rest != 0; rest &= rest - 1 {
		best = greater(best, signs[reader]*t.glanceAtChoice(f, &r, bits.TrailingZeros16(rest)))
	}
	return signs[reader] * best
}

func mix(chance, likely, other float64) float64 { return other + chance*(likely-other) }

// lastTwo is the worth, to the reader, of two items whose boards have those glances in the reader's view.
// The reader takes one, and the other player the other.
func lastTwo(a, b *item, reader game.Player, both, onlyA, onlyB, neither float64) float64 {
	own, other := reader&1, reader&1^1
	takesA := mix(a.favoured[own], mix(b.favoured[other], both, onlyA), mix(b.favoured[other], onlyB, neither))
	takesB := mix(a.favoured[other], mix(b.favoured[own], both, onlyA), mix(b.favoured[own], onlyB, neither))
	return greater(takesA, takesB)
}

// greater is max without its care for NaN, which costs much.
func greater(a, b float64) float64 { return (a + b + math.Abs(a-b)) * 0.5 }

func (t *thread) glanceAtLastTwo(f *frame, unread uint16, index int32, reader game.Player) float64 {
	a, b, sign := f.items[bits.TrailingZeros16(unread)], f.items[bits.Len16(unread)-1], signs[reader&1]
	var seen [4]float64
	for i := range seen {
		seen[i] = sign * t.observed(f, index+a.index[i>>1]+b.index[i&1]).glance()
	}
	return sign * lastTwo(a, b, reader, seen[0], seen[1], seen[2], seen[3])
}

func (t *thread) glanceAtLastThree(f *frame, unread uint16, index int32, reader game.Player) float64 {
	a := f.items[bits.TrailingZeros16(unread)]
	b := f.items[bits.TrailingZeros16(unread&(unread-1))]
	c := f.items[bits.Len16(unread)-1]
	own, next, cache := reader&1, reader&1^1, f.round.room.observed
	var seen [8]float64 // By the showings of a, b and c, as the next reader sees them.
	for i := range seen {
		at := index + a.index[i>>2] + b.index[i>>1&1] + c.index[i&1]
		o, ok := cache.cached(at)
		if !ok {
			o = t.observed(f, at)
		}
		seen[i] = signs[next] * o.glance()
	}
	takesA := mix(a.favoured[own],
		lastTwo(b, c, next, seen[0], seen[1], seen[2], seen[3]),
		lastTwo(b, c, next, seen[4], seen[5], seen[6], seen[7]))
	takesB := mix(b.favoured[own],
		lastTwo(a, c, next, seen[0], seen[1], seen[4], seen[5]),
		lastTwo(a, c, next, seen[2], seen[3], seen[6], seen[7]))
	takesC := mix(c.favoured[own],
		lastTwo(a, b, next, seen[0], seen[2], seen[4], seen[6]),
		lastTwo(a, b, next, seen[1], seen[3], seen[5], seen[7]))
	return signs[own] * greater(-takesA, greater(-takesB, -takesC))
}

// glanceAtChoice is the worth of reading one of several items next.
func (t *thread) glanceAtChoice(f *frame, r *reading, i int) (mean float64) {
	it, reader, table := f.items[i], choiceOf(r.key)&1, f.round.room.glances
	for showing, chance := range [2]float64{it.favoured[reader], 1 - it.favoured[reader]} {
		if chance == 0 {
			continue
		}
		t.Nodes++
		key := r.keyAfter(it, showing)
		seen, ok := table.get(key)
		if !ok {
			seen = t.glanceAtReading(f, r.after(i, it, showing))
			table.put(key, seen)
		}
		mean += chance * seen
	}
	return mean
}

// bestAtAGlance returns the unread items that may be the best to read next.
func (t *thread) bestAtAGlance(f *frame, r *reading) (choices uint16) {
	var worth [rules.MaxSquares]float64
	best := math.Inf(-1)
	for rest := r.unread; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros16(rest)
		worth[i] = signs[choiceOf(r.key)&1] * t.glanceAtChoice(f, r, i)
		best = max(best, worth[i])
	}
	for rest := r.unread; rest != 0; rest &= rest - 1 {
		if i := bits.TrailingZeros16(rest); worth[i] >= best-2*glanceError {
			choices |= 1 << i
		}
	}
	return choices
}
