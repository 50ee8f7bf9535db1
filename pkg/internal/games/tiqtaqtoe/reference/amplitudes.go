package reference

import "github.com/tiqtaq/tiqtaq/pkg/exact"

// mark is a piece's spin, and names a player.
type mark uint8

const (
	none mark = iota
	x
	o
)

func (m mark) other() mark { return x + o - m }

// mode is the basis in which an item is read.
type mode uint8

const (
	standard mode = iota
	rotated
)

// places is how many squares a piece and the moves on it can cover.
const places = 4

// world is the marks on those squares. As a basis state it is its fermions'
// creation operators, written in the order of their squares.
type world [places]mark

// vector gives each world its amplitude. It need not be normalised.
type vector map[world]exact.Number

var (
	one      = exact.Int(1)
	invSqrt2 = exact.Surd(0, 1, 2)
)

func (v vector) add(w world, amplitude exact.Number) {
	if v[w] = v[w].Add(amplitude); v[w].IsZero() {
		delete(v, w)
	}
}

// weight is the squared length of v.
func (v vector) weight() (sum exact.Number) {
	for _, a := range v {
		sum = sum.Add(a.Mul(a))
	}
	return sum
}

func only(square int, m mark) (w world) {
	w[square] = m
	return w
}

// create puts a fermion on an empty square. Its operator changes the sign each
// time that it passes another on the way to its place.
func create(w world, a exact.Number, square int, m mark) (world, exact.Number) {
	for _, passed := range w[:square] {
		if passed != none {
			a = a.Neg()
		}
	}
	w[square] = m
	return w, a
}

// swap exchanges the contents of two squares, by creating every fermion again.
func swap(w world, a exact.Number, p, q int) (world, exact.Number) {
	var swapped world
	for square := places - 1; square >= 0; square-- {
		to := square
		if square == p || square == q {
			to = p + q - square
		}
		if w[square] != none {
			swapped, a = create(swapped, a, to, w[square])
		}
	}
	return swapped, a
}

// entangle puts the mover's piece on open, then applies (1 + swap)/√2.
func (v vector) entangle(mover mark, target, open int) vector {
	result := vector{}
	for w, a := range v {
		w, a = create(w, a.Mul(invSqrt2), open, mover)
		result.add(w, a)
		result.add(swap(w, a, target, open))
	}
	return result
}

// cancel applies the rules' formula to the vector of a single piece.
func (v vector) cancel(mover mark, target, open int) {
	owner := mover.other()
	alpha := v[only(target, owner)]
	delete(v, only(target, owner))
	v.add(only(target, owner), alpha.Sub(one).Mul(invSqrt2))
	v.add(only(open, owner), alpha.Mul(invSqrt2))
	v.add(only(open, mover), invSqrt2.Mul(plusOrMinus(mover)))
}

// plusOrMinus is the sign in the rotated state that shows m: |x⟩ ± |o⟩.
func plusOrMinus(m mark) exact.Number {
	if m == o {
		return one.Neg()
	}
	return one
}

// rotate writes one square's spin in the basis |+⟩, |−⟩, which show x and o.
func (v vector) rotate(square int) vector {
	result := vector{}
	for w, a := range v {
		spin := w[square]
		w[square] = x
		result.add(w, a.Mul(invSqrt2))
		w[square] = o
		result.add(w, a.Mul(invSqrt2).Mul(plusOrMinus(spin)))
	}
	return result
}

// occupied is a set of squares, as bits.
type occupied uint16

func (s occupied) has(square int) bool { return s>>square&1 != 0 }

// locate splits v by which squares are occupied: step 1 of an observation.
func (v vector) locate() map[occupied]vector {
	parts := map[occupied]vector{}
	for w, a := range v {
		var squares occupied
		for square, m := range w {
			if m != none {
				squares |= 1 << square
			}
		}
		if parts[squares] == nil {
			parts[squares] = vector{}
		}
		parts[squares][w] = a
	}
	return parts
}

// reading is the chance that an item shows each mark on its first square and on
// its last, which is the same one unless it is a pair.
type reading [3][3]exact.Number

// read applies the Born rule to one or two occupied squares: step 2.
func (v vector) read(m mode, squares ...int) (r reading) {
	if m == rotated {
		for _, square := range squares {
			v = v.rotate(square)
		}
	}
	total := v.weight()
	for w, a := range v {
		first, last := w[squares[0]], w[squares[len(squares)-1]]
		r[first][last] = r[first][last].Add(a.Mul(a).Div(total))
	}
	return r
}
