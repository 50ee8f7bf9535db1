package search

import (
	"math"

	"github.com/tiqtaq/tiqtaq/pkg/internal/tiqtaqtoe/rules"
)

// maxMoves is reached with 8 targets, both touches and 8 open squares.
const maxMoves = 8*9/2 + 2*8*8 + 8

// rankedMove has a move in its low bits and its promise above them.
type rankedMove int64

func (r rankedMove) move() move { return move(r & (moveCodes - 1)) }

// history remembers which moves have done well, by mover and open squares.
type history struct {
	byCount [2][rules.MaxSquares + 1][moveCodes]int32
}

// generate lists f's moves with their promise; first goes first.
func (t *thread) generate(f *frame, first move) []rankedMove {
	scores := &t.history.byCount[f.turn&1][f.open.Count()]
	moves := f.moves[:0]
	add := func(m move) {
		score := scores[m%moveCodes]
		if m == first {
			score = math.MaxInt32
		}
		moves = append(moves, rankedMove(score)<<moveBits|rankedMove(m))
	}
	targets := f.targets[(f.turn^1)&1]
	for rest := f.open; rest != 0; rest &= rest - 1 {
		open := rest.First()
		for others := rest; others != 0; others &= others - 1 {
			add(newMove(rules.Untouched, open, others.First()))
		}
		for others := targets; others != 0; others &= others - 1 {
			add(newMove(rules.Entangled, others.First(), open))
			if !t.binary {
				add(newMove(rules.Cancelled, others.First(), open))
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
	scores := &t.history.byCount[f.turn&1][f.open.Count()]
	for _, r := range tried {
		score := &scores[r.move()]
		if r.move() == best {
			*score += (1<<20 - *score) >> 5
			return
		}
		*score -= *score >> 5
	}
}
