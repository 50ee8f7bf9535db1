package plan

import (
	"math"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Later moves of a position cost less than earlier ones, as they get a fuller memo,
// and at most decisions a better bound too. So the first x of its moves take x to
// one of these powers of its nodes. They are fitted, and only shape what is shown.
const boundedCurve, exactCurve = 0.4, 0.72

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

// Waiting returns how many tasks are known and not yet issued.
func (p *Plan) Waiting() int { return p.waiting }

// Progress estimates the share of all nodes that have been searched, from how far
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

func (p *Plan) share(n *node) float64 {
	switch {
	case n.fork == nil && n.task == nil:
		return 0
	case n.fork == nil:
		return standingShare(n.task.standing, n.size)
	case !p.needsEveryChild(n):
		var done float64
		for _, c := range n.children {
			done += p.childShare(n, c)
		}
		return math.Pow(done/float64(len(n.children)), boundedCurve)
	}
	var done, all float64
	for _, c := range n.children {
		done, all = done+c.size*p.childShare(n, c), all+c.size
	}
	return math.Pow(done/all, exactCurve)
}

func standingShare(s game.Standing, size float64) (share float64) {
	if len(s.Line) == 0 {
		// With only the nodes to go by, it never seems finished, however long it runs.
		return float64(s.Nodes) / (float64(s.Nodes) + size/2)
	}
	for _, step := range slices.Backward(s.Line) {
		share = math.Pow(min(1, (float64(max(step.Tried, 0))+share)/float64(max(step.Moves, 1))), boundedCurve)
	}
	return share
}
