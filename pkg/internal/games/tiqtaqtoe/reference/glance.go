package reference

import "math"

// Under a zero-sum objective, nearly every full board is far outside the window of its search, and a glance
// shows that: the sum by which X ranks values first, in floating point. A glance only ever gives a floor.
//
// It is a rough value: that sum plus 2, in units of 2⁻³⁰, so that it is a positive uint32. A mean, a greatest and
// a least are no further off than their terms. So a glance is off by under one unit for each time that it was
// rounded: once for the observed board, at most twice in the table of readings, and once as a floor.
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
	// Each move of the round has made at most one item.
	if t.rules.Level == 5 && t.count(&st.board, entangler, lastItem)+t.count(&st.board, halfX, halfO)/2 > mostInTurn {
		return draw, none
	}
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

// number is what an item adds to that by showing s.
func (s *showing) number(at, link square) uint32 {
	if link == at {
		return uint32(s.first) * powersOf3[at]
	}
	return uint32(s.first)*powersOf3[at] + uint32(s.second)*powersOf3[link]
}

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
			ways = append(ways, weighted[uint32]{shows[i].number(at, c.link), shows[i].chance.rough})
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
