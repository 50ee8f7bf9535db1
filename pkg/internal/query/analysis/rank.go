package analysis

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Cost is what a move gives up against the best one, from the mover's side.
// Which part counts first is up to the objective, so one part can be negative.
type Cost struct {
	// Win is how much less likely the mover is to win.
	Win exact.Number
	// Loss is how much more likely the mover is to lose.
	Loss exact.Number
	// Score is how much lower the mover's score is, in a game without chance.
	Score exact.Number
}

func costOf(mover game.Player, best, value game.Value) Cost {
	if mover == game.First {
		return Cost{best.Win.Sub(value.Win), value.Loss.Sub(best.Loss), best.Score.Sub(value.Score)}
	}
	return Cost{best.Loss.Sub(value.Loss), value.Win.Sub(best.Win), value.Score.Sub(best.Score)}
}

// rank sorts the moves of a Decision, marks the best, and returns their value.
func rank(g game.Game, mover game.Player, moves []Move) game.Value {
	slices.SortStableFunc(moves, func(a, b Move) int { return g.Compare(mover, b.Value, a.Value) })
	best := moves[0].Value
	for i := range moves {
		m := &moves[i]
		if m.Best = m.Value.Equal(best); !m.Best {
			m.Cost = costOf(mover, best, m.Value)
		}
	}
	return best
}

// weigh sorts the outcomes of a Chance and returns their expected value.
func weigh(outcomes []Move) game.Value {
	slices.SortStableFunc(outcomes, func(a, b Move) int { return b.Chance.Cmp(a.Chance) })
	var sum game.Value
	for _, m := range outcomes {
		sum = sum.AddWeighted(m.Chance, m.Value)
	}
	return sum
}

// Ranked returns the analysis of p, given the value of each class of its moves.
func Ranked(g game.Game, p game.Position, moves []Move) Analysis {
	result := Analysis{Position: p, Moves: moves}
	switch p.Kind() {
	case game.End:
		result.Value = p.Outcome()
	case game.Chance:
		result.Value = weigh(moves)
	default:
		result.Value = rank(g, p.Mover(), moves)
	}
	return result
}
