package search

import (
	"math/bits"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tiqtaqtoe/rules"
)

// The leaves of Levels 1 and 2, where every chance is ½ and so every world of a
// position is as likely as any other.
//
// Each coin toss goes with a piece that stays, and a game that fills the board
// has a piece without one. So n open squares need n − 1 binary places: 15 for a
// game, and 7 after an observation, which leaves at most half the board open.
const (
	binaryOne  = 1 << 15
	startShift = 15 - 7
)

// world is one classical board that a position may turn out to be.
type world struct {
	index int32
	// present has the halves of superpositions on which the piece really is.
	present uint32
}

// worlds lists a position's worlds. What all of them share is kept apart, so
// that a classical move copies nothing.
type worlds struct {
	list   []world
	shared world
	buffer []world
}

func (w *worlds) reset(index int32) {
	w.shared, w.list = world{index: index}, w.room(1)
	w.list[0] = world{}
}

func (w *worlds) room(n int) []world {
	if len(w.buffer) < n {
		w.buffer = make([]world, n)
	}
	return w.buffer[:n]
}

// swap says how to change an index to put mover's piece on a target and move
// whatever was there to an open square: add always, and more if it is present.
func (w *worlds) swap(mover game.Player, target, open rules.Square) (always, ifPresent int32) {
	always, ifPresent = markIndex(mover, target), markIndex(mover^1, open)-markIndex(mover^1, target)
	if rules.Squares(w.shared.present).Has(target) {
		return always + ifPresent, 0
	}
	return always, ifPresent
}

// follow makes w the worlds after a move.
func (w *worlds) follow(from *worlds, m move, mover game.Player) {
	a, b := m.a(), m.b()
	onA, onB := markIndex(mover, a), markIndex(mover, b)
	w.shared = from.shared
	if a == b {
		w.list, w.shared = from.list, world{w.shared.index + onA, w.shared.present | uint32(a.Set())}
		return
	}
	w.list = w.room(2 * len(from.list))
	first, second := w.list[:len(from.list)], w.list[len(from.list):][:len(from.list)]
	if m.touch() == rules.Untouched {
		for i, old := range from.list {
			first[i] = world{old.index + onA, old.present | uint32(a.Set())}
			second[i] = world{old.index + onB, old.present | uint32(b.Set())}
		}
		return
	}
	always, ifPresent := from.swap(mover, a, b)
	for i, old := range from.list {
		first[i] = world{old.index + onB, old.present}
		second[i] = world{old.index + always + ifPresent&-int32(old.present>>a&1), old.present}
	}
}

// tally is a sum of round-start values, in units of 2⁻⁷.
type tally struct{ win, loss int64 }

func (s tally) plus(r tally) tally { return tally{s.win + r.win, s.loss + r.loss} }

// total sums the round-start values of the worlds, each moved by offset, and by
// ifPresent too where the target's piece is present.
func (t *thread) total(f *frame, list []world, offset, ifPresent int32, target rules.Square) tally {
	starts := t.binaryStarts
	var all, wins int64
	for _, w := range list {
		index := w.index + offset + ifPresent&-int32(w.present>>(target&15)&1)
		packed := starts[index]
		if packed == 0 {
			packed = t.solveBinaryStart(f, index)
		}
		all += int64(packed)
		wins += int64(packed >> 8)
	}
	return tally{wins, all - wins<<8 - int64(len(list))}
}

// solveBinaryStart fills in a round-start value: wins in the high byte, and
// losses plus 1 in the low one, so that 0 means unknown.
func (t *thread) solveBinaryStart(f *frame, index int32) uint16 {
	win, loss := t.chances(t.solveStart(f, index))
	if (win.a|loss.a)&(1<<startShift-1) != 0 {
		panic("search: a round-start value has more binary places than its table")
	}
	packed := uint16(win.a>>startShift<<8 | (loss.a>>startShift + 1))
	// Threads that race here write the same value, and 16 bits do not tear.
	t.binaryStarts[index] = packed
	return packed
}

// mean turns the tally of 2^tosses worlds into their value as a player sees it.
func (t *thread) mean(s tally, tosses int, seer game.Player) value {
	v := t.seenByX(number{a: s.win << startShift >> (tosses & 63)}, number{a: s.loss << startShift >> (tosses & 63)})
	if seer == rules.O {
		return t.flip(v)
	}
	return v
}

// finishBinary is search for at most one open square. The worlds with the last
// piece played classically are half of every entangling move's, and are summed once.
func (t *thread) finishBinary(parent, f *frame, mine value) (value, proof) {
	w, turn := &f.worlds, f.turn
	if parent != nil {
		w.follow(&parent.worlds, f.last, parent.turn)
	}
	tosses := bits.TrailingZeros(uint(len(w.list)))
	if f.open == 0 {
		return t.mean(t.total(f, w.list, w.shared.index+t.turnIndex(turn), 0, 0), tosses, turn), exactly
	}
	open, base := f.open.First(), w.shared.index+t.turnIndex(turn^1)
	classical := t.total(f, w.list, base+markIndex(turn, open), 0, 0)
	best := t.mean(classical, tosses, turn)
	t.nodes++
	for rest := f.targets[(turn^1)&1]; rest != 0; rest &= rest - 1 {
		if !t.less(best, mine) {
			return best, moverFloor
		}
		t.nodes++
		always, ifPresent := w.swap(turn, rest.First(), open)
		if v := t.mean(classical.plus(t.total(f, w.list, base+always, ifPresent, rest.First())), tosses+1, turn); t.less(best, v) {
			best = v
		}
	}
	return best, exactly
}
