// Chomp is tiqtaq with one more game, as an example of package quantum.
//
// In Chomp, a move eats one square of a chocolate bar with every square to the
// right of it and below it. Whoever eats the top left square loses.
package main

import (
	"fmt"
	"strconv"

	"github.com/tiqtaq/tiqtaq/pkg/cli"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/quantum"
)

const rows = 2

// bar is a state. It does not say whose turn it is.
type bar struct {
	left      [rows]uint8 // Squares in each row.
	lastEater game.Player
}

// chomp is the rules. A move is the number of a square, row by row from 0.
type chomp struct{ cols int }

func (c chomp) Start() bar { return bar{left: [rows]uint8{uint8(c.cols), uint8(c.cols)}} }

func (c chomp) AppendMoves(moves []quantum.Move, b bar, _ game.Player) []quantum.Move {
	for row, left := range b.left {
		for col := range int(left) {
			moves = append(moves, quantum.Move(row*c.cols+col))
		}
	}
	return moves
}

func (c chomp) Play(b bar, p game.Player, m quantum.Move) bar {
	for row := int(m) / c.cols; row < rows; row++ {
		b.left[row] = min(b.left[row], uint8(int(m)%c.cols))
	}
	b.lastEater = p
	return b
}

func (chomp) Result(b bar) quantum.Result {
	if b.left[0] > 0 {
		return quantum.Unfinished
	}
	return quantum.WinFor(b.lastEater.Other())
}

func (chomp) AppendKey(key []byte, b bar) []byte { return append(key, b.left[:]...) }

func (chomp) Notation(m quantum.Move) quantum.Notation {
	return quantum.Notation{Name: strconv.Itoa(int(m) + 1), Squares: []int{int(m)}}
}

func (c chomp) Board(b bar) game.Board {
	board := game.Board{Style: "marks", Rows: rows, Cols: c.cols}
	for square := range rows * c.cols {
		cell := game.Cell{Name: strconv.Itoa(square + 1)}
		if square%c.cols < int(b.left[square/c.cols]) {
			cell.Marks = []game.Mark{{Text: "#", Style: game.Solid}}
		}
		board.Cells = append(board.Cells, cell)
	}
	return board
}

func (c chomp) About() quantum.About {
	return quantum.About{
		Title:        fmt.Sprintf("Chomp, %d×%d", rows, c.cols),
		Players:      [2]string{"Player 1", "Player 2"},
		Help:         "A move eats a square and all to its right and below, and whoever eats square 1 loses that world.",
		RulesVersion: 1,
	}
}

func open(options map[string]string) (quantum.Base[bar], error) {
	cols, err := strconv.Atoi(options["columns"])
	if err != nil || cols < 1 || cols > 8 {
		return nil, fmt.Errorf("--columns %q is not a whole number from 1 to 8", options["columns"])
	}
	return chomp{cols}, nil
}

func main() {
	columns := game.Option{Name: "columns", Usage: "the length of the bar", Default: "3"}
	cli.Main(quantum.Family("quantum-chomp", "Chomp, quantumified", []game.Option{columns}, open))
}
