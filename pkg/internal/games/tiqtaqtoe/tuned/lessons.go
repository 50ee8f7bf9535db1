package tuned

import (
	"encoding/binary"
	"slices"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// Searches that choose the same moves meet the same positions, and so gain more
// from each other's entries. A costly search therefore passes on a lesson: its best
// move, with what the history needs to know of the position.

// The bits of a lesson, from the lowest: the open squares, the targets, the last move, the best one and the turn.
const (
	lessonTargetsShift = rules.MaxSquares
	lessonLastShift    = lessonTargetsShift + rules.MaxSquares
	lessonBestShift    = lessonLastShift + moveBits
	lessonTurnShift    = lessonBestShift + moveBits
	// lessonBytes is the length of its key in a Store, where it has no value.
	lessonBytes = 7
)

// lessonNodes is the least search that gives a lesson.
const lessonNodes = 2048

// lessons are the latest that have come. Some are missed if no thread studies for long.
type lessons struct {
	// studied counts those that the shared history has seen.
	count, studied atomic.Uint64
	ring           [1 << 10]atomic.Uint64
}

func (l *lessons) add(key []byte) {
	var word [8]byte
	copy(word[:], key)
	l.ring[(l.count.Add(1)-1)%uint64(len(l.ring))].Store(binary.LittleEndian.Uint64(word[:]))
}

// teach passes on the best move of a search, and studies what others have passed on.
func (t *thread) teach(f *frame, best move, nodes uint64) {
	lesson := uint64(f.open) | uint64(f.targets[(f.turn^1)&1])<<lessonTargetsShift |
		uint64(f.last)<<lessonLastShift | uint64(best)<<lessonBestShift | uint64(f.turn)<<lessonTurnShift
	t.Spill(binary.LittleEndian.AppendUint64(t.bytes[:0], lesson)[:lessonBytes], nil, nodes)
	count, size := t.lessons.count.Load(), uint64(len(t.lessons.ring))
	f.child().round = f.round
	for next := max(t.lessons.studied.Swap(count)+size, count) - size; next < count; next++ {
		t.study(f.child(), t.lessons.ring[next%size].Load())
	}
}

// study learns as if the moves that this thread prefers had been tried, and had failed.
func (t *thread) study(scratch *frame, lesson uint64) {
	scratch.open = rules.Squares(lesson) & t.rules.All
	scratch.last = move(lesson >> lessonLastShift % moveCodes)
	scratch.turn = game.Player(lesson >> lessonTurnShift & 1)
	scratch.targets[scratch.turn^1] = rules.Squares(lesson>>lessonTargetsShift) & t.rules.All &^ scratch.open
	best, moves := move(lesson>>lessonBestShift%moveCodes), t.generate(scratch, noMove)
	if at := slices.IndexFunc(moves, func(r rankedMove) bool { return r.move() == best }); at >= 0 {
		taught := moves[at]
		t.learn(scratch, best, append(slices.DeleteFunc(moves, func(r rankedMove) bool { return r <= taught }), taught))
	}
}
