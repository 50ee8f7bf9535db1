package plan

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Bounds pass through chance as in Star1, if the game's About says Linear. The weighted
// sum of the outcomes' floors is then a floor, where an outcome that has none counts
// as a certain defeat.

// defeats are the worst values of the two players.
var defeats = [2]game.Value{{Loss: exact.Int(1)}, {Win: exact.Int(1)}}

// odds is what a split Chance knows of its outcomes together.
type odds struct {
	// least is the weighted sum of each player's floors.
	least [2]game.Value
	// bounds are the outcomes' goals, for as long as the node's own is goal.
	goal   game.Goal
	bounds map[*node]game.Goal
}

func (k *knowledge) atLeast(p game.Player) game.Value {
	if k.floor[p] == nil {
		return defeats[p]
	}
	return *k.floor[p]
}

func (t *table) deriveChance(n *node) {
	n.open = slices.DeleteFunc(n.open, func(c *node) bool { return c.exact != nil })
	n.odds = odds{}
	for _, c := range n.children {
		for p := range game.Player(2) {
			n.odds.least[p] = n.odds.least[p].AddWeighted(c.move.Chance, c.atLeast(p))
		}
	}
	if len(n.open) == 0 {
		t.learn(n.class, game.Result{Value: n.odds.least[game.First]})
	} else if t.about.Linear {
		for p, least := range n.odds.least {
			t.learn(n.class, game.Result{Value: least, Floor: true, For: game.Player(p)})
		}
	}
}

// outcomeGoal returns the goal at which one outcome would settle n, whatever the others turn out to be.
func (t *table) outcomeGoal(n, c *node, goal game.Goal) game.Goal {
	o := &n.odds
	if !t.about.Linear || goal == (game.Goal{}) {
		return game.Goal{}
	}
	if o.bounds == nil || o.goal != goal {
		o.goal, o.bounds = goal, map[*node]game.Goal{}
	}
	passed, known := o.bounds[c]
	if known {
		return passed
	}
	pass := func(p game.Player, bound *game.Value) *game.Value {
		if bound == nil || c.move.Chance.IsZero() {
			return nil
		}
		lacking := bound.AddWeighted(exact.Int(-1), o.least[p])
		needed := c.atLeast(p).AddWeighted(exact.Int(1).Div(c.move.Chance), lacking)
		if t.game.Compare(p, needed, defeats[p.Other()]) > 0 {
			return nil // Not even a certain win would do.
		}
		return &needed
	}
	for p := range game.Player(2) {
		passed.Enough[p], passed.Above[p] = pass(p, goal.Enough[p]), pass(p, goal.Above[p])
	}
	o.bounds[c] = passed
	return passed
}
