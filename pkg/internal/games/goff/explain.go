package goff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Explain lists, for each set of entangled moves, the ways in which it can collapse.
func (p *position) Explain() game.Explanation {
	e := game.Explanation{
		Note: "|X1:5⟩ is X's first move on square 5. " +
			"The terms have no amplitudes and the squares no odds, because players choose each collapse.",
	}
	var classical []string
	for square, number := range p.numbers {
		if number != 0 {
			classical = append(classical, placed(int(number)-1, uint8(square)))
		}
	}
	if len(classical) > 0 {
		e.Parts = append(e.Parts, game.Part{Name: "Classical", State: ket(classical)})
	}
	edges := p.edges()
	for _, moves := range p.entanglements() {
		var names []string
		for _, move := range moves {
			names = append(names, strings.ToLower(markName(move+1)))
		}
		name := strings.Join(names, ", ") + " are entangled"
		if len(moves) == 1 {
			name = names[0] + " is in superposition"
		}
		e.Parts = append(e.Parts, game.Part{
			Name: name, State: "(" + strings.Join(collapses(edges, moves, 0, nil), " + ") + ")",
		})
	}
	if len(e.Parts) == 0 {
		e.Parts = []game.Part{{Name: "The empty board", State: "|0⟩"}}
	}
	return e
}

// entanglements groups the moves that are not yet classical by the squares that they share.
func (p *position) entanglements() (groups [][]int) {
	var trees []uint16
	for move, e := range p.edges() {
		if p.numbers[e.a] != 0 {
			continue
		}
		at := slices.Index(trees, p.state.tree[e.a])
		if at < 0 {
			at = len(trees)
			trees = append(trees, p.state.tree[e.a])
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], move)
	}
	return groups
}

// collapses lists the ways to give each of the moves one of its squares that is not taken.
func collapses(edges []edge, moves []int, taken uint16, marks []string) (kets []string) {
	if len(moves) == 0 {
		return []string{ket(marks)}
	}
	for _, square := range [...]uint8{edges[moves[0]].a, edges[moves[0]].b} {
		if taken>>square&1 == 0 {
			kets = append(kets, collapses(edges, moves[1:], taken|1<<square, append(marks, placed(moves[0], square)))...)
		}
	}
	return kets
}

func placed(move int, square uint8) string {
	return fmt.Sprintf("%s:%s", markName(move+1), squareName(square))
}

func ket(marks []string) string { return "|" + strings.Join(marks, ",") + "⟩" }
