package tuned

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// maxWalked bounds the results that walk keeps, and one of its steps takes as long as walkWork nodes.
const maxWalked, walkWork = 1 << 14, 1 << 12

// walked holds, by key, what walk has proved so far.
type walked map[string]game.Result

// walk takes one step with numbers of any size. It serves where the fixed-size
// ones could overflow, and for the chance that follows a choice of mode.
func (t *thread) walk(p *rules.Position, goal game.Goal, known walked) game.Result {
	t.Visit()
	t.Work(walkWork)
	key := p.Key()
	r, ok := known[key]
	if ok && (!r.Floor || t.meets(r.For, r.Value, goal)) {
		return r
	}
	moves, _ := p.Moves() // TiqTaqToe has no limit to pass.
	if r = (game.Result{}); p.Kind() == game.Decision {
		r = t.walkChoices(p.Mover(), moves, goal, known)
	} else {
		for _, m := range moves {
			r.Value = r.Value.AddWeighted(m.Chance, t.solve(m.Next.(*rules.Position), game.Goal{}, known).Value)
		}
	}
	if len(known) >= maxWalked {
		clear(known)
	}
	known[key] = r
	return r
}

// walkChoices takes the cuts that are sound under every objective: a move is dropped
// once it is refuted, and the search stops once the mover has enough.
func (t *thread) walkChoices(mover game.Player, moves []game.Move, goal game.Goal, known walked) (best game.Result) {
	var refuting game.Goal
	for i, m := range slices.Backward(moves) { // The last have the smallest trees.
		r := t.solve(m.Next.(*rules.Position), refuting, known)
		if r.Floor || i < len(moves)-1 && t.rules.Compare(mover, r.Value, best.Value) <= 0 {
			continue
		}
		if best.Value = r.Value; i > 0 && t.meets(mover, r.Value, goal) {
			return game.Result{Value: r.Value, Floor: true, For: mover}
		}
		refutation := t.rules.Refutation(mover, r.Value)
		refuting.Enough[mover.Other()] = &refutation
	}
	return best
}

func (t *thread) meets(p game.Player, floor game.Value, goal game.Goal) bool {
	return goal.Enough[p] != nil && t.rules.Compare(p, floor, *goal.Enough[p]) >= 0 ||
		goal.Above[p] != nil && t.rules.Compare(p, floor, *goal.Above[p]) > 0
}
