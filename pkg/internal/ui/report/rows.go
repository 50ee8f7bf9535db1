package report

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
)

// ranked is the analysis in the order in which it is shown.
func (r Result) ranked() analysis.Analysis {
	if r.Problem.Game.About().Horizon == 0 || len(r.Line) == 0 {
		return r.Analysis
	}
	if r.ValueOnly { // The solve has any best move, and the line has the quickest.
		a := r.Analysis
		a.Moves = []analysis.Move{r.Line[0].Move}
		return a
	}
	return r.Analysis.LedBy(r.Line[0])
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
