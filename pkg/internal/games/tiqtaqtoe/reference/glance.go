package reference

import (
	"math"
	"math/bits"
	"unsafe"
)

// Under a zero-sum objective, nearly every full board is far outside the window of its search, and a glance
// shows that: the sum by which X ranks values first, in floating point. A glance only ever gives a floor.
//
// It is a rough value: that sum plus 2, in units of 2⁻³⁰, so that it is a positive uint32. A mean, a greatest and
// a least are no further off than their terms. So a glance is off by under one unit for each time that it was
// rounded: once for the observed board, and at most once for each of the 16 items and twice more.
const (
	roughOne    = 1 << 30
	glanceError = 32
)

func (ob *objective) roughly(v value) float64 {
	by, exact := ob.ranks[x][0], v.exact()
	return (float64(by.win)*exact.Win.Float() + float64(by.loss)*exact.Loss.Float() + 2) * roughOne
}

// fromRough returns a bound that ranks as the rough value does, less its fraction.
func fromRough(rough float64) value {
	return value{fraction: fraction{Win: surd{A: int64(rough) - 2*roughOne}, Denominator: roughOne}}
}

// glance takes a state whose pieces are yet to be located. It returns a floor that cuts, or none.
func (t *search) glance(st *state, has secured) (value, mark) {
	rough := t.roughValue(st)
	if floor := fromRough(rough - glanceError); t.cuts(x, &floor, has) {
		return floor, x
	}
	if floor := fromRough(rough + glanceError); t.cuts(o, &floor, has) {
		return floor, o
	}
	return draw, none
}

func (t *search) roughValue(st *state) float64 {
	if t.rules.Level <= 3 || t.rules.Choose == "before" {
		return t.readPieces(st)
	}
	return t.locatePieces(st)
}

// weighted is a part of a board, with its chance. Parts on different squares add up.
type weighted[T any] struct {
	part   T
	chance float64
}

// An observed board is numbered by its marks, as digits in base 3.
var powersOf3 = func() (powers [maxSquares + 1]uint32) {
	for i := range powers {
		powers[i] = uint32(math.Round(math.Pow(3, float64(i))))
	}
	return powers
}()

// observe returns the rough value of an observed board, with that player to move.
func (t *search) observe(number uint32, turn mark) uint32 {
	var b board
	for at := range t.squares {
		b.put(at, locked(mark(number/powersOf3[at]%3)))
	}
	st := t.newRound(b, turn)
	v, _ := t.value(&st, choice{}, secured{})
	rough := uint32(t.roughly(v))
	if !t.stopped {
		t.observedBy(turn)[number].Store(rough)
	}
	return rough
}

// product is independent parts of an observed board.
// It keeps the combinations of some on the left, and of the others on the right.
type product struct {
	certain     uint32
	left, right []weighted[uint32]
	// below is where it begins in the stack of worlds.
	below int
}

var nothing = []weighted[uint32]{{chance: 1}}

func (t *search) newProduct() product {
	return product{left: nothing, right: nothing, below: len(t.worlds)}
}

// multiply adds a part that can turn out in those ways.
func (t *search) multiply(p *product, ways []weighted[uint32]) {
	if len(ways) == 1 {
		p.certain += ways[0].part
		return
	}
	if len(p.left) < len(p.right) {
		p.left, p.right = p.right, p.left
	}
	begin := len(t.worlds)
	for _, a := range p.right {
		for _, b := range ways {
			t.worlds = append(t.worlds, weighted[uint32]{a.part + b.part, a.chance * b.chance})
		}
	}
	p.right = t.worlds[begin:]
}

// mean returns the rough value of a product, and takes it off the stack.
func (t *search) mean(p *product, turn mark) (mean float64) {
	observed := t.observedBy(turn)
	for _, a := range p.right {
		var sum float64
		for _, b := range p.left {
			number := p.certain + a.part + b.part
			rough := observed[number].Load()
			if rough == 0 {
				rough = t.observe(number, turn)
			}
			sum += b.chance * float64(rough)
		}
		mean += a.chance * sum
	}
	t.worlds = t.worlds[:p.below]
	return mean
}

// multiplyItem adds the locked mark or the item on a square, unless it is the second of a pair.
func (t *search) multiplyItem(p *product, at square, c cell, m mode) {
	switch {
	case c.kind == lockedX || c.kind == lockedO:
		p.certain += uint32(c.kind) * powersOf3[at]
	case c.kind >= firstItem && at <= c.link:
		var room [2]weighted[uint32]
		ways := room[:0]
		shows := t.shows(c, m)
		for i := range shows {
			number := uint32(shows[i].first) * powersOf3[at]
			if c.link != at {
				number += uint32(shows[i].second) * powersOf3[c.link]
			}
			ways = append(ways, weighted[uint32]{number, shows[i].chance.rough})
		}
		t.multiply(p, ways)
	}
}

// readPieces is the glance when no choice is left: every piece is found, and read in the state's mode.
func (t *search) readPieces(st *state) float64 {
	p := t.newProduct()
	for at, c := range st.board[:t.squares] {
		if c.kind != halfX && c.kind != halfO {
			t.multiplyItem(&p, square(at), c, st.mode)
		} else if square(at) < c.link {
			var room [24]weighted[uint32]
			ways := room[:0]
			piece, on := t.pieceOn(&st.board, square(at))
			for _, s := range t.sights[piece.index()][st.mode] {
				var number uint32
				for place, m := range s.part {
					number += uint32(m) * powersOf3[on[place]]
				}
				ways = append(ways, weighted[uint32]{number, s.chance})
			}
			t.multiply(&p, ways)
		}
	}
	return t.mean(&p, st.turn)
}

// items is a board of found pieces.
// It has four bits for each square's kind, and four for its link less the square, by exclusive or.
type items struct{ kinds, links uint64 }

func itemOn(at square, c cell) items {
	return items{uint64(c.kind) << (4 * at), uint64(c.link^at) << (4 * at)}
}

func (a items) plus(b items) items { return items{a.kinds + b.kinds, a.links + b.links} }

func (a items) on(at square) cell {
	return cell{kind(a.kinds >> (4 * at) & 15), square(a.links>>(4*at)&15) ^ at}
}

func (a items) with(at square, k kind) items {
	others := ^(uint64(15) << (4 * at))
	return items{a.kinds&others | uint64(k)<<(4*at), a.links & others}
}

// locatePieces is the glance when players choose how the found pieces are read.
func (t *search) locatePieces(st *state) (mean float64) {
	below, certain := len(t.findings), items{}
	t.findings = append(t.findings, weighted[items]{chance: 1})
	findings := t.findings[below:]
	for at, c := range st.board[:t.squares] {
		if c.kind == lockedX || c.kind == lockedO || c.kind >= firstItem {
			certain = certain.plus(itemOn(square(at), c))
		}
		if c.kind != halfX && c.kind != halfO || square(at) > c.link {
			continue
		}
		piece, on := t.pieceOn(&st.board, square(at))
		locations, begin := t.locations(piece), len(t.findings)
		for i := range locations {
			var found items
			for place, c := range locations[i].found {
				if c.kind >= firstItem {
					found = found.plus(itemOn(on[place], cell{c.kind, on[c.link]}))
				}
			}
			for _, f := range findings {
				t.findings = append(t.findings, weighted[items]{f.part.plus(found), f.chance * locations[i].chance.rough})
			}
		}
		findings = t.findings[begin:]
	}
	reader := t.observer(st)
	for _, f := range findings {
		mean += f.chance * t.readItems(readingKey{f.part.plus(certain), st.turn, reader})
	}
	t.findings = t.findings[:below]
	return mean
}

// readingKey is items that are yet to be read. If nobody chooses how, they are all read in the rotated mode.
type readingKey struct {
	items
	turn, reader mark
}

type knownReading struct {
	readingKey
	rough uint32
}

const readingBytes = int64(unsafe.Sizeof(knownReading{}))

// readItems returns the rough value of a reading. The thread's table has one slot for each key.
func (t *search) readItems(k readingKey) float64 {
	const mixer = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(k.kinds^mixer, (k.links+uint64(k.turn)<<2+uint64(k.reader))*mixer|1)
	slot, _ := bits.Mul64((high^low)*mixer, uint64(len(t.readings)))
	known := &t.readings[slot]
	if known.readingKey == k {
		return float64(known.rough)
	}
	var rough float64
	switch {
	case k.reader == none:
		rough = t.readInMode(k, rotated)
	case t.rules.Level == 4:
		rough = better(k.reader, t.readInMode(k, standard), t.readItems(readingKey{t.asRotated(k.items), k.turn, none}))
	default:
		rough = t.readOneItem(k)
	}
	if !t.stopped {
		*known = knownReading{k, uint32(rough)}
	}
	return rough
}

func better(player mark, a, b float64) float64 {
	if (a > b) == (player == x) {
		return a
	}
	return b
}

// asRotated forgets what the rotated mode cannot show, so that more readings have one key.
func (t *search) asRotated(a items) (alike items) {
	for at := range t.squares {
		alike.kinds |= uint64(t.whenRotated[a.on(at).kind]) << (4 * at)
	}
	alike.links = a.links
	return alike
}

func (t *search) readInMode(k readingKey, m mode) float64 {
	p := t.newProduct()
	for at := range t.squares {
		t.multiplyItem(&p, at, k.on(at), m)
	}
	return t.mean(&p, k.turn)
}

// readOneItem lets the reader choose an item and its mode, and then the other player.
func (t *search) readOneItem(k readingKey) (best float64) {
	for at := range t.squares {
		c := k.on(at)
		if c.kind < firstItem || at > c.link {
			continue
		}
		// An item can show two things, and the mode only sets their chances.
		var after [3]float64
		for _, m := range [...]mode{standard, rotated} {
			var mean float64
			shows := t.shows(c, m)
			for i := range shows {
				shown := &shows[i]
				if after[shown.first] == 0 {
					read := k.with(c.link, locked(shown.second)).with(at, locked(shown.first))
					after[shown.first] = t.readItems(readingKey{read, k.turn, k.reader.other()})
				}
				mean += shown.chance.rough * after[shown.first]
			}
			if best == 0 || better(k.reader, mean, best) == mean {
				best = mean
			}
		}
	}
	if best == 0 { // Every item is read.
		return t.readInMode(k, standard)
	}
	return best
}
