// Package rules is TiqTaqToe itself: positions, moves, odds, notation and keys.
// docs/rules.md gives each rule's standing.
package rules

import "github.com/tiqtaq/tiqtaq/pkg/game"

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
type Objective string

// The objectives.
const (
	Win       Objective = "win"
	Score     Objective = "score"
	Guarantee Objective = "guarantee"
)

// Options choose one variant of the game.
type Options struct {
	Level        int
	Rows, Cols   int
	Line         int
	Objective    Objective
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

// Compare orders values by p's objective, as game.Game describes.
func (r *Rules) Compare(p game.Player, a, b game.Value) int {
	if p == O && r.Objective == Win {
		a.Win, a.Loss, b.Win, b.Loss = a.Loss, a.Win, b.Loss, b.Win
	} else if p == O {
		a, b = b, a
	}
	if r.Objective == Score {
		if order := a.Win.Add(b.Loss).Cmp(b.Win.Add(a.Loss)); order != 0 {
			return order
		}
	}
	if order := a.Win.Cmp(b.Win); order != 0 {
		return order
	}
	return b.Loss.Cmp(a.Loss)
}

// Refutation is as game.Game describes. Under Win, an opponent who takes all
// that is not p's secured wins leaves p no more wins, and no fewer losses.
func (r *Rules) Refutation(p game.Player, secured game.Value) game.Value {
	switch {
	case r.Objective != Win:
		return secured
	case p == X:
		return game.Value{Win: secured.Win, Loss: certain.Sub(secured.Win)}
	default:
		return game.Value{Win: certain.Sub(secured.Loss), Loss: secured.Loss}
	}
}
