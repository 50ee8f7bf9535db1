package search

import (
	"github.com/tiqtaq/tiqtaq/pkg/internal/tiqtaqtoe/rules"
)

// proof says what a search has shown about the value that it returns.
type proof uint8

const (
	exactly     proof = iota // It is the position's value.
	moverFloor               // The mover gets at least that.
	waiterFloor              // The other player gets at least that, in their own order.
)

// search returns f's value as its mover sees it, or stops early at a floor of at
// least mine for the mover, or of at least theirs for the other player, who has
// their own view of it. f's worlds are still those of parent, which may be nil.
func (t *thread) search(parent, f *frame, mine, theirs value) (value, proof) {
	t.countNode()
	if f.open&(f.open-1) == 0 {
		if t.binary {
			return t.finishBinary(parent, f, mine)
		}
		return t.finish(f, mine)
	}
	key, view := f.codes.least()
	key.Head += rules.TurnCode(f.turn)
	first := noMove
	if e, ok := t.recall(key, f.open.Count()); ok {
		if e.proof == exactly || e.proof == moverFloor && !t.less(e.value, mine) || e.proof == waiterFloor && !t.less(t.flip(e.value), theirs) {
			return e.value, e.proof
		}
		first = e.best.through(&t.inverses[view])
	}
	if t.binary && parent != nil {
		f.worlds.follow(&parent.worlds, f.last, parent.turn)
	}
	before := t.nodes
	v, p, best := t.tryMoves(f, t.generate(f, first), mine, theirs)
	turn := f.turn & 1
	if p == moverFloor && !t.less(v, f.round.victory[turn]) || p == waiterFloor && !t.less(t.flip(v), f.round.victory[turn^1]) {
		p = exactly // Nothing is better than a certain win.
	}
	t.remember(key, entry{v, p, best.through(&t.rules.Symmetries[view])}, t.nodes-before, f.last == noMove)
	return v, p
}

// tryMoves is alpha-beta when the objective is zero-sum.
//
// Under the objective win, a move that gives the opponent theirs is only set
// aside: it may still be the mover's best, since the rest can be draws. If
// every move gives the opponent that much, it does not matter which is best. If
// not, the moves set aside are searched again until each is exact or refuted.
func (t *thread) tryMoves(f *frame, moves []rankedMove, mine, theirs value) (value, proof, move) {
	child := f.child()
	var best, refuting, leastFloor value // The last two as the opponent sees them.
	bestMove, leastMove, limit := noMove, noMove, theirs
	for again := false; ; again = true {
		aside := 0
		for i := range moves {
			m := pick(moves[i:])
			t.play(f, child, m)
			v, p := t.search(f, child, limit, mine)
			if p == moverFloor {
				if bestMove == noMove || t.less(v, refuting) {
					if aside++; aside == 1 || t.less(v, leastFloor) {
						leastFloor, leastMove = v, m
					}
				}
				continue
			}
			if v = t.flip(v); !t.less(v, mine) {
				t.learn(f, m, moves[:i+1])
				return v, moverFloor, m
			}
			if bestMove == noMove || t.less(best, v) {
				best, bestMove, refuting = v, m, t.refutation(v, f.round.one)
				if again || t.less(refuting, limit) {
					limit = refuting
				}
			}
		}
		switch {
		case bestMove == noMove:
			return t.flip(leastFloor), waiterFloor, leastMove
		case aside == 0 || !t.less(leastFloor, refuting):
			t.learn(f, bestMove, moves)
			return best, exactly, bestMove
		case !t.less(t.flip(best), theirs):
			if t.less(t.flip(best), leastFloor) {
				return best, waiterFloor, bestMove
			}
			return t.flip(leastFloor), waiterFloor, bestMove
		}
		limit = refuting
	}
}
