package tuned

import (
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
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

// shift changes a world's index: by always, and by ifPresent too in a world
// where the piece on target is present.
type shift struct {
	always, ifPresent int32
	target            uint32
}

func (s shift) apply(w world) int32 {
	return w.index + s.always + s.ifPresent&-int32(w.present>>(s.target&31)&1)
}

// swap puts mover's piece on a target, and whatever was there on an open square.
func (w *worlds) swap(mover game.Player, target, open rules.Square) shift {
	always, ifPresent := coinIndex(mover, target), coinIndex(mover^1, open)-coinIndex(mover^1, target)
	if rules.Squares(w.shared.present).Has(target) {
		return shift{always: always + ifPresent}
	}
	return shift{always, ifPresent, uint32(target)}
}

func (w *worlds) playClassical(from *worlds, s rules.Square, mover game.Player) {
	w.list, w.shared = from.list, world{from.shared.index + coinIndex(mover, s), from.shared.present | uint32(s.Set())}
}

// follow makes w the worlds after a move.
func (w *worlds) follow(from *worlds, m move, mover game.Player) {
	a, b := m.a(), m.b()
	if a == b {
		w.playClassical(from, a, mover)
		return
	}
	onA, onB := coinIndex(mover, a), coinIndex(mover, b)
	w.shared, w.list = from.shared, w.room(2*len(from.list))
	first, second := w.list, w.list[len(from.list):]
	if m.touch() == rules.Untouched {
		shiftWorlds(first, from.list, shift{always: onA}, a.Set())
		shiftWorlds(second, from.list, shift{always: onB}, b.Set())
		return
	}
	shiftWorlds(first, from.list, shift{always: onB}, 0)
	shiftWorlds(second, from.list, from.swap(mover, a, b), 0)
}

// followSwap makes w the half of the worlds after an entangling move in which
// the squares swapped.
func (w *worlds) followSwap(from *worlds, target, open rules.Square, mover game.Player) {
	swapped := from.swap(mover, target, open)
	w.shared, w.list = from.shared, from.list
	if swapped.ifPresent == 0 {
		w.shared.index += swapped.always
		return
	}
	w.list = w.room(len(from.list))
	shiftWorlds(w.list, from.list, swapped, 0)
}
