package grid

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Shape is the size of a board.
type Shape struct{ Rows, Cols int }

// Usual is the shape of tic-tac-toe.
var Usual = Shape{3, 3}

// ReadShape reads rows x columns. What is not a number reads as 0.
func ReadShape(text string) Shape {
	first, second, _ := strings.Cut(strings.NewReplacer("×", "x", "X", "x", " ", "").Replace(text), "x")
	rows, _ := strconv.Atoi(first)
	cols, _ := strconv.Atoi(second)
	return Shape{rows, cols}
}

// Lines lists the straight rows of so many squares, by their first.
func (h Shape) Lines(length int) (lines []Squares) {
	for first := range h.Rows * h.Cols {
		for _, step := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			lastRow, lastCol := first/h.Cols+step[0]*(length-1), first%h.Cols+step[1]*(length-1)
			if lastRow >= h.Rows || lastCol < 0 || lastCol >= h.Cols {
				continue
			}
			var line Squares
			for i := range length {
				line |= Square(first + i*(step[0]*h.Cols+step[1])).Set()
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// Wins has the lines that a player's marks fill, for game.Board.Wins.
func Wins(p game.Player, marks Squares, lines []Squares) (wins []game.Link) {
	for _, line := range lines {
		if marks&line == line {
			last := bits.Len16(uint16(line)) - 1
			wins = append(wins, game.Link{From: int(line.First()), To: last, Player: p, Style: game.Solid})
		}
	}
	return wins
}

// Symmetries counts the reflections and turns, of which 0 is the identity.
func (h Shape) Symmetries() int {
	if h.Rows == h.Cols {
		return 8
	}
	return 4
}

// Image returns where one of the Symmetries takes a set.
func (h Shape) Image(set Squares, symmetry int) (image Squares) {
	const mirror, flip, transpose = 1, 2, 4
	for s := range set.Each() {
		row, col := int(s)/h.Cols, int(s)%h.Cols
		if symmetry&mirror != 0 {
			col = h.Cols - 1 - col
		}
		if symmetry&flip != 0 {
			row = h.Rows - 1 - row
		}
		if symmetry&transpose != 0 {
			row, col = col, row
		}
		image |= Square(row*h.Cols + col).Set()
	}
	return image
}

// Place names a square as a corner, an edge or a centre.
func (h Shape) Place(s Square) string { return [...]string{"corner", "edge", "centre"}[h.depth(s)] }

// depth is 0 in a corner, 1 on an edge and 2 elsewhere.
func (h Shape) depth(s Square) (depth int) {
	if row := int(s) / h.Cols; row > 0 && row < h.Rows-1 {
		depth++
	}
	if col := int(s) % h.Cols; col > 0 && col < h.Cols-1 {
		depth++
	}
	return depth
}

// Pair names two squares. On 3×3 it tells all eight pairs apart.
func (h Shape) Pair(a, b Square) string {
	if h.depth(a) > h.depth(b) {
		a, b = b, a
	}
	distance := "near "
	switch rows, cols := int(b)/3-int(a)/3, int(b)%3-int(a)%3; {
	case h != Usual || h.Place(b) == "centre":
		distance = ""
	case a+b == 8:
		distance = "opposite "
	case rows*rows+cols*cols == 5:
		distance = "far "
	}
	return h.Place(a) + " + " + distance + h.Place(b)
}
