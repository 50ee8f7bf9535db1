package analysis

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Ranked returns the analysis of the problem's root, given the value of each
// class of its moves.
func Ranked(problem game.Problem, moves []Move) Analysis {
	p := problem.Root
	result := Analysis{Position: p, Moves: moves}
	switch p.Kind() {
	case game.End:
		result.Value = p.Outcome()
	case game.Chance:
		slices.SortStableFunc(moves, func(a, b Move) int { return b.Chance.Cmp(a.Chance) })
		for _, m := range moves {
			result.Value = result.Value.AddWeighted(m.Chance, m.Value)
		}
	default:
		best := game.Rank(problem.Game, p.Mover(), moves, func(m Move) game.Value { return m.Value })
		result.Value = moves[0].Value
		for i, m := range moves {
			moves[i].Best, moves[i].Cost = i < best, costOf(p.Mover(), result.Value, m.Value)
		}
	}
	return result
}

func costOf(mover game.Player, best, value game.Value) game.Value {
	if mover == game.First {
		return game.Value{Win: best.Win.Sub(value.Win), Loss: value.Loss.Sub(best.Loss), Score: best.Score.Sub(value.Score)}
	}
	return game.Value{Win: best.Loss.Sub(value.Loss), Loss: value.Win.Sub(best.Win), Score: value.Score.Sub(best.Score)}
}

// LedBy orders the best moves by the first step of a line. Under a horizon all wins
// have one value, so the step's move leads, and then those that are as quick.
func (a Analysis) LedBy(first Step) Analysis {
	place := map[string]int{}
	for _, m := range first.Before.Moves {
		if m.Best {
			place[m.Name] = -1
		}
	}
	place[first.Move.Name] = -2
	a.Moves = slices.Clone(a.Moves)
	best := a.Moves
	if i := slices.IndexFunc(a.Moves, func(m Move) bool { return !m.Best }); i >= 0 {
		best = best[:i]
	}
	slices.SortStableFunc(best, func(x, y Move) int { return place[x.Name] - place[y.Name] })
	return a
}
