package plan

import (
	"fmt"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Recheck derives every Aggregated fact again from the others, and fails if
// one does not follow from them.
func Recheck(p game.Problem, facts []Fact) error {
	t := newTable(p.Game, true)
	for _, f := range facts {
		if f.Source != Aggregated {
			t.restore(f)
		}
	}
	derived := map[*class]bool{}
	var descend func(*node) error
	descend = func(n *node) error {
		if derived[n.class] || !n.split && n.parent != nil || n.position().Kind() == game.End {
			return nil
		}
		derived[n.class] = true
		if _, err := t.expand(n); err != nil {
			return err
		}
		for _, c := range n.children {
			if err := descend(c); err != nil {
				return err
			}
		}
		t.derive(n)
		n.fork = nil
		return t.err
	}
	if err := descend(t.newNode(nil, game.Move{Next: p.Root})); err != nil {
		return err
	}
	// A compaction may have dropped the way from the root to a split position.
	for _, f := range facts {
		if f.Source != Aggregated {
			continue
		}
		position, _, err := game.Replay(p.Root, f.Moves)
		if err != nil {
			return fmt.Errorf("there is a value %s, which cannot be reached: %v", Where(f.Moves), err)
		}
		n := t.newNode(&node{depth: -1}, game.Move{Next: position})
		if n.moves = f.Moves; n.key == f.Key {
			if err := descend(n); err != nil {
				return err
			}
		}
		if n.key != f.Key || n.exact == nil {
			return fmt.Errorf("the value %s, %v, does not follow from the results of its moves", Where(f.Moves), f.Result.Value)
		}
		if t.learn(n.class, f.Result); t.err != nil {
			return t.err
		}
	}
	return t.err
}
