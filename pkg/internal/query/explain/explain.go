// Package explain gives a position's state, and works out from it the odds of
// each square and each line. It needs no search, and knows no game.
package explain

import (
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Explanation is a position in the standard mode, and in the rotated one if its
// game has that. It is also the "explain" object of JSON.
type Explanation struct {
	View
	Rotated *View  `json:"rotated,omitempty"`
	Note    string `json:"note"`
}

// View is a state in one basis, with the odds of an observation now in that
// mode. A game without chance has no Squares or Lines.
type View struct {
	State   string   `json:"state"`
	LaTeX   string   `json:"latex"`
	Parts   []Part   `json:"parts"`
	Squares []Square `json:"squares"`
	Lines   []Line   `json:"lines"`
}

// Part is one independent factor of a state.
type Part struct {
	Name  string `json:"name"`
	State string `json:"state"`
	LaTeX string `json:"latex"`
}

// Square has the chance that one of Board.Cells shows each player's mark.
type Square struct {
	Cell  int
	Marks [2]exact.Number
}

// Empty returns the chance that the square shows neither.
func (s Square) Empty() exact.Number { return exact.Int(1).Sub(s.Marks[0]).Sub(s.Marks[1]) }

// Line has the chance that all of its cells show each player's mark.
type Line struct {
	Cells []int
	Marks [2]exact.Number
}

// Of explains p. If p is no game.Explainer, there is only a Note that says so.
func Of(p game.Position) Explanation {
	explainer, ok := p.(game.Explainer)
	if !ok {
		return Explanation{View: view(nil, 0, nil), Note: "This game does not describe its state."}
	}
	given, cells := explainer.Explain(), 0
	if slices.ContainsFunc(given.Parts, func(part game.Part) bool { return len(part.Readings) > 0 }) {
		cells = len(p.Board().Cells)
	} else {
		given.Lines = nil
	}
	e := Explanation{View: view(given.Parts, cells, given.Lines), Note: given.Note}
	if given.Rotated != nil {
		e.Rotated = new(view(given.Rotated, cells, given.Lines))
	}
	return e
}

func view(parts []game.Part, cells int, lines [][]int) View {
	v := View{Parts: []Part{}, Squares: []Square{}, Lines: []Line{}}
	var states []string
	for _, part := range parts {
		v.Parts = append(v.Parts, Part{part.Name, part.State, latex(part.State)})
		states = append(states, part.State)
	}
	v.State = strings.Join(states, " ⊗ ")
	v.LaTeX = latex(v.State)
	for cell := range cells {
		v.Squares = append(v.Squares, Square{cell, chances(parts, []int{cell})})
	}
	for _, line := range lines {
		v.Lines = append(v.Lines, Line{line, chances(parts, line)})
	}
	return v
}

func chances(parts []game.Part, cells []int) [2]exact.Number {
	return [2]exact.Number{chance(parts, cells, game.First), chance(parts, cells, game.Second)}
}

// chance is that of the player's mark on all the cells. Within a part the cells
// are correlated, so it sums over readings. Between parts it multiplies.
func chance(parts []game.Part, cells []int, player game.Player) exact.Number {
	product, covered := exact.Int(1), 0
	for _, part := range parts {
		own := slices.DeleteFunc(slices.Clone(cells), func(cell int) bool {
			shows := func(r game.Reading) bool { return slices.Contains(r.Marks[player], cell) }
			return !slices.ContainsFunc(part.Readings, shows)
		})
		if len(own) == 0 {
			continue
		}
		var sum exact.Number
		for _, r := range part.Readings {
			if !slices.ContainsFunc(own, func(cell int) bool { return !slices.Contains(r.Marks[player], cell) }) {
				sum = sum.Add(r.Chance)
			}
		}
		product = product.Mul(sum)
		covered += len(own)
	}
	if covered < len(cells) {
		return exact.Number{}
	}
	return product
}
