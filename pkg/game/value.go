package game

import (
	"fmt"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
)

// Value is what a position is worth, from the first player's side. A game with
// chance uses Win and Loss, and one without uses Score; the rest stay zero.
type Value struct {
	Win   exact.Number `json:"win,omitzero"`
	Loss  exact.Number `json:"loss,omitzero"`
	Score exact.Number `json:"score,omitzero"`
}

// Draw returns the chance that neither player wins.
func (v Value) Draw() exact.Number { return exact.Int(1).Sub(v.Win).Sub(v.Loss) }

// Equal reports whether v and w are exactly the same.
func (v Value) Equal(w Value) bool {
	return v.Win.Equal(w.Win) && v.Loss.Equal(w.Loss) && v.Score.Equal(w.Score)
}

// AddWeighted returns v + chance × w, one step of an expected value.
func (v Value) AddWeighted(chance exact.Number, w Value) Value {
	return Value{
		Win:   v.Win.Add(chance.Mul(w.Win)),
		Loss:  v.Loss.Add(chance.Mul(w.Loss)),
		Score: v.Score.Add(chance.Mul(w.Score)),
	}
}

// String writes v exactly, for logs and errors.
func (v Value) String() string {
	switch {
	case !v.Score.IsZero():
		return "score " + v.Score.String()
	case v.Win.IsZero() && v.Loss.IsZero():
		return "a draw"
	default:
		return fmt.Sprintf("win %v, loss %v", v.Win, v.Loss)
	}
}
