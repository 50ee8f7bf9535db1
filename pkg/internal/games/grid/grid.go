// Package grid is the geometry that the kinds of tic-tac-toe share. No reference solver uses it.
package grid

import (
	"iter"
	"math/bits"
	"strconv"
)

// MaxSquares is the most that a board has.
const MaxSquares = 16

// Square counts from 0, row by row.
type Square uint8

// Squares is a set of squares.
type Squares uint16

// Words may stand for the squares' numbers on 3×3.
var Words = []string{"tl", "tm", "tr", "ml", "c", "mr", "bl", "bm", "br"}

// String gives the square's number, from 1.
func (s Square) String() string { return strconv.Itoa(int(s) + 1) }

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

// Indices lists the squares as indices into game.Board.Cells.
func (set Squares) Indices() (cells []int) {
	for s := range set.Each() {
		cells = append(cells, int(s))
	}
	return cells
}
