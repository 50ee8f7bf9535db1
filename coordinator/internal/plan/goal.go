package plan

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// goals are what a split Decision asks of its children. A goal of the plan has at
// most one bound for each player, in Enough or in Above.
type goals struct {
	// full is what must be known of each child for the node to meet its own goal.
	full game.Goal
	// scout asks only whether the child beats the best so far, which is far cheaper
	// than asking by how much. It is full if that would be no easier.
	scout game.Goal
}

// question is all that a node's goals for its children depend on.
type question struct {
	goal    game.Goal
	best    *node
	hopeful bool
}

// childGoals decides the bounds of a split node's tasks, and goals.of which of them each gets.
//
// The opponent's bound from higher up is passed down only while n's best child
// meets it too. Once some child is known to fall short of it, n's value depends
// on which child the mover prefers. Children that were left at that bound must
// then be exact or refuted, and become tasks again. The documentation of
// pkg/internal/search has a worked example.
func (t *table) childGoals(n *node, goal game.Goal) goals {
	if t.needsEveryChild(n) {
		return goals{}
	}
	g, mover := t.game, n.position().Mover()
	// While some child may yet be enough for the mover, the others can stay set aside.
	hopeful := n.best != nil && boundOf(goal, mover) != nil &&
		slices.ContainsFunc(n.open, func(c *node) bool { return !c.meets(g, goal) })
	// Goals are compared by their pointers, so the same question gets the same ones.
	asked := question{goal, n.best, hopeful}
	if asked == n.asked {
		return n.passed
	}
	opponent, full := mover.Other(), goal
	if n.best != nil && (!hopeful && !n.best.satisfies(g, opponent, goal) || !enoughFor(g, opponent, n.refutation, goal)) {
		full.Enough[opponent], full.Above[opponent] = n.refutation, nil
	}
	scout := full
	if limit := full.Enough[opponent]; limit != nil {
		if most := g.Refutation(opponent, *limit); easier(g, mover, &most, goal) {
			scout.Enough[mover], scout.Above[mover] = nil, &most
		}
	}
	n.asked, n.passed = asked, goals{full, scout}
	return n.passed
}

// of returns the goal for one child. The eldest is not scouted, as it is likely to be the best.
func (gs goals) of(g game.Game, c *node, eldest bool) game.Goal {
	if eldest || gs.scout != gs.full && c.meets(g, gs.scout) {
		return gs.full
	}
	return gs.scout
}

// enoughFor reports whether a floor for p, which may be nil, meets the goal.
func enoughFor(g game.Game, p game.Player, floor *game.Value, goal game.Goal) bool {
	return floor != nil && (goal.Enough[p] != nil && g.Compare(p, *floor, *goal.Enough[p]) >= 0 ||
		goal.Above[p] != nil && g.Compare(p, *floor, *goal.Above[p]) > 0)
}

// easier reports whether it is easier for p to get more than v than to meet the goal.
func easier(g game.Game, p game.Player, v *game.Value, goal game.Goal) bool {
	bound := boundOf(goal, p)
	return bound == nil || g.Compare(p, *v, *bound) < 0
}

func boundOf(goal game.Goal, p game.Player) *game.Value {
	if goal.Enough[p] != nil {
		return goal.Enough[p]
	}
	return goal.Above[p]
}

func sameGoal(a, b game.Goal) bool {
	same := func(v, w *game.Value) bool { return v == w || v != nil && w != nil && v.Equal(*w) }
	return same(a.Enough[0], b.Enough[0]) && same(a.Enough[1], b.Enough[1]) &&
		same(a.Above[0], b.Above[0]) && same(a.Above[1], b.Above[1])
}
