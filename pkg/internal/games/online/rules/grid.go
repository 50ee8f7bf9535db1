package rules

import (
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/grid"
)

// The players.
const (
	X = game.First
	O = game.Second
)

// PlayerNames are indexed by player.
var PlayerNames = [2]string{"X", "O"}

// Square counts from 0, row by row.
type Square = grid.Square

// Squares is a set of squares.
type Squares = grid.Squares

// The board.
const (
	SquareCount         = 9
	All         Squares = 1<<SquareCount - 1
)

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
