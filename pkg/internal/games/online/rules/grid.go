package rules

import (
	"iter"
	"math/bits"
	"strconv"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// The players.
const (
	X = game.First
	O = game.Second
)

// PlayerNames are indexed by player.
var PlayerNames = [2]string{"X", "O"}

// Square counts from 0, row by row.
type Square uint8

// Squares is a set of squares.
type Squares uint16

// The board.
const (
	SquareCount         = 9
	All         Squares = 1<<SquareCount - 1
)

// Set returns the set of s alone.
func (s Square) Set() Squares { return 1 << (s & 15) }

// String gives the square's number, from 1.
func (s Square) String() string { return strconv.Itoa(int(s) + 1) }

// Has reports whether s is in the set.
func (set Squares) Has(s Square) bool { return set&s.Set() != 0 }

// Count returns the size of the set.
func (set Squares) Count() int { return bits.OnesCount16(uint16(set)) }

// First returns the lowest square of a set that is not empty.
func (set Squares) First() Square { return Square(bits.TrailingZeros16(uint16(set))) }

// Each yields the squares from the lowest.
func (set Squares) Each() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := set; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// Marks is a classical board: the squares of X and of O.
type Marks [2]Squares

// Taken returns the squares that hold a mark.
func (m Marks) Taken() Squares { return m[X] | m[O] }

// With returns the marks of both boards.
func (m Marks) With(more Marks) Marks { return Marks{m[X] | more[X], m[O] | more[O]} }

// Within returns the marks that are on those squares.
func (m Marks) Within(set Squares) Marks { return Marks{m[X] & set, m[O] & set} }

func lone(player game.Player, s Square) (m Marks) {
	m[player] = s.Set()
	return m
}

// Lines are the rows, the columns and the diagonals. An octal digit is one row.
var Lines = [...]Squares{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}

var linesIn = func() (counts [All + 1]uint8) {
	for set := range All + 1 {
		for _, line := range Lines {
			if set&line == line {
				counts[set]++
			}
		}
	}
	return counts
}()

// Verdict is what the measured marks mean once a move has had all its effects.
type Verdict uint8

// The verdicts.
const (
	PlayOn Verdict = iota
	XWins
	OWins
	Tied  // Both have lines, and equally many.
	Drawn // The board is full, with no line.
)

// Verdict judges measured marks.
func (m Marks) Verdict() Verdict {
	switch x, o := linesIn[m[X]&All], linesIn[m[O]&All]; {
	case x > o:
		return XWins
	case o > x:
		return OWins
	case x > 0:
		return Tied
	case m.Taken() == All:
		return Drawn
	default:
		return PlayOn
	}
}

const symmetries = 8

// image returns where one of the board's symmetries takes a set.
func (set Squares) image(symmetry int) (image Squares) {
	for s := range set.Each() {
		row, col := s/3, s%3
		if symmetry&1 != 0 {
			col = 2 - col
		}
		if symmetry&2 != 0 {
			row = 2 - row
		}
		if symmetry&4 != 0 {
			row, col = col, row
		}
		image |= (3*row + col).Set()
	}
	return image
}
