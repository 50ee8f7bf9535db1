package tuned

import (
	"math"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// The last two moves of a round of Level 1 or 2, which are most of its nodes.
// In half the worlds after an entangling move nothing swapped, and those are the
// worlds after the classical move to the same square. So they are summed once.

// lastMove is a position with one open square, or the part of its worlds in
// which the move before swapped.
type lastMove struct {
	worlds *worlds
	mover  game.Player
	open   rules.Square
	// tallies holds the sums for the known targets. The open square's is that of
	// the classical move, and a target's that of the worlds in which it swaps.
	known   rules.Squares
	tallies [rules.MaxSquares]tally
}

func (l *lastMove) reset(w *worlds, mover game.Player, open rules.Square) {
	l.worlds, l.mover, l.open, l.known = w, mover, open, 0
}

func (t *thread) sumLast(f *frame, l *lastMove, target rules.Square) tally {
	by := shift{always: coinIndex(l.mover, l.open)}
	if target != l.open {
		by = l.worlds.swap(l.mover, target, l.open)
	}
	by.always += l.worlds.shared.index + t.coinTurn(l.mover^1)
	return t.total(f, l.worlds.list, by)
}

// bestLast returns the tally of the mover's best last move, or of one that is
// enough, and its tosses. swapped is nil unless the move before entangled.
func (t *thread) bestLast(
	f *frame, plain, swapped *lastMove, targets rules.Squares, enough rank,
) (best tally, tosses int) {
	if tosses = plain.worlds.tosses() + 1; swapped != nil {
		tosses++
	}
	order, bestRank := t.rankings[plain.mover&1], rank(math.MinInt64)
	var classical tally
	for target := plain.open; ; target, targets = targets.First(), targets&(targets-1) {
		t.Nodes++
		if !plain.known.Has(target) {
			plain.tallies[target%rules.MaxSquares] = t.sumLast(f, plain, target)
			plain.known |= target.Set()
		}
		sum := plain.tallies[target%rules.MaxSquares]
		if swapped != nil {
			sum += t.sumLast(f, swapped, target)
		}
		if target == plain.open {
			classical = sum
		}
		if r := order.mean(classical+sum, tosses); r > bestRank {
			best, bestRank = classical+sum, r
		}
		if targets == 0 || bestRank >= enough {
			return best, tosses
		}
	}
}

// finishCoins returns the value of a position with at most one open square.
func (t *thread) finishCoins(f *frame, mine value) entry {
	w, order := &f.worlds, t.rankings[f.turn&1]
	if f.open == 0 {
		sum := t.total(f, w.list, shift{always: w.shared.index + t.coinTurn(f.turn)})
		return entry{value: order.mean(sum, w.tosses()).value()}
	}
	f.lasts[0].reset(w, f.turn, f.open.First())
	v := order.mean(t.bestLast(f, &f.lasts[0], nil, f.targets[(f.turn^1)&1], rankOf(mine))).value()
	if t.less(v, mine) {
		return entry{value: v}
	}
	return entry{value: v, proof: moverFloor}
}

// lastTwoCoins is tryMoves for two open squares. Under the objective win it
// takes only the cuts that need no second look.
func (t *thread) lastTwoCoins(f *frame, mine, theirs value, first move) entry {
	turn, w := f.turn&1, &f.worlds
	squares := [2]rules.Square{f.open.First(), (f.open & (f.open - 1)).First()}
	order, enough, best := t.rankings[turn], rankOf(mine), rank(math.MinInt64)
	limit := rankOf(f.round.victory[turn^1])
	if t.zeroSum {
		// A reply that stops at the limit shows only the most that a move is worth.
		// That must fall short of mine, even if the two goals overlap.
		limit = max(rankOf(theirs), 1-enough)
	}
	for i, s := range squares {
		f.lastWorlds[i].playClassical(w, s, turn)
		f.lasts[i].reset(&f.lastWorlds[i], turn^1, squares[1-i])
	}
	moves, bestMove := t.generate(f, first), noMove
	for i := range moves {
		t.Nodes++
		m := pick(moves[i:])
		plain := &f.lasts[0]
		if m.b() != squares[0] {
			plain = &f.lasts[1]
		}
		var r rank
		switch {
		case m.touch() == rules.Entangled:
			f.lastWorlds[2].followSwap(w, m.a(), m.b(), turn)
			f.lasts[2].reset(&f.lastWorlds[2], turn^1, plain.open)
			r = order.mean(t.bestLast(f, plain, &f.lasts[2], f.targets[turn], limit))
		case m.a() == m.b():
			r = order.mean(t.bestLast(f, plain, nil, f.targets[turn]|t.placed[turn][m.a()][m.a()].targets, limit))
		default:
			base := w.shared.index + t.coinTurn(turn^1)
			sum := t.total(f, w.list, shift{always: base + coinIndex(turn, m.a())}) +
				t.total(f, w.list, shift{always: base + coinIndex(turn, m.b())})
			r = order.mean(sum, w.tosses()+1)
		}
		// A reply that stopped at the limit counts as the move's value: it cannot
		// beat the best so far, unless all that is claimed is a floor for theirs.
		if r > best {
			best, bestMove, limit = r, m, min(limit, rankOf(t.refutation(r.value(), f.round.one)))
		}
		if best >= enough {
			t.learn(f, m, moves)
			return entry{best.value(), moverFloor, m}
		}
	}
	if t.zeroSum && -best >= rankOf(theirs) {
		return entry{best.value(), waiterFloor, bestMove}
	}
	return entry{best.value(), exactly, bestMove}
}
