package words

import (
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Ranking is the one figure by which a player ranks values first. More is better.
type Ranking struct {
	about  game.About
	player game.Player
	// wins and losses say which of the player's own chances count. With both, it is their difference.
	wins, losses bool
}

// RankingOf asks the game which figure that is, so that it holds for any objective.
func RankingOf(g game.Game, p game.Player) Ranking {
	r := Ranking{about: g.About(), player: p}
	beatsADraw := func(winsOfFour int64) bool {
		own := [2]exact.Number{exact.Ratio(winsOfFour, 4), exact.Ratio(4-winsOfFour, 4)}
		return g.Compare(p, game.Value{Win: own[p], Loss: own[p.Other()]}, game.Value{}) > 0
	}
	r.wins, r.losses = beatsADraw(3), !beatsADraw(1)
	return r
}

// String names the figure: "X's chance to win".
func (r Ranking) String() string {
	switch name := r.about.Players[r.player]; {
	case r.about.Scored:
		return "the result for " + name
	case !r.losses:
		return name + "'s chance to win"
	case !r.wins:
		return name + "'s chance not to lose"
	default:
		return name + "'s chance to win minus the chance to lose"
	}
}

// Figure returns it for v.
func (r Ranking) Figure(v game.Value) exact.Number {
	if r.player == game.Second {
		v = game.Value{Win: v.Loss, Loss: v.Win, Score: v.Score.Neg()}
	}
	switch {
	case r.about.Scored:
		return v.Score
	case !r.losses:
		return v.Win
	case !r.wins:
		return exact.Int(1).Sub(v.Loss)
	default:
		return v.Win.Sub(v.Loss)
	}
}

// Brief is v's figure, short enough for a square: "59.4%", "+18.8%", "loss by 1/2".
func (r Ranking) Brief(v game.Value) string {
	switch figure := r.Figure(v); {
	case r.about.Scored:
		return r.result(figure)
	case r.wins && r.losses && figure.Sign() > 0:
		return "+" + ShortPercent(figure)
	default:
		return ShortPercent(figure)
	}
}

// ShortPercent writes a chance for a square: "50%", "59.4%".
func ShortPercent(chance exact.Number) string {
	return strings.TrimSuffix(chance.Mul(exact.Int(100)).Decimal(1), ".0") + "%"
}

func (r Ranking) result(score exact.Number) string {
	switch {
	case score.IsZero() && r.about.Horizon > 0:
		return "undecided"
	case score.IsZero():
		return "draw"
	case score.Sign() > 0:
		return "win" + margin(score)
	default:
		return "loss" + margin(score)
	}
}
