package rules

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// ket gives classical boards their amplitudes, and need not be normalised. Pieces
// are fermions, written in the order of their squares. Kets only explain a
// position: its odds come from the tables in odds.go.
type ket map[Marks]exact.Number

var invSqrt2 = exact.Surd(0, 1, 2)

func lone(mark game.Player, s Square) (m Marks) {
	m[mark] = s.Set()
	return m
}

func (m Marks) at(s Square) game.Player {
	if m[O].Has(s) {
		return O
	}
	return X
}

func (m Marks) without(s Square) Marks { return Marks{m[X] &^ s.Set(), m[O] &^ s.Set()} }

func (k ket) add(m Marks, amplitude exact.Number) {
	if k[m] = k[m].Add(amplitude); k[m].IsZero() {
		delete(k, m)
	}
}

// put adds a piece, which changes the sign for each that it passes on the way to its place.
func put(m Marks, amplitude exact.Number, mark game.Player, s Square) (Marks, exact.Number) {
	if (m.Taken()&(s.Set()-1)).Count()%2 == 1 {
		amplitude = amplitude.Neg()
	}
	return m.With(lone(mark, s)), amplitude
}

// leaning is the sign of a's term in the rotated state that shows b: |+⟩ is
// |X⟩ + |O⟩, and |−⟩ is |X⟩ − |O⟩.
func leaning(a, b game.Player) exact.Number {
	if a == O && b == O {
		return certain.Neg()
	}
	return certain
}

func pieceKet(p Piece) ket {
	k, alpha, rival := ket{}, certain, p.Owner.Other()
	if p.Split {
		alpha = invSqrt2
	}
	for _, h := range p.halves() {
		if h.Touch != Cancelled {
			k.add(lone(p.Owner, h.At), alpha)
			continue
		}
		k.add(lone(p.Owner, h.At), alpha.Sub(certain).Mul(invSqrt2))
		maps.Copy(k, cancelledKet(rival, h.With, alpha))
	}
	for _, h := range p.halves() {
		if h.Touch == Entangled {
			k = k.entangled(rival, h.At, h.With)
		}
	}
	return k
}

// cancelledKet is what a cancel moves to its open square, of a piece that had the
// amplitude alpha on its target.
func cancelledKet(canceller game.Player, s Square, alpha exact.Number) ket {
	return ket{
		lone(canceller.Other(), s): alpha.Mul(invSqrt2), lone(canceller, s): invSqrt2.Mul(leaning(canceller, canceller)),
	}
}

// entangled puts the mover's piece on open, and applies (1 + swap)/√2.
func (k ket) entangled(mover game.Player, target, open Square) ket {
	result := ket{}
	for m, amplitude := range k {
		amplitude = amplitude.Mul(invSqrt2)
		result.add(put(m, amplitude, mover, open))
		if m.Taken().Has(target) {
			mark := m.at(target)
			m = m.without(target)
			_, amplitude = put(m, amplitude, mark, target) // Taking a piece out passes as many.
			m, amplitude = put(m, amplitude, mark, open)
		}
		result.add(put(m, amplitude, mover, target))
	}
	return result
}

func itemKet(it Item) ket {
	switch it.Kind {
	case Pair:
		return ket{lone(O, it.Other): certain}.entangled(X, it.Other, it.At)
	case FullyCancelled:
		return cancelledKet(it.Likely, it.At, certain)
	case HalfCancelled:
		return cancelledKet(it.Likely, it.At, invSqrt2)
	default:
		return ket{lone(it.Likely, it.At): certain}
	}
}

// rotated rewrites k in the basis |+⟩, |−⟩, which take the places of X and O.
func (k ket) rotated(squares Squares) ket {
	for s := range squares.Each() {
		turned := ket{}
		for m, amplitude := range k {
			if !m.Taken().Has(s) {
				turned.add(m, amplitude)
				continue
			}
			for _, mark := range [...]game.Player{X, O} {
				turned.add(m.without(s).With(lone(mark, s)), amplitude.Mul(invSqrt2).Mul(leaning(m.at(s), mark)))
			}
		}
		k = turned
	}
	return k
}

// text writes k normalised. Where its terms are all of one size, that is taken
// out, and so is the first one's sign, which means nothing for a whole state.
func (k ket) text(mode Mode) string {
	// Among boards on the same squares, X comes before O from the lowest square.
	boards := slices.SortedFunc(maps.Keys(k), func(a, b Marks) int {
		return cmp.Or(cmp.Compare(a.Taken(), b.Taken()),
			cmp.Compare(bits.Reverse16(uint16(a[O])), bits.Reverse16(uint16(b[O]))))
	})
	unit := k[boards[0]]
	if slices.ContainsFunc(boards, func(m Marks) bool { return !k[m].Equal(unit) && !k[m].Equal(unit.Neg()) }) {
		unit = certain
	}
	var norm exact.Number
	sum := ""
	for _, m := range boards {
		amplitude, sign := k[m].Div(unit), " + "
		norm = norm.Add(amplitude.Mul(amplitude))
		if strings.HasPrefix(strings.TrimPrefix(amplitude.String(), "("), "-") {
			amplitude, sign = amplitude.Neg(), " - "
		}
		sum += sign
		if !amplitude.Equal(certain) {
			sum += compact(amplitude)
		}
		sum += basisText(m, mode)
	}
	sum = strings.TrimPrefix(sum[1:2], "+") + sum[len(" + "):] // The first sign has no spaces.
	root := exact.Int(int64(math.Sqrt(norm.Float())))
	switch {
	case len(boards) == 1:
		return sum
	case norm.Equal(certain):
		return "(" + sum + ")"
	case norm.Equal(root.Mul(root)):
		return fmt.Sprintf("(%s)/%v", sum, root)
	case strings.ContainsAny(norm.String(), "/√"):
		return fmt.Sprintf("(%s)/√(%s)", sum, compact(norm))
	default:
		return fmt.Sprintf("(%s)/√%v", sum, norm)
	}
}

// compact writes a number as one word, so that no line breaks inside it.
func compact(n exact.Number) string { return strings.ReplaceAll(n.String(), " ", "") }

// basisText writes one board as a ket, such as |X₂O₇⟩.
func basisText(m Marks, mode Mode) string {
	text := "|"
	for s := range m.Taken().Each() {
		text += [...][2]string{Standard: PlayerNames, Rotated: {"+", "−"}}[mode][m.at(s)]
		text += strings.Map(func(digit rune) rune { return digit - '0' + '₀' }, s.String())
	}
	return text + "⟩"
}
