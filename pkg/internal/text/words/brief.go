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

// Brief is v's figure, short enough for a square: "59.4%", "+18.8%", "loss by 1/2".
func (r Ranking) Brief(v game.Value) string {
	chances := [2]exact.Number{v.Win, v.Loss}
	switch win, loss := chances[r.player], chances[r.player.Other()]; {
	case r.about.Scored:
		return r.result(v.Score)
	case !r.losses:
		return ShortPercent(win)
	case !r.wins:
		return ShortPercent(exact.Int(1).Sub(loss))
	case win.Cmp(loss) > 0:
		return "+" + ShortPercent(win.Sub(loss))
	default:
		return ShortPercent(win.Sub(loss))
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
	case Winner(score) == r.player:
		return "win" + margin(score)
	default:
		return "loss" + margin(score)
	}
}
