package rules

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Factor finds the decision that has exactly these distinct, equally likely branches.
// Its counters are 0. There is none if the branches are no product of pieces.
func (r *Rules) Factor(branches []Marks, measured Squares, turn game.Player) (s State, ok bool) {
	if len(branches) == 0 {
		return s, false
	}
	s.Turn = turn
	r.Reveal(&s, branches[0].Within(measured))
	var live Squares
	for _, b := range branches {
		live |= b.Taken() &^ measured
		if b.Within(measured) != s.Measured {
			return s, false
		}
	}
	count := 1
	for i := range r.pieces {
		if p := &r.pieces[i]; p.Squares&^live == 0 && p.Squares&s.Live == 0 && p.shownBy(branches) {
			r.put(&s, p)
			count *= len(p.Branches)
		}
	}
	return s, s.Live == live && count == len(branches) && s.Empty() != 0 && s.Measured.Verdict() == PlayOn
}

// shownBy reports whether the branches have on p's squares all of p's branches, and no other.
func (p *Piece) shownBy(branches []Marks) bool {
	seen := 0
	for _, b := range branches {
		at := slices.Index(p.Branches, b.Within(p.Squares))
		if at < 0 {
			return false
		}
		seen |= 1 << at
	}
	return seen == 1<<len(p.Branches)-1
}

// Like reports whether two states have the same marks, pieces and turn, whatever their counters.
func (s *State) Like(other *State) bool { return s.code[0] == other.code[0] && s.Turn == other.Turn }

// Ends returns the equally likely states that follow once what is Due has been measured.
func (r *Rules) Ends(s State) []State {
	outcomes := r.Outcomes(new([MaxOutcomes]Marks), &s, s.Due)
	ends := slices.Repeat([]State{s}, len(outcomes))
	for i, outcome := range outcomes {
		r.Reveal(&ends[i], outcome)
	}
	return ends
}
