package rules

import (
	"iter"
	"math/bits"
	"slices"
)

// Limits that size fixed arrays.
const (
	MaxSquares    = 16
	MaxSymmetries = 8
)

// Square counts from 0, row by row.
type Square uint8

// Squares is a set of squares.
type Squares uint16

// Set returns the set of s alone.
func (s Square) Set() Squares { return 1 << (s % MaxSquares) }

// Has reports whether s is in the set.
func (set Squares) Has(s Square) bool { return set&s.Set() != 0 }

// Count returns the size of the set.
func (set Squares) Count() int { return bits.OnesCount16(uint16(set)) }

// First returns the lowest square of a set that is not empty.
func (set Squares) First() Square { return Square(bits.TrailingZeros16(uint16(set))) % MaxSquares }

// Each yields the squares from the lowest.
func (set Squares) Each() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := set; rest != 0 && yield(rest.First()); rest &= rest - 1 {
		}
	}
}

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
	for s := range rows * cols {
		for _, step := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			lastRow, lastCol := s/cols+step[0]*(line-1), s%cols+step[1]*(line-1)
			if lastRow >= rows || lastCol < 0 || lastCol >= cols {
				continue
			}
			var set Squares
			for i := range line {
				set |= Square(s + i*(step[0]*cols+step[1])).Set()
			}
			g.addLine(set)
		}
	}
	const mirror, flip, transpose = 1, 2, 4
	for way := range MaxSymmetries {
		if way&transpose != 0 && rows != cols {
			break
		}
		var image Symmetry
		for s := range rows * cols {
			row, col := s/cols, s%cols
			if way&mirror != 0 {
				col = cols - 1 - col
			}
			if way&flip != 0 {
				row = rows - 1 - row
			}
			if way&transpose != 0 {
				row, col = col, row
			}
			image[s] = Square(row*cols + col)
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
