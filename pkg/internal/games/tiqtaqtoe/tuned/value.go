package tuned

import (
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// value is a result as one player sees it: a higher first is better, and second
// breaks ties. X sees (win, −loss), or (win − loss, win) under the objective
// score. O sees (loss, −win) under the objective win, and else the negative of
// what X sees.
type value struct{ first, second number }

func (v value) plus(w value) value { return value{v.first.plus(w.first), v.second.plus(w.second)} }

// algebra is the arithmetic of values under one objective.
type algebra struct {
	ring
	zeroSum bool
	byScore bool
}

func newAlgebra(r *rules.Rules) algebra {
	return algebra{ring{r.Dice && r.Level >= rules.CancelLevel}, r.Objective != rules.Win, r.Objective == rules.Score}
}

// seenByX makes X's value from the chances to win and to lose.
func (g algebra) seenByX(win, loss number) value {
	if g.byScore {
		return value{win.minus(loss), win}
	}
	return value{win, loss.negated()}
}

// chances undoes seenByX.
func (g algebra) chances(v value) (win, loss number) {
	if g.byScore {
		return v.second, v.second.minus(v.first)
	}
	return v.first, v.second.negated()
}

// flip returns the same result as the other player sees it.
func (g algebra) flip(v value) value {
	if g.zeroSum {
		return value{v.first.negated(), v.second.negated()}
	}
	return value{v.second.negated(), v.first.negated()}
}

// seenBy turns a value as X sees it into a player's view, or back.
func (g algebra) seenBy(p game.Player, v value) value {
	if p == rules.O {
		return g.flip(v)
	}
	return v
}

// refutation is game.Game's Refutation, as the opponent sees it. one is
// certainty in the round's scale.
func (g algebra) refutation(secured value, one number) value {
	if g.zeroSum {
		return g.flip(secured)
	}
	return value{one.minus(secured.first), secured.first.negated()}
}

// beyond returns a value just above the most that a player can get while the
// opponent reaches limit.
func (g algebra) beyond(limit value, one number) value {
	v := g.refutation(limit, one)
	if g.zeroSum {
		v.second.a++
	} else {
		v.second = number{a: 1} // Above every −loss, so only more wins will do.
	}
	return v
}

// victories returns a certain win as X sees it, and one for O as O sees it.
func (g algebra) victories(one number) [2]value {
	return [2]value{g.seenByX(one, number{}), g.flip(g.seenByX(number{}, one))}
}

func (g algebra) less(v, w value) bool {
	if v.first.b == w.first.b && v.first.a != w.first.a {
		return v.first.a < w.first.a
	}
	return g.lessInFull(v, w)
}

func (g algebra) lesser(v, w value) value {
	if g.less(w, v) {
		return w
	}
	return v
}

func (g algebra) lessInFull(v, w value) bool {
	if v.first != w.first {
		if order := g.sign(v.first.minus(w.first)); order != 0 {
			return order < 0
		}
	}
	if v.second.b == w.second.b {
		return v.second.a < w.second.a
	}
	return g.sign(v.second.minus(w.second)) < 0
}

func (g algebra) weighted(weight number, v value) value {
	return value{g.times(weight, v.first), g.times(weight, v.second)}
}
