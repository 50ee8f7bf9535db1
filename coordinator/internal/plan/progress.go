package plan

import (
	"cmp"
	"math"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Later moves of a position cost less than earlier ones, as they get a fuller memo. So
// if all need their values, the first x of them take x to the power 1 − game.About.Overlap
// of the nodes. If only the best does, they get a better bound too, and the power is
// boundedCurve times that. A scout's moves cost alike. This is fitted, and only shapes what is shown.
const boundedCurve = 0.35

// Opening is one class of the root's moves.
type Opening struct {
	Move game.Move
	// Progress estimates the share of its work that is done.
	Progress float64
	// Value is nil until it is solved.
	Value *game.Value
	// Best says that it is the one that gives the root its value so far.
	Best bool
}

// Waiting returns how many tasks, or starts of the present layer, are known and not yet issued.
func (p *Plan) Waiting() int {
	if p.layers.pending() {
		return len(p.layers.free)
	}
	waiting := 0
	for _, f := range p.offers {
		waiting += len(f.candidates())
	}
	return waiting
}

// Progress estimates the share of the tree's nodes that have been searched, from how far
// each search has got through its moves. It lists the openings in the order of game.Classes.
func (p *Plan) Progress() (float64, []Opening) {
	if p.root.fork == nil {
		return 1, nil
	}
	openings := make([]Opening, len(p.root.children))
	for i, c := range p.root.children {
		openings[i] = Opening{c.move, p.childShare(p.root, c), c.exact, c == p.root.best}
	}
	return p.share(p.root), openings
}

func (p *Plan) childShare(n, c *node) float64 {
	if c.exact != nil || !slices.Contains(n.open, c) || !p.needsEveryChild(n) && c.meets(p.game, n.passed.full) {
		return 1
	}
	return p.share(c)
}

// curve is the power for a position that is searched for that goal.
func (p *Plan) curve(goal game.Goal) float64 {
	if scouting(goal) {
		return 1
	}
	return boundedCurve * p.exactCurve()
}

func (p *Plan) exactCurve() float64 { return 1 - min(max(p.about.Overlap, 0), 0.9) }

func scouting(goal game.Goal) bool { return goal.Above != [2]*game.Value{} }

func (p *Plan) share(n *node) float64 {
	switch {
	case n.fork == nil && n.task == nil:
		return 0
	case n.fork == nil:
		return searchedShare(n.task.searchState, n.size, p.curve(n.task.Goal))
	}
	curve := p.exactCurve()
	if !p.needsEveryChild(n) {
		curve = p.curve(n.asked.goal)
	}
	type part struct{ rank, share, size float64 }
	parts := make([]part, len(n.children))
	for i, c := range n.children {
		share := p.childShare(n, c)
		parts[i] = part{share, share, c.size}
		if share < 1 && n.passed.scout != n.passed.full && c.meets(p.game, n.passed.scout) {
			parts[i].rank = 2 // It beats the best so far, and now costs as much as an eldest.
		}
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(b.rank, a.rank) })
	var done, before float64
	for _, c := range parts {
		done += c.share * (math.Pow(before+c.size, curve) - math.Pow(before, curve))
		before += c.size
	}
	return done / math.Pow(before, curve)
}

func searchedShare(s game.SearchState, size, curve float64) float64 {
	if len(s.Line) == 0 {
		// With only the nodes to go by, it never seems finished, however long it runs.
		return float64(s.Nodes) / (float64(s.Nodes) + size)
	}
	share, weight := 0.0, 1.0
	for _, step := range s.Line {
		moves := float64(max(step.Moves, 1))
		tried := min(float64(max(step.Tried, 0)), moves-1)
		from, to := math.Pow(tried/moves, curve), math.Pow((tried+1)/moves, curve)
		share += weight * from
		weight *= to - from
		if tried > 0 {
			curve = 1 // Every move but the eldest is scouted.
		}
	}
	return share
}
