package plan

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// A survey finds the work that waits. It goes only where something has changed: down the paths
// that class.touch has marked, and below any node whose goal or chanceOfUse is no longer the same.

// These figures steer the work, and never give a value.
const (
	// The chance that a move refutes a scouted one, and so ends that search, is this over the square of its rank.
	refutingChance = 0.85
	// staleWorth is the worth of a search whose bound an elder sibling is about to improve.
	staleWorth = 0.3
)

// candidate is a position that waits to become a task.
type candidate struct {
	node        *node
	goal        game.Goal
	chanceOfUse float64
}

// survey brings the offers up to date, and cancels the tasks that are no longer wanted.
func (p *Plan) survey() {
	for p.err == nil && p.root.fork != nil && p.root.unsurveyed {
		p.gather(p.root)
		p.visitChildren(candidate{p.root, game.Goal{}, 1})
	}
	for _, n := range p.resumed {
		w := n.resumeOn
		n.resumeOn = nil
		if w == nil || !w.hasRoom(maxAhead) || n.task != nil || n.parent.fork == nil {
			continue
		}
		if i := slices.IndexFunc(n.parent.waiting, func(c candidate) bool { return c.node == n }); i >= 0 {
			p.issue(n.parent.waiting[i], w).started -= n.resumeAge
		}
	}
	p.resumed = p.resumed[:0]
}

// gather derives the split nodes that have changed, from the leaves up.
func (p *Plan) gather(n *node) {
	for n.fork != nil && n.underived {
		n.underived = false
		for _, c := range n.open {
			p.gather(c)
		}
		known := n.exact != nil
		p.derive(n)
		if !known && n.exact != nil {
			p.record(Aggregated, n.class, game.Result{Value: *n.exact})
			if n.best != nil {
				p.timesBest[moveOf{n.position().Mover(), n.best.move.Name}]++
			}
		}
		for _, c := range n.children {
			if (c.fork != nil || c.task != nil) && !slices.Contains(n.open, c) {
				p.release(c)
			}
		}
	}
}

// release says that nothing more is wanted of a node.
func (p *Plan) release(n *node) {
	p.withdraw(n)
	if n.fork == nil {
		return
	}
	for _, c := range n.children {
		p.release(c)
		c.nodes = slices.DeleteFunc(c.nodes, func(other *node) bool { return other == c })
	}
	n.waiting = nil
	n.fork = nil
}

// withdraw cancels the task that was issued for n. If the position is
// wanted with another bound, or by another path, its worker goes on with that.
func (p *Plan) withdraw(n *node) {
	t := n.task
	if t == nil || t.node != n {
		return
	}
	p.cancel(t)
	if t.running {
		n.resumeOn, n.resumeAge = t.worker, p.now-t.started
	}
}

func (p *Plan) visitChildren(at candidate) {
	n := at.node
	if !n.unsurveyed && n.surveyed == at || n.underived {
		return // If it is underived, another path to a child has just learnt more, and the survey starts again.
	}
	n.unsurveyed, n.surveyed = false, at
	p.surveyed += len(n.open)
	gs := p.childGoals(n, at.goal)
	rank := len(n.children) - len(n.open)
	for _, c := range n.open {
		if c.meets(p.game, gs.full) {
			p.release(c)
			rank++
		}
	}
	waiting, chance := n.waiting[:0], at.chanceOfUse
	for _, c := range n.open {
		if c.meets(p.game, gs.full) {
			continue
		}
		wanted := candidate{c, gs.of(p.game, c, rank == 0), chance}
		if n.position().Kind() == game.Chance {
			wanted.goal = p.outcomeGoal(n, c, at.goal)
		}
		if p.visit(wanted) {
			waiting = append(waiting, wanted)
		}
		rank++
		chance *= p.stillNeeded(n, gs, wanted.goal, rank)
	}
	n.waiting = waiting
	if len(waiting) > 0 && !n.offered {
		n.offered, p.offers = true, append(p.offers, n.fork)
	}
}

// stillNeeded is what one child of n, searched for that goal, leaves of the chance that
// its younger siblings are of use.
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
		return 1
	}
}

// visit surveys a node that does not yet meet its goal, and reports whether it waits.
func (p *Plan) visit(c candidate) (waits bool) {
	n, t := c.node, c.node.task
	if n.fork == nil && n.split && !n.whole {
		p.split(n)
	}
	switch {
	case n.fork != nil:
		p.withdraw(n)
		p.visitChildren(c)
	case t == nil:
		if n.resumeOn != nil {
			p.resumed = append(p.resumed, n)
		}
		return true
	case !sameGoal(t.Goal, c.goal):
		p.withdraw(n)
	case t.node == n || c.chanceOfUse > t.chanceOfUse:
		t.chanceOfUse = c.chanceOfUse
	}
	return false
}
