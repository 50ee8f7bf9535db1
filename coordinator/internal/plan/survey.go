package plan

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// These figures steer the work, and never give a value.
const (
	// The chance that a child ends its parent's search is one of these two, over the
	// square of its rank. The first is for the player who is expected to refute a
	// scouted move, and the second for a player whose moves are expected to fail.
	refutingChance, otherChance = 0.85, 0.3
	// staleWorth is the worth of a search whose bound an elder sibling is about to improve.
	staleWorth = 0.3
)

// candidate is a position that waits to become a task.
type candidate struct {
	node *node
	goal game.Goal
	// need is the chance that its search turns out to be of use.
	need float64
}

// offer is the candidates among the children of one node, in the order of search.
type offer []candidate

// survey walks the tree, if anything has changed, to find the work that waits.
// It cancels the tasks that are no longer wanted.
func (p *Plan) survey() {
	for p.stale && p.err == nil && p.root.fork != nil {
		p.gather(p.root)
		p.surveys++
		p.stale, p.offers, p.resumed, p.waiting = false, p.offers[:0], p.resumed[:0], 0
		if p.visitChildren(p.root, game.Goal{}, 1); p.stale {
			continue
		}
		for _, t := range slices.Clone(p.issued) {
			if t.wanted != p.surveys {
				// If the position is wanted with another bound, its worker goes on with that.
				if p.cancel(t); t.running {
					t.node.resumeOn, t.node.resumeAge = t.worker, p.now-t.started
				}
			}
		}
	}
	for _, c := range p.resumed {
		if w := c.node.resumeOn; w != nil && w.hasRoom(maxAhead) && c.node.task == nil {
			p.issue(c, w).started -= c.node.resumeAge
		}
		c.node.resumeOn = nil
	}
	p.resumed = p.resumed[:0]
}

func (p *Plan) visitChildren(n *node, goal game.Goal, need float64) {
	gs := p.childGoals(n, goal)
	answered := len(n.children) - len(n.open)
	for _, c := range n.open {
		if c.seen != c.version {
			p.stale = true // Another path to the position has just learnt more of it.
			return
		}
		if c.meets(p.game, gs.full) {
			c.fork = nil
			answered++
		}
	}
	waiting := n.waiting[:0]
	rank, chance := answered, n.position().Kind() == game.Chance
	for _, c := range n.open {
		if c.meets(p.game, gs.full) {
			continue
		}
		wanted := candidate{c, gs.of(p.game, c, rank == 0), need}
		if chance {
			wanted.goal = p.outcomeGoal(n, c, goal)
		}
		if p.visit(wanted) {
			waiting = append(waiting, wanted)
		}
		rank++
		need *= p.stillNeeded(n, gs, wanted.goal, rank)
	}
	if n.waiting = waiting; len(waiting) > 0 {
		p.offers = append(p.offers, waiting)
	}
}

// stillNeeded is what one child of n, searched for that goal, leaves of the need for its younger siblings.
func (p *Plan) stillNeeded(n *node, gs goals, goal game.Goal, rank int) float64 {
	if p.needsEveryChild(n) {
		return 1
	}
	mover := n.position().Mover()
	switch {
	case boundOf(gs.full, mover.Other()) == nil || gs.scout != gs.full && goal == gs.full:
		return staleWorth
	case gs.full.Above[mover.Other()] != nil:
		return 1 - refutingChance/float64(rank*rank)
	default:
		return 1 - otherChance/float64(rank*rank)
	}
}

// visit surveys a node that does not yet meet its goal, and reports whether it waits.
func (p *Plan) visit(c candidate) (waits bool) {
	switch n := c.node; {
	case n.fork != nil:
		p.visitChildren(n, c.goal, c.need)
	case n.split && !n.whole:
		p.split(n)
	case n.task != nil:
		if t := n.task; sameGoal(t.Goal, c.goal) {
			if t.wanted != p.surveys || c.need > t.need {
				t.wanted, t.need = p.surveys, c.need
			}
		}
	default:
		if p.waiting++; n.resumeOn != nil {
			p.resumed = append(p.resumed, c)
		}
		return true
	}
	return false
}
