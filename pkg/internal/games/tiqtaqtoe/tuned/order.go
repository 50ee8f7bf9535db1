package tuned

import (
	"math"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// maxMoves covers n open squares and 16 − n targets with both touches, at most at n = 11.
const maxMoves = 11*12/2 + 2*11*5

// rankedMove has a move in its low bits and its promise above them.
type rankedMove int64

// knownBonus outranks any promise.
const knownBonus rankedMove = 1 << (moveBits + 32)

func (r rankedMove) move() move { return move(r & (moveCodes - 1)) }

// history scores moves by how often they were best lately, from −fullScore to
// fullScore, in three contexts. The hashed ones overlap, which only blurs them.
// Ordering by each square's chance to complete a line takes more nodes.
type history struct {
	byCount        [2][rules.MaxSquares + 1]scores
	byOpen, byLast [1<<historyBits + moveCodes]int32
}

type scores = [moveCodes]int32

const (
	historyBits = 17
	fullScore   = 1 << 20
)

// sharedOpen is the fewest open squares at which a machine's threads have one history, so that they choose
// the same moves and meet in the memo. With fewer, moves are learnt so often that threads would contend.
const sharedOpen = deepOpen

func (t *thread) historyOf(f *frame) *history {
	switch {
	case f.round.later:
		return t.laterHistory
	case f.open.Count() >= sharedOpen:
		return t.sharedHistory
	default:
		return &t.history
	}
}

// at returns the mover's scores for f's number of open squares, for its set of
// open squares, and for replies to its last move.
func (h *history) at(f *frame) (byCount, byOpen, byLast *scores) {
	hash := func(context uint32) uint32 { return (context<<1 | uint32(f.turn)) * 0x9e3779b1 >> (32 - historyBits) }
	return &h.byCount[f.turn&1][f.open.Count()],
		(*scores)(h.byOpen[hash(uint32(f.open)):]),
		(*scores)(h.byLast[hash(uint32(f.last)):])
}

// Of the moves that are enough, the one with the smallest tree should go first.
// A touch gives the opponent no new target. A superposition does, but covers two
// squares, and if they are the last it is a leaf. A classical move saves nothing.
const (
	classicalBias = -3 * fullScore
	splitBias     = -fullScore
	lastSplitBias = 2 * fullScore
)

// generate lists f's moves with their promise; first goes first.
func (t *thread) generate(f *frame, first move) []rankedMove {
	byCount, byOpen, byLast := t.historyOf(f).at(f)
	moves := f.moves[:0]
	add := func(m move, bias int32) {
		m %= moveCodes
		promise := 3*byCount[m] + byOpen[m] + byLast[m] + bias
		if m == first {
			promise = math.MaxInt32
		}
		moves = append(moves, rankedMove(promise)<<moveBits|rankedMove(m))
	}
	targets, split := f.targets[(f.turn^1)&1], int32(splitBias)
	if f.open.Count() == 2 {
		split = lastSplitBias
	}
	for rest := f.open; rest != 0; rest &= rest - 1 {
		open := rest.First()
		add(newMove(rules.Untouched, open, open), classicalBias)
		for others := rest & (rest - 1); others != 0; others &= others - 1 {
			add(newMove(rules.Untouched, open, others.First()), split)
		}
		for others := targets; others != 0; others &= others - 1 {
			add(newMove(rules.Entangled, others.First(), open), 0)
			if !t.coinsOnly {
				add(newMove(rules.Cancelled, others.First(), open), 0)
			}
		}
	}
	return moves
}

// pick brings the most promising move to the front.
func pick(moves []rankedMove) move {
	best, at := moves[0], 0
	for i, r := range moves {
		if r > best {
			best, at = r, i
		}
	}
	moves[at], moves[0] = moves[0], best
	return best.move()
}

// learn credits the best move, and blames those tried before it.
func (t *thread) learn(f *frame, best move, tried []rankedMove) {
	byCount, byOpen, byLast := t.historyOf(f).at(f)
	for _, r := range tried {
		m, aim := r.move(), int32(-fullScore)
		if m == best {
			aim = fullScore
		}
		byCount[m] += (aim - byCount[m]) >> 3
		byOpen[m] += (aim - byOpen[m]) >> 3
		byLast[m] += (aim - byLast[m]) >> 3
		if m == best {
			return
		}
	}
}
