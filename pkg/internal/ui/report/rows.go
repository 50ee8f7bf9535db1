package report

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
)

// ranked is the analysis in the order in which it is shown. Under a horizon all wins
// have one value, so the line's move leads, and then those that are as quick.
func (r Result) ranked() analysis.Analysis {
	a := r.Analysis
	if r.Problem.Game.About().Horizon == 0 || len(r.Line) == 0 {
		return a
	}
	first := r.Line[0]
	place := make(map[string]int, len(a.Moves))
	for _, m := range first.Before.Moves {
		if m.Best {
			place[m.Name] = -1
		}
	}
	place[first.Move.Name] = -2
	a.Moves = slices.Clone(a.Moves)
	best := len(a.Moves)
	if i := slices.IndexFunc(a.Moves, func(m analysis.Move) bool { return !m.Best }); i >= 0 {
		best = i
	}
	slices.SortStableFunc(a.Moves[:best], func(x, y analysis.Move) int { return place[x.Name] - place[y.Name] })
	return a
}

// outcomesByName has the moves of a Chance, each with its own chance, and is nil at any other position.
func outcomesByName(p game.Position) map[string]game.Move {
	if p.Kind() != game.Chance {
		return nil
	}
	moves, _ := p.Moves() // Its analysis has listed them before.
	outcomes := make(map[string]game.Move, len(moves))
	for _, m := range moves {
		outcomes[m.Name] = m
	}
	return outcomes
}

// eachOutcome gives every outcome of a Chance a row of its own, the likeliest
// first, since those of one class need not be equally likely. Such a row is
// Equivalent to the first of its class. Any other analysis is left as it is.
func eachOutcome(a analysis.Analysis) analysis.Analysis {
	outcomes := outcomesByName(a.Position)
	if outcomes == nil {
		return a
	}
	var rows []analysis.Move
	for _, class := range a.Moves {
		rows = append(rows, analysis.Move{Class: game.Class{Move: outcomes[class.Name]}, Value: class.Value})
		for _, name := range class.Equivalent {
			rows = append(rows, analysis.Move{Class: game.Class{Move: outcomes[name], Equivalent: []string{class.Name}}, Value: class.Value})
		}
	}
	slices.SortStableFunc(rows, func(x, y analysis.Move) int { return y.Chance.Cmp(x.Chance) })
	a.Moves = rows
	return a
}
