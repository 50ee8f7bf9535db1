package rules

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/grid"
)

// Limits that size fixed arrays.
const (
	MaxSquares    = grid.MaxSquares
	MaxSymmetries = 8
)

// Square counts from 0, row by row.
type Square = grid.Square

// Squares is a set of squares.
type Squares = grid.Squares

// Symmetry maps each square to its image.
type Symmetry [MaxSquares]Square

// Grid is the shape of a board.
type Grid struct {
	All Squares
	// Symmetries are those that the shape has, the identity first.
	Symmetries []Symmetry
	// Lines has the squares of each line.
	Lines []Squares
	// lined has a bit for each set of squares, which says that it holds a line.
	lined *[1 << MaxSquares / 64]uint64
}

func newGrid(rows, cols, line int) Grid {
	g := Grid{All: Squares(1<<(rows*cols) - 1), lined: new([1 << MaxSquares / 64]uint64)}
	shape := grid.Shape{Rows: rows, Cols: cols}
	for _, set := range shape.Lines(line) {
		g.addLine(set)
	}
	for symmetry := range shape.Symmetries() {
		var image Symmetry
		for s := range g.All.Each() {
			image[s] = shape.Image(s.Set(), symmetry).First()
		}
		if !slices.Contains(g.Symmetries, image) {
			g.Symmetries = append(g.Symmetries, image)
		}
	}
	return g
}

// addLine lists the line, and marks every set of squares that includes it.
func (g *Grid) addLine(line Squares) {
	g.Lines = append(g.Lines, line)
	for set := int(line); set <= int(g.All); set = (set + 1) | int(line) {
		g.lined[set/64] |= 1 << (set % 64)
	}
}

// HasLine reports whether one player's marks hold a line.
func (g *Grid) HasLine(marks Squares) bool { return g.lined[marks/64]>>(marks%64)&1 != 0 }

// Marks are the classical marks of X and of O.
type Marks [2]Squares

// Taken returns the squares that hold a mark.
func (m Marks) Taken() Squares { return m[X] | m[O] }
