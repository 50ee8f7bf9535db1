package rules

import (
	"cmp"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Explain is as game.Explainer describes.
func (p *Position) Explain() game.Explanation {
	e := game.Explanation{
		Note: "|X₅⟩ is X's mark on square 5, and the chance of a term is the squared size of its amplitude. The phase " +
			"of each whole part is left out. The odds are those of measuring every live square now.",
	}
	add := func(name, state string, branches []Marks) {
		part := game.Part{Name: name, State: state}
		for _, b := range branches {
			part.Readings = append(part.Readings, game.Reading{
				Chance: exact.Ratio(1, int64(len(branches))), Marks: [2][]int{b[X].Indices(), b[O].Indices()},
			})
		}
		e.Parts = append(e.Parts, part)
	}
	if p.Measured.Taken() != 0 {
		add("Measured", p.Measured.ket(), []Marks{p.Measured})
	}
	for piece := range p.rules.Pieces(&p.State, p.Live) {
		add(p.pieceName(piece), p.kets(piece), piece.Branches)
	}
	if len(e.Parts) == 0 {
		add("The empty board", "|0⟩", []Marks{{}})
	}
	for _, line := range Lines {
		e.Lines = append(e.Lines, line.Indices())
	}
	return e
}

// ket writes one board, such as |X₂O₇⟩.
func (m Marks) ket() string {
	text := "|"
	for s := range m.Taken().Each() {
		text += PlayerNames[m[O]>>s&1] + string('₁'+rune(s))
	}
	return text + "⟩"
}

// kets writes a piece's state. A half swap multiplies what stays by (1+i)/2 and what
// swaps by (1−i)/2, which is −i times as much.
func (p *Position) kets(piece *Piece) string {
	if len(piece.Branches) == 1 {
		return piece.Branches[0].ket()
	}
	swaps := func(branch Marks) (count int) {
		for _, end := range piece.Ends {
			if piece.Split() && end&p.laid[piece.Owner] != 0 && end&branch[piece.Owner] == 0 {
				count++
			}
			if rival := piece.Owner.Other(); end&p.laid[rival] != end&branch[rival] {
				count++
			}
		}
		return count
	}
	sum := ""
	bySwaps := func(a, b Marks) int { return cmp.Compare(swaps(a), swaps(b)) }
	for _, branch := range slices.SortedStableFunc(slices.Values(piece.Branches), bySwaps) {
		sum += [...]string{"", " - i", " - ", " + i"}[swaps(branch)] + branch.ket()
	}
	return "(" + sum + ")/" + map[int]string{2: "√2", 4: "2", 8: "√8"}[len(piece.Branches)]
}
