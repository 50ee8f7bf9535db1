package rules

import (
	"slices"
	"strconv"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// A position is written as one mixed-radix number with a digit for each square.
// A digit below `terminals` ends a piece and, with one bit from each of the
// piece's earlier digits, says what shape it has. A higher digit points to the
// piece's next square. The number can be read back, so it is an exact key, and
// it is the sum of its pieces' numbers, so a move updates it by addition.
//
// It needs up to 75 bits. The digits of the last squares go in Tail and the
// others in Head, to which Tail times a constant is added so that Head alone
// spreads positions over a hash table.
const (
	terminals   = 9
	tailSquares = 4
	tailMixer   = 0x9e3779b97f4a7c15

	// The lowest digit of Head says whose turn is next, and who is choosing how
	// to read.
	flagRadix = 6
)

// The digits of what fills one square. Each pair is for X, then O.
const (
	digitEmpty     = 0
	digitKnown     = 1 // Locked, or already read.
	digitDefinite  = 3
	digitCancelled = 5
	digitHalf      = 7 // Only during an observation,
	digitVoid      = 7 // and only before one: the square that a cancelled piece left.

	shapePair = 2 // Shapes 0 and 1 of two squares are superpositions.
)

// Code is the exact key of a position, or a part's share of it.
type Code struct {
	Head uint64
	Tail uint16
}

// Plus returns the code of both parts together.
func (c Code) Plus(d Code) Code { return Code{c.Head + d.Head, c.Tail + d.Tail} }

// TurnCode is the share of whose turn is next.
func TurnCode(next game.Player) uint64 { return uint64(next) }

// ReaderCode is the share of who chooses, after step 1 of an observation.
func ReaderCode(reader game.Player) uint64 { return 2 + 2*uint64(reader) }

// unitCodes holds the code of digit 1 on each square.
var unitCodes = func() (units [MaxSquares]Code) {
	tail, head := uint64(1), uint64(flagRadix)
	for later := range MaxSquares {
		radix, s := uint64(terminals+2*later), MaxSquares-1-later
		if later < tailSquares {
			units[s] = Code{tail * tailMixer, uint16(tail)}
			tail *= radix
		} else {
			units[s] = Code{Head: head}
			head *= radix
		}
	}
	return units
}()

func digitCode(s Square, digit int) Code {
	return Code{unitCodes[s].Head * uint64(digit), unitCodes[s].Tail * uint16(digit)}
}

// shapeCode writes a shape number on a set of squares.
func shapeCode(set Squares, shape int) (c Code) {
	for ; set&(set-1) != 0; set &= set - 1 {
		s, next := set.First(), (set & (set - 1)).First()
		c = c.Plus(digitCode(s, terminals+2*int(next-s-1)+shape&1))
		shape >>= 1
	}
	return c.Plus(digitCode(set.First(), shape))
}

// MarksCode returns the share of locked or read marks, seen through a symmetry.
// Merging marks that lie on no live line would hide positions that rounds share.
func MarksCode(m Marks, view *Symmetry) (c Code) {
	for player, set := range m {
		for s := range set.Each() {
			c = c.Plus(digitCode(view[s], digitKnown+player))
		}
	}
	return c
}

// ItemCode returns an item's share, seen through a symmetry.
func ItemCode(it Item, view *Symmetry) Code {
	if it.Kind == Pair {
		return shapeCode(view[it.At].Set()|view[it.Other].Set(), shapePair)
	}
	digit := [...]int{Definite: digitDefinite, FullyCancelled: digitCancelled, HalfCancelled: digitHalf}[it.Kind]
	return digitCode(view[it.At], digit+int(it.Likely))
}

// PieceCode returns a piece's share, seen through a symmetry. It leaves out
// what cannot matter, such as which square of an entangling move was the target.
func (r *Rules) PieceCode(p Piece, view *Symmetry) Code {
	for i, h := range p.Half {
		p.Half[i] = Half{view[h.At], h.Touch, view[h.With]}
	}
	if p.Split {
		return shapeCode(p.Squares(), 2*splitShape(p)+int(p.Owner))
	}
	switch h := p.Half[0]; {
	case h.Touch == Entangled:
		return shapeCode(h.squares(), shapePair)
	case h.Touch == Cancelled && r.Level >= RotateLevel:
		return digitCode(h.At, digitVoid).Plus(digitCode(h.With, digitCancelled+int(p.Owner.Other())))
	case h.Touch == Cancelled: // The standard mode favours nobody.
		return digitCode(h.At, digitVoid).Plus(digitCode(h.With, digitCancelled))
	case r.Level < EntangleLevel: // With no targets, it is as good as locked.
		return digitCode(h.At, digitKnown+int(p.Owner))
	default:
		return digitCode(h.At, digitDefinite+int(p.Owner))
	}
}

// splitShape numbers the ways in which a superposition can lie on its squares.
func splitShape(p Piece) int {
	first, second := p.Half[0], p.Half[1]
	if first.Touch > second.Touch || first.Touch == second.Touch && first.squares() > second.squares() {
		first, second = second, first
	}
	part, variant := first.squares(), 0
	switch {
	case second.Touch == Untouched:
		return 0
	case first.Touch == Cancelled: // Which cancel went where makes no difference.
		part, variant = first.At.Set()|second.At.Set(), 1
	case second.Touch == Cancelled && second.At < second.With:
		variant = 2
	case second.Touch == Cancelled:
		variant = 3
	}
	// Number the part among the subsets of its size, by the ranks of its squares.
	all := p.Squares()
	rank := func(s Square) int { return (all & (s.Set() - 1)).Count() }
	subset := rank(part.First())
	if rest := part & (part - 1); rest != 0 {
		high := rank(rest.First())
		subset += high * (high - 1) / 2
	}
	return 4*subset + variant
}

// Key is as game.Position describes.
func (p *Position) Key() string {
	keys := make([][3]uint64, MaxSymmetries)[:len(p.rules.Symmetries)]
	for i := range keys {
		view := &p.rules.Symmetries[i]
		c := MarksCode(p.Known, view)
		for _, piece := range p.Pieces {
			c = c.Plus(p.rules.PieceCode(piece, view))
		}
		for _, it := range p.Items {
			c = c.Plus(ItemCode(it, view))
		}
		if p.Stage != Over {
			c.Head += TurnCode(p.Turn)
		}
		if p.Stage == Choosing || p.Stage == Reading {
			c.Head += ReaderCode(p.Reader)
		}
		choice := uint64(p.Stage)
		if p.Stage == Reading {
			choice |= uint64(p.mode) << 3
			if p.rules.ReadsOneByOne() {
				it := p.Items[p.chosen]
				choice |= uint64(min(view[it.At], view[it.Other])) << 4
			}
		}
		keys[i] = [3]uint64{c.Head, uint64(c.Tail), choice}
	}
	least := slices.MinFunc(keys, func(a, b [3]uint64) int { return slices.Compare(a[:], b[:]) })
	text := make([]byte, 0, 32)
	for _, word := range least {
		text = append(strconv.AppendUint(text, word, 16), '.')
	}
	return string(text[:len(text)-1])
}
