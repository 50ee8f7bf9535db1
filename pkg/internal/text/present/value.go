// Package present holds the one way in which every command, page and API
// writes values, command lines and users' text.
package present

import (
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Parts are win, draw and loss, or else the score of a game without chance.
type Parts[T any] struct {
	Win   *T `json:"win,omitempty"`
	Draw  *T `json:"draw,omitempty"`
	Loss  *T `json:"loss,omitempty"`
	Score *T `json:"score,omitempty"`
}

// Value is the JSON form of a game.Value: decimals, and the same numbers exactly.
type Value struct {
	Parts[float64]
	Exact Parts[string] `json:"exact"`
}

// NewValue returns the JSON form of v. scored is the game's About.Scored.
func NewValue(v game.Value, scored bool) Value {
	return Value{parts(v, scored, exact.Number.Float), parts(v, scored, exact.Number.String)}
}

func parts[T any](v game.Value, scored bool, form func(exact.Number) T) Parts[T] {
	if scored {
		return Parts[T]{Score: new(form(v.Score))}
	}
	return Parts[T]{Win: new(form(v.Win)), Draw: new(form(v.Draw())), Loss: new(form(v.Loss))}
}

// Score writes a score with its sign: "+1/2", "0", "-1".
func Score(score exact.Number) string {
	if score.Sign() > 0 {
		return "+" + score.String()
	}
	return score.String()
}

// Verdict says in a few words what v means, such as "X wins 59.38%, draw
// 0.00%, O wins 40.63%" or "drawn or undecided within 2 turns".
func Verdict(about game.About, v game.Value) string {
	if !about.Scored {
		return fmt.Sprintf("%s wins %s, draw %s, %s wins %s",
			about.Players[game.First], v.Win.Percent(), v.Draw().Percent(), about.Players[game.Second], v.Loss.Percent())
	}
	winner := about.Players[game.First]
	if v.Score.Sign() < 0 {
		winner = about.Players[game.Second]
	}
	switch {
	case v.Score.IsZero() && about.Horizon > 0:
		return "drawn or undecided within " + Count(about.Horizon, "turn")
	case v.Score.IsZero():
		return "a draw"
	case about.Horizon > 0:
		return winner + " forces a win within " + Count(about.Horizon, "turn")
	case v.Score.Mul(v.Score).Equal(exact.Int(1)):
		return winner + " wins"
	default:
		return winner + " wins by " + strings.TrimPrefix(v.Score.String(), "-")
	}
}
