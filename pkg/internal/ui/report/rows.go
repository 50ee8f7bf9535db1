package report

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// ranked is the analysis in the order in which it is shown.
func (r Result) ranked() evaluate.Analysis {
	if r.Problem.Game.About().Horizon == 0 || len(r.Line) == 0 {
		return r.Analysis
	}
	if r.ValueOnly { // The solve has any best move, and the line has the quickest.
		a := r.Analysis
		a.Moves = []evaluate.Move{r.Line[0].Move}
		return a
	}
	return r.Line[0].Lead(r.Analysis)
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
func eachOutcome(a evaluate.Analysis) evaluate.Analysis {
	outcomes := outcomesByName(a.Position)
	if outcomes == nil {
		return a
	}
	var rows []evaluate.Move
	for _, class := range a.Moves {
		for _, name := range evaluate.Names([]evaluate.Move{class}) {
			row := evaluate.Move{Class: game.Class{Move: outcomes[name]}, Value: class.Value}
			if name != class.Name {
				row.Equivalent = []string{class.Name}
			}
			rows = append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(x, y evaluate.Move) int { return y.Chance.Cmp(x.Chance) })
	a.Moves = rows
	return a
}
