// Package tictactoe is tic-tac-toe as a base game, on 2×2 to 4×4.
package tictactoe

import (
	"fmt"
	"strconv"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/grid"
	"github.com/tiqtaq/tiqtaq/pkg/quantum"
)

const leastSide, mostSide = 2, 4

var players = [2]string{"X", "O"}

// Family is --game quantum-tictactoe.
func Family() game.Family {
	family := quantum.Family("quantum-tictactoe", "Tic-tac-toe, quantumified (not Goff's game)", []game.Option{
		{Name: "board", Usage: "rows x columns", Default: "3x3", Title: "Board", SetsUp: true},
		{Name: "line", Usage: "how many in a row win", Default: "3", Title: "In a row"},
	}, open)
	family.Title = "Tic-tac-toe in many worlds"
	return family
}

// state holds each player's squares as bits.
type state struct {
	marks  [2]grid.Squares
	result quantum.Result
}

type ticTacToe struct {
	grid.Shape
	line         int
	full         grid.Squares
	linesThrough [grid.MaxSquares][]grid.Squares
}

func open(options map[string]string) (quantum.Base[state], error) {
	t := &ticTacToe{Shape: grid.ReadShape(options["board"])}
	t.line, _ = strconv.Atoi(options["line"]) // What is not a number reads as 0, which is out of range.
	if min(t.Rows, t.Cols) < leastSide || max(t.Rows, t.Cols) > mostSide {
		return nil, fmt.Errorf("--board %.20q is not rows x columns from 2x2 to 4x4", options["board"])
	}
	options["board"] = fmt.Sprintf("%dx%d", t.Rows, t.Cols)
	if longest := max(t.Rows, t.Cols); t.line < leastSide || t.line > longest {
		return nil, fmt.Errorf("a line of %.20q does not suit a %s board, whose lines are 2 to %d long: pass --line %d",
			options["line"], options["board"], longest, longest)
	}
	options["line"] = strconv.Itoa(t.line)
	t.full = grid.Squares(1<<(t.Rows*t.Cols) - 1)
	for _, line := range t.Lines(t.line) {
		for square := range line.Each() {
			t.linesThrough[square] = append(t.linesThrough[square], line)
		}
	}
	return t, nil
}

func (t *ticTacToe) About() quantum.About {
	return quantum.About{
		Title:        fmt.Sprintf("tic-tac-toe, %d×%d, lines of %d", t.Rows, t.Cols, t.line),
		Players:      players,
		Help:         "A move is the number of an empty square, and a line wins that world.",
		RulesVersion: 1,
	}
}

func (t *ticTacToe) Start() state { return state{} }

func (t *ticTacToe) AppendMoves(moves []quantum.Move, s state, _ game.Player) []quantum.Move {
	for empty := t.full &^ (s.marks[0] | s.marks[1]); empty != 0; empty &= empty - 1 {
		moves = append(moves, quantum.Move(empty.First()))
	}
	return moves
}

func (t *ticTacToe) Play(s state, p game.Player, m quantum.Move) state {
	s.marks[p] |= 1 << m
	if s.marks[0]|s.marks[1] == t.full {
		s.result = quantum.Draw
	}
	for _, line := range t.linesThrough[m] {
		if s.marks[p]&line == line {
			s.result = quantum.WinFor(p)
		}
	}
	return s
}

func (t *ticTacToe) Result(s state) quantum.Result { return s.result }

func (t *ticTacToe) AppendKey(key []byte, s state) []byte {
	squares := t.Rows * t.Cols
	both := uint32(s.marks[0])<<squares | uint32(s.marks[1])
	for shift := 0; shift < 2*squares; shift += 8 {
		key = append(key, byte(both>>shift))
	}
	return key
}

// Symmetries are the reflections and, on a square board, the quarter turns.
func (t *ticTacToe) Symmetries() (symmetries []func(state) state) {
	for symmetry := 1; symmetry < t.Shape.Symmetries(); symmetry++ {
		// images maps the low and the high byte of a set of squares.
		var images [2][256]grid.Squares
		for set := range grid.Squares(256) {
			images[0][set], images[1][set] = t.Image(set&t.full, symmetry), t.Image(set<<8&t.full, symmetry)
		}
		symmetries = append(symmetries, func(s state) state {
			x, o := s.marks[0], s.marks[1]
			return state{[2]grid.Squares{images[0][x&0xff] | images[1][x>>8], images[0][o&0xff] | images[1][o>>8]}, s.result}
		})
	}
	return symmetries
}

func (t *ticTacToe) Notation(m quantum.Move) quantum.Notation {
	written := quantum.Notation{Name: strconv.Itoa(int(m) + 1), Squares: []int{int(m)}}
	if t.Shape == grid.Usual {
		written.Aliases = grid.Words[m : m+1]
	}
	return written
}

func (t *ticTacToe) Board(s state) game.Board {
	b := game.Board{Style: "marks", Rows: t.Rows, Cols: t.Cols, Cells: make([]game.Cell, t.Rows*t.Cols)}
	for square := range b.Cells {
		b.Cells[square].Name = strconv.Itoa(square + 1)
		for p, marks := range s.marks {
			if marks>>square&1 != 0 {
				b.Cells[square].Marks = []game.Mark{{Player: game.Player(p), Text: players[p], Style: game.Solid}}
			}
		}
	}
	if s.result != quantum.Unfinished {
		for p, marks := range s.marks {
			b.Wins = append(b.Wins, grid.Wins(game.Player(p), marks, t.Lines(t.line))...)
		}
	}
	return b
}
