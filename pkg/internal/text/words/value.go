// Package words puts values, moves and quantities into words, for every command
// and page.
package words

import (
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Verdict says in a few words what v means, such as "X wins 59.38%, draw
// 0.00%, O wins 40.63%" or "drawn or undecided within 2 turns".
func Verdict(about game.About, v game.Value) string {
	if about.Scored && about.Horizon > 0 {
		return ShortVerdict(about, v) + " within " + Count(about.Horizon, "turn")
	}
	return ShortVerdict(about, v)
}

// ShortVerdict is Verdict without the number of turns searched.
func ShortVerdict(about game.About, v game.Value) string {
	switch {
	case !about.Scored:
		return chances(about, v, exact.Number.Percent)
	case about.Horizon == 0:
		return Ending(about, v)
	case v.Score.IsZero():
		return "drawn or undecided"
	default:
		return about.Players[Winner(v.Score)] + " forces a win"
	}
}

// Exactly is the Verdict of a game of chance without rounding.
func Exactly(about game.About, v game.Value) string { return chances(about, v, exact.Number.String) }

func chances(about game.About, v game.Value, write func(exact.Number) string) string {
	return fmt.Sprintf("%s wins %s, draw %s, %s wins %s",
		about.Players[game.First], write(v.Win), write(v.Draw()), about.Players[game.Second], write(v.Loss))
}

// Ending says how a game that is over came out.
func Ending(about game.About, outcome game.Value) string {
	switch {
	case !outcome.Score.IsZero():
		return about.Players[Winner(outcome.Score)] + " wins" + margin(outcome.Score)
	case outcome.Win.Equal(exact.Int(1)):
		return about.Players[game.First] + " wins"
	case outcome.Loss.Equal(exact.Int(1)):
		return about.Players[game.Second] + " wins"
	default:
		return "a draw"
	}
}

// Winner is the player whom a score other than 0 favours.
func Winner(score exact.Number) game.Player {
	if score.Sign() < 0 {
		return game.Second
	}
	return game.First
}

// margin is empty for a plain win, which scores 1.
func margin(score exact.Number) string {
	if size := strings.TrimPrefix(score.String(), "-"); size != "1" {
		return " by " + size
	}
	return ""
}

// Score writes a score with its sign: "+1/2", "0", "-1".
func Score(score exact.Number) string {
	if score.Sign() > 0 {
		return "+" + score.String()
	}
	return score.String()
}
