package tuned

import (
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// proof says what a search has shown about the value that it returns.
type proof uint8

const (
	exactly     proof = iota // It is the position's value.
	moverFloor               // The mover gets at least that.
	waiterFloor              // The other player gets at least that, in their own order.
)

// deepOpen is the fewest open squares at which it pays to look up all moves
// before searching any, to scout, and to set moves aside under the objective win.
const deepOpen = 4

// search returns f's value as its mover sees it, or stops early at a floor of at
// least mine for the mover, or of at least theirs for the other player, who has
// their own view of it. f's worlds are yet to follow from parent's, if it has one.
func (t *thread) search(parent, f *frame, mine, theirs value) (value, proof) {
	t.Visit()
	open := f.open.Count()
	if open < t.memoOpen {
		e := t.expand(parent, f, mine, theirs, noMove)
		return e.value, e.proof
	}
	key, view := f.key()
	first := noMove
	if e, ok := t.recall(f.round.private, key, open); ok {
		if e.proof == exactly ||
			e.proof == moverFloor && !t.less(e.value, mine) ||
			e.proof == waiterFloor && !t.less(t.flip(e.value), theirs) {
			return e.value, e.proof
		}
		first = e.best.through(&t.inverses[view])
	}
	before := t.Nodes
	e := t.expand(parent, f, mine, theirs, first)
	nodes := t.Nodes - before
	if nodes >= lessonNodes && !f.round.later && open >= deepOpen && e.proof != waiterFloor && t.Spills(memo.Cost(nodes)) {
		t.teach(f, e.best, nodes)
	}
	e.proof = t.tightened(f, e.value, e.proof)
	e.best = e.best.through(&t.rules.Symmetries[view])
	t.remember(f.round.private, key, e, nodes, f.last == noMove)
	return e.value, e.proof
}

// tightened makes a floor exact if it is a certain win, as nothing is better.
func (t *thread) tightened(f *frame, v value, p proof) proof {
	victory, turn := &f.round.victory, f.turn&1
	if p == moverFloor && !t.less(v, victory[turn]) || p == waiterFloor && !t.less(t.flip(v), victory[turn^1]) {
		return exactly
	}
	return p
}

// expand is search without the memo, by the quickest way for f's open squares.
func (t *thread) expand(parent, f *frame, mine, theirs value, first move) entry {
	open := f.open.Count()
	if t.coinsOnly && parent != nil {
		f.worlds.follow(&parent.worlds, f.last, parent.turn)
	}
	if winning := t.winningSquares(f, f.turn); winning != 0 {
		return entry{f.round.victory[f.turn&1], exactly, newMove(rules.Untouched, winning.First(), winning.First())}
	}
	switch {
	// lastTwoCoins would not see a reply that wins at once.
	case t.coinsOnly && open == 2 && t.winningSquares(f, f.turn^1) == 0:
		return t.lastTwoCoins(f, mine, theirs, first)
	case t.coinsOnly && open < 2:
		return t.finishCoins(f, mine)
	case open < 2 && f.round.glances:
		return t.finishAtAGlance(f, mine, theirs)
	case open < 2:
		return t.finish(f, mine)
	}
	moves := t.generate(f, first)
	if open >= deepOpen {
		if e, ok := t.peek(f, moves, mine); ok {
			return e
		}
	}
	return t.tryMoves(f, moves, mine, theirs)
}

// prefetch works out the keys after the moves, and starts to load their buckets.
func (t *thread) prefetch(f *frame, moves []rankedMove) {
	child := f.child()
	for i, r := range moves {
		if t.play(f, child, r.move()); child.open.Count() >= t.memoOpen {
			f.keys[i], _ = child.key()
			t.prefetchKey(f.round.private, f.keys[i].Head)
		} else {
			f.keys[i] = rules.Code{} // The empty board's, which follows no move.
		}
	}
}

// peek looks in the memo for a move that is enough, and promotes the other
// moves whose worth to the mover is known.
func (t *thread) peek(f *frame, moves []rankedMove, mine value) (entry, bool) {
	t.prefetch(f, moves)
	for i, r := range moves {
		if f.keys[i] == (rules.Code{}) {
			continue
		}
		if e, ok := t.recall(f.round.private, f.keys[i], 0); ok && e.proof != moverFloor {
			if v := t.flip(e.value); !t.less(v, mine) {
				return entry{v, moverFloor, r.move()}, true
			}
			moves[i] += knownBonus
		}
	}
	return entry{}, false
}

// tryMoves is alpha-beta when the objective is zero-sum. Package search has a
// worked example for the other case.
//
// Under the objective win, a move that gives the opponent theirs is only set
// aside: it may still be the mover's best, since the rest can be draws. If
// every move gives the opponent that much, it does not matter which is best. If
// not, the moves set aside are searched again until each is exact or refuted.
func (t *thread) tryMoves(f *frame, moves []rankedMove, mine, theirs value) entry {
	var best, refuting, leastFloor value // The last two as the opponent sees them.
	bestMove, leastMove, limit, deep := noMove, noMove, theirs, f.open.Count() >= deepOpen
	if !t.zeroSum && !deep {
		limit = f.round.victory[(f.turn^1)&1]
	}
	for pending, began := moves, t.Nodes; ; {
		aside := f.aside[:0]
		for i := range pending {
			m := pick(pending[i:])
			if i == 1 && !deep && !f.round.later { // The first move was not enough, so the rest are likely to be needed.
				t.prefetch(f, pending[i:])
			}
			if deep {
				f.trial = trial{moves, m, len(moves) - len(pending) + i, began, t.Nodes}
			}
			v, p := t.tryMove(f, m, limit, mine, deep && (bestMove != noMove || len(aside) > 0))
			f.trial.moves = nil
			if p == moverFloor {
				if bestMove == noMove || t.less(v, refuting) {
					if aside = append(aside, pending[i]); len(aside) == 1 || t.less(v, leastFloor) {
						leastFloor, leastMove = v, m
					}
				}
				continue
			}
			if v = t.flip(v); !t.less(v, mine) {
				t.learn(f, m, moves)
				return entry{v, moverFloor, m}
			}
			if bestMove == noMove || t.less(best, v) {
				best, bestMove, refuting = v, m, t.refutation(v, f.round.one)
				limit = t.lesser(limit, refuting)
			}
		}
		switch {
		case bestMove == noMove:
			return entry{t.flip(leastFloor), waiterFloor, leastMove}
		case len(aside) == 0 || !t.less(leastFloor, refuting):
			t.learn(f, bestMove, moves)
			return entry{best, exactly, bestMove}
		case !t.less(t.flip(best), theirs):
			return entry{t.flip(t.lesser(t.flip(best), leastFloor)), waiterFloor, bestMove}
		}
		limit, pending = refuting, aside
	}
}

// tryMove searches after one move, where the opponent is the mover. A scout
// first asks only whether they reach their limit, which they usually do.
func (t *thread) tryMove(f *frame, m move, limit, mine value, scout bool) (value, proof) {
	child := f.child()
	t.play(f, child, m)
	if scout {
		if beyond := t.beyond(limit, f.round.one); t.less(beyond, mine) {
			if v, p := t.search(f, child, limit, beyond); p != waiterFloor || !t.less(t.flip(v), mine) {
				return v, p
			}
		}
	}
	return t.search(f, child, limit, mine)
}
