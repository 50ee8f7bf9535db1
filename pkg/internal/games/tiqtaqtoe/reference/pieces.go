package reference

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
)

// diceChance is the chance of a double one, which stands in for the two small
// Born chances when the odds are "dice".
var diceChance = exact.Ratio(1, 36)

// pieceAt returns a classical or superposed piece alone on a board with the
// moves that targeted it. Such groups share no squares, so they are independent.
func pieceAt(b board, square int) (piece board) {
	other := int(b[square].link)
	piece[square], piece[other] = b[square], b[other]
	for open, c := range b {
		if c.isMoveOn(square) || c.isMoveOn(other) {
			piece[open] = c
		}
	}
	return piece
}

// stateVector builds a piece's vector. Its moves act on different squares, so
// their order does not matter; cancels go first, while it is a single fermion.
func stateVector(piece board) vector {
	v := vector{}
	for square, c := range piece {
		if c.kind == classical {
			v.add(only(square, c.mark), one)
		}
		if c.kind == half {
			v.add(only(square, c.mark), invSqrt2)
		}
	}
	for square, c := range piece {
		if c.kind == canceller {
			v.cancel(c.mark, int(c.link), square)
		}
	}
	for square, c := range piece {
		if c.kind == entangler {
			v = v.entangle(c.mark, int(c.link), square)
		}
	}
	return v
}

// location is one way in which step 1 can find a piece.
type location struct {
	chance exact.Number
	items  board // Of the piece's squares alone.
}

// applyTo replaces the piece by what is found.
func (l *location) applyTo(b board) board {
	for square := range b {
		if l.items[square].kind != open {
			b[square] = l.items[square]
		}
	}
	return b
}

func (s *Solver) locations(piece board) []location {
	if known, ok := s.located[piece]; ok {
		return known
	}
	v := stateVector(piece)
	parts := v.locate()
	var all []location
	for _, squares := range slices.Sorted(maps.Keys(parts)) {
		all = append(all, location{parts[squares].weight().Div(v.weight()), s.items(piece, squares, parts[squares])})
	}
	if s.rules.Odds == "dice" {
		useDice(piece, all)
	}
	for i, l := range all {
		text := l.chance.String()
		all[i].chance = cmp.Or(s.chances[text], l.chance)
		s.chances[text] = all[i].chance
	}
	remember(s.located, piece, all, maxLocated)
	return all
}

// useDice makes each half-cancel fail with chance 1/36. The other places share
// the rest in their proportions.
func useDice(piece board, all []location) {
	// failure is the square on which a cancel failed, or −1.
	failure := func(l location) int {
		for _, c := range piece {
			if c.kind == canceller && l.items[c.link].kind == unread {
				return int(c.link)
			}
		}
		return -1
	}
	born := map[int]exact.Number{}
	for _, l := range all {
		born[failure(l)] = born[failure(l)].Add(l.chance)
	}
	failures := exact.Int(int64(len(born) - 1))
	for i, l := range all {
		share := diceChance
		if failure(l) < 0 {
			share = one.Sub(diceChance.Mul(failures))
		}
		all[i].chance = share.Mul(l.chance).Div(born[failure(l)])
	}
}

// items divides a located piece into items: both squares of an entangling move
// are a pair, and any other square stands alone.
func (s *Solver) items(piece board, squares occupied, v vector) (items board) {
	for square, c := range piece {
		if target := int(c.link); c.kind == entangler && squares.has(square) && squares.has(target) {
			id := s.itemID(v, min(square, target), max(square, target))
			items[square] = cell{kind: unread, item: id, link: uint8(target)}
			items[target] = cell{kind: unread, item: id, link: uint8(square)}
		}
	}
	for square, c := range piece {
		if squares.has(square) && items[square].kind != unread {
			items[square] = cell{kind: unread, item: s.itemID(v, square), link: uint8(square)}
		} else if !squares.has(square) && c.kind != open {
			items[square] = cell{kind: vacant}
		}
	}
	return items
}

// item is all that matters of a located piece: how it reads in each mode.
type item struct {
	letter   byte // As in "found:".
	readings [2]reading
}

// itemID numbers the few different items, so that a state is a plain value.
func (s *Solver) itemID(v vector, squares ...int) uint8 {
	it := item{readings: [2]reading{v.read(standard, squares...), v.read(rotated, squares...)}}
	plain, turned := &it.readings[standard], &it.readings[rotated]
	switch {
	case len(squares) == 2:
		it.letter = 'p'
	case plain[o][none].IsZero():
		it.letter = 'x'
	case plain[x][none].IsZero():
		it.letter = 'o'
	case turned[x][none].IsZero() || turned[o][none].IsZero():
		it.letter = 'c'
	default:
		it.letter = 'h'
	}
	if it.letter == 'h' && s.rules.Odds == "dice" {
		likely := x
		if turned[o][none].Cmp(turned[x][none]) > 0 {
			likely = o
		}
		turned[likely][none], turned[likely.other()][none] = one.Sub(diceChance), diceChance
	}
	id := slices.IndexFunc(s.itemsByID, func(known item) bool { return fmt.Sprint(known.readings) == fmt.Sprint(it.readings) })
	if id < 0 {
		id, s.itemsByID = len(s.itemsByID), append(s.itemsByID, it)
	}
	return uint8(id)
}
