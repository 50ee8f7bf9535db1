// Package tictactoe is tic-tac-toe as a base game, on 2×2 to 4×4.
package tictactoe

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
	"github.com/tiqtaq/tiqtaq/pkg/quantum"
)

const leastSide, mostSide = 2, 4

var (
	players     = [2]string{"X", "O"}
	squareWords = [...]string{"TL", "TM", "TR", "ML", "C", "MR", "BL", "BM", "BR"}
)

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
	marks  [2]uint16
	result quantum.Result
}

type ticTacToe struct {
	rows, cols, line int
	full             uint16
	linesThrough     [mostSide * mostSide][]uint16
}

func open(options map[string]string) (quantum.Base[state], error) {
	t := &ticTacToe{}
	rows, cols, _ := strings.Cut(strings.NewReplacer("×", "x", "X", "x", " ", "").Replace(options["board"]), "x")
	// What is not a number reads as 0, which is out of range.
	t.rows, _ = strconv.Atoi(rows)
	t.cols, _ = strconv.Atoi(cols)
	t.line, _ = strconv.Atoi(options["line"])
	if min(t.rows, t.cols) < leastSide || max(t.rows, t.cols) > mostSide {
		return nil, fmt.Errorf("--board %.20q is not rows x columns from 2x2 to 4x4", options["board"])
	}
	options["board"] = fmt.Sprintf("%dx%d", t.rows, t.cols)
	if longest := max(t.rows, t.cols); t.line < leastSide || t.line > longest {
		return nil, fmt.Errorf("a line of %.20q does not suit a %s board, whose lines are 2 to %d long: pass --line %d", options["line"], options["board"], longest, longest)
	}
	options["line"] = strconv.Itoa(t.line)
	t.full = uint16(1<<(t.rows*t.cols) - 1)
	t.findLines()
	return t, nil
}

func (t *ticTacToe) findLines() {
	for first := range t.rows * t.cols {
		for _, d := range [...][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			lastRow, lastCol := first/t.cols+d[0]*(t.line-1), first%t.cols+d[1]*(t.line-1)
			if lastRow >= t.rows || lastCol < 0 || lastCol >= t.cols {
				continue
			}
			var line uint16
			stride := d[0]*t.cols + d[1]
			for i := range t.line {
				line |= 1 << (first + i*stride)
			}
			for i := range t.line {
				t.linesThrough[first+i*stride] = append(t.linesThrough[first+i*stride], line)
			}
		}
	}
}

func (t *ticTacToe) About() quantum.About {
	return quantum.About{
		Title:        fmt.Sprintf("tic-tac-toe, %d×%d, lines of %d", t.rows, t.cols, t.line),
		Players:      players,
		Help:         "A move is the number of an empty square, and a line wins that world.",
		RulesVersion: 1,
	}
}

func (t *ticTacToe) Start() state { return state{} }

func (t *ticTacToe) AppendMoves(moves []quantum.Move, s state, _ game.Player) []quantum.Move {
	for empty := t.full &^ (s.marks[0] | s.marks[1]); empty != 0; empty &= empty - 1 {
		moves = append(moves, quantum.Move(bits.TrailingZeros16(empty)))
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
	squares := t.rows * t.cols
	both := uint32(s.marks[0])<<squares | uint32(s.marks[1])
	for shift := 0; shift < 2*squares; shift += 8 {
		key = append(key, byte(both>>shift))
	}
	return key
}

// Symmetries are the reflections and, on a square board, the quarter turns.
func (t *ticTacToe) Symmetries() (symmetries []func(state) state) {
	count := 4
	if t.rows == t.cols {
		count = 8
	}
	for symmetry := 1; symmetry < count; symmetry++ {
		// images maps the low and the high byte of a set of squares.
		var images [2][256]uint16
		for square := range t.rows * t.cols {
			for set := range 256 {
				images[square/8][set] |= uint16(set>>(square%8)&1) << t.image(square, symmetry)
			}
		}
		symmetries = append(symmetries, func(s state) state {
			x, o := s.marks[0], s.marks[1]
			return state{[2]uint16{images[0][x&0xff] | images[1][x>>8], images[0][o&0xff] | images[1][o>>8]}, s.result}
		})
	}
	return symmetries
}

// image flips the rows, flips the columns and transposes, by the symmetry's three bits.
func (t *ticTacToe) image(square, symmetry int) int {
	rows, cols := [2]int{square / t.cols, t.rows - 1 - square/t.cols}, [2]int{square % t.cols, t.cols - 1 - square%t.cols}
	row, col := rows[symmetry&1], cols[symmetry>>1&1]
	if symmetry >= 4 {
		return col*t.cols + row
	}
	return row*t.cols + col
}

func (t *ticTacToe) Notation(m quantum.Move) quantum.Notation {
	written := quantum.Notation{Name: strconv.Itoa(int(m) + 1), Squares: []int{int(m)}}
	if t.rows == 3 && t.cols == 3 {
		written.Aliases = squareWords[m : m+1]
	}
	return written
}

func (t *ticTacToe) Board(s state) game.Board {
	b := game.Board{Style: "marks", Rows: t.rows, Cols: t.cols, Cells: make([]game.Cell, t.rows*t.cols)}
	for square := range b.Cells {
		b.Cells[square].Name = strconv.Itoa(square + 1)
		for p, marks := range s.marks {
			if marks>>square&1 != 0 {
				b.Cells[square].Marks = []game.Mark{{Player: game.Player(p), Text: players[p], Style: game.Solid}}
			}
			for _, line := range t.linesThrough[square] {
				if marks&line == line && bits.TrailingZeros16(line) == square {
					b.Wins = append(b.Wins, look.Win(game.Player(p), line))
				}
			}
		}
	}
	return b
}
