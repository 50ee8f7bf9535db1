// Package objective is what the players of a game with chance play for.
package objective

import (
	"fmt"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Objective orders values for each player. It gives a game.Game its Compare and Refutation.
type Objective string

// The objectives.
const (
	Win       Objective = "win"
	Score     Objective = "score"
	Guarantee Objective = "guarantee"
)

// Flag is the name of the Option.
const Flag = "objective"

// Option is --objective. guarantee is the plain name of that choice, which names the players.
func Option(guarantee string) game.Option {
	return game.Option{
		Name: Flag, Usage: "what the players play for", Title: "Playing for",
		Default: string(Win), Choices: []string{string(Win), string(Score), string(Guarantee)},
		Named: []game.NamedValue{
			{Value: string(Win), Title: "The most wins"},
			{Value: string(Score), Title: "Wins minus losses"},
			{Value: string(Guarantee), Title: guarantee},
		},
	}
}

var sentences = map[Objective]string{
	Win:       "each player plays for the most wins, then the fewest losses, so the figures are not a guarantee",
	Score:     "%[1]s plays for the highest wins minus losses, then the most wins, and %[2]s plays against that",
	Guarantee: "%[1]s plays for the most wins, then the fewest losses, and %[2]s only tries to stop %[1]s",
}

// Sentence is game.About's Objective.
func (o Objective) Sentence(players [2]string) string {
	return fmt.Sprintf("Objective %[3]s: "+sentences[o]+".", players[0], players[1], o)
}

// Compare is as game.Game describes.
func (o Objective) Compare(p game.Player, a, b game.Value) int {
	if p == game.Second && o == Win {
		a.Win, a.Loss, b.Win, b.Loss = a.Loss, a.Win, b.Loss, b.Win
	} else if p == game.Second {
		a, b = b, a
	}
	if o == Score {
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
func (o Objective) Refutation(p game.Player, secured game.Value) game.Value {
	switch {
	case o != Win:
		return secured
	case p == game.First:
		return game.Value{Win: secured.Win, Loss: exact.Int(1).Sub(secured.Win)}
	default:
		return game.Value{Win: exact.Int(1).Sub(secured.Loss), Loss: secured.Loss}
	}
}
