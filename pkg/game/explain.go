package game

import "github.com/tiqtaq/tiqtaq/pkg/exact"

// Explainer is a Position that can say what its quantum state is. A game need not
// implement it. The odds of squares and lines are worked out from what it returns.
type Explainer interface {
	Explain() Explanation
}

// Explanation is a position's state, as a product of independent parts.
type Explanation struct {
	// Parts are as the standard mode reads them. There is at least one, and no
	// two share a square.
	Parts []Part
	// Rotated are the same parts in the rotated mode, or nil if the game has none.
	Rotated []Part
	// Lines are the rows of squares that win, as indices into Board.Cells.
	Lines [][]int
	// Note tells a newcomer how to read the kets.
	Note string
}

// Part is one factor of a state, such as a piece and what is entangled with it.
type Part struct {
	// Name says what it is, such as "X in superposition on 1 and 5".
	Name string
	// State is its sum of kets, such as "(|X₁⟩ + |X₅⟩)/√2".
	State string
	// Readings are what an observation now could show of it. Their chances add
	// up to 1. A game without chance has none.
	Readings []Reading
}

// Reading is one way in which a Part can turn out.
type Reading struct {
	Chance exact.Number
	// Marks has the squares that show each player's mark, as indices into Board.Cells.
	Marks [2][]int
}
