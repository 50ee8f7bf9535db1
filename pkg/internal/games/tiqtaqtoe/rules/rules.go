// Package rules is TiqTaqToe itself: positions, moves, odds, notation and keys.
// docs/rules.md gives each rule's standing.
package rules

import (
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/objective"
)

// Version rises with any change to a rule or a key, so that
// values stored before the change are never used after it.
const Version = 1

// The players.
const (
	X = game.First
	O = game.Second
)

// PlayerNames are indexed by player.
var PlayerNames = [2]string{"X", "O"}

// The first level that has each feature.
const (
	EntangleLevel = 2
	CancelLevel   = 3
	RotateLevel   = 4
)

// Objective is what the players play for.
type Objective = objective.Objective

// The objectives.
const (
	Win       = objective.Win
	Score     = objective.Score
	Guarantee = objective.Guarantee
)

// Options choose one variant of the game.
type Options struct {
	Level      int
	Rows, Cols int
	Line       int
	Objective
	Dice         bool // The odds that players roll, not Born's.
	LastObserves bool // The observer is who covered the last square, not who is next.
	House
}

// Rules is one variant with its tables. It is immutable.
type Rules struct {
	Options
	Grid
	odds odds
}

// New takes options that are within the limits: a level from 1 to 5, and a
// line that fits a board of at most MaxSquares.
func New(o Options) *Rules {
	return &Rules{o, newGrid(o.Rows, o.Cols, o.Line), newOdds(o.Dice)}
}
