package tuned

import (
	"math"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
)

// history rates each move by how often it reached its target, for each number of empty squares.
type history [rules.SquareCount + 1][rules.Kinds][rules.SquareCount][rules.SquareCount]int32

// topRate is what a move that always works comes to be rated.
const topRate = 1 << 13

// rank puts a measurement that is sure to win first, and most others last, since they
// leave the largest searches.
func (t *thread) rank(s *rules.State, moves []rules.Move, ranks *[rules.MaxMoves]int32) {
	rates := &t.history[s.Empty().Count()]
	for i, m := range moves {
		ranks[i] = rates[m.Kind][m.A][m.B]
		if m.Kind != rules.Measure {
			continue
		}
		branches, sum := t.rules.PieceAt(s, m.A).Branches, value(0)
		for _, branch := range branches {
			sum += t.solver.ends[s.Measured.With(branch).Verdict()]
		}
		if mean := sum.seenBy(s.Turn) / value(len(branches)); mean == won {
			ranks[i] = math.MaxInt32
		} else {
			ranks[i] += int32(mean/(won/topRate)) - 2*topRate
		}
	}
}

// reward raises the last of the moves, and lowers those that were tried before it.
func (h *history) reward(empty int, tried []rules.Move) {
	for i, m := range tried {
		rate, towards := &h[empty][m.Kind][m.A][m.B], int32(-topRate)
		if i == len(tried)-1 {
			towards = topRate
		}
		*rate += (towards - *rate) >> 5
	}
}

// bringForward swaps the move of the highest rank into the first place.
func bringForward(moves []rules.Move, ranks []int32) {
	best := 0
	for i := range moves {
		if ranks[i] > ranks[best] {
			best = i
		}
	}
	moves[0], moves[best], ranks[0], ranks[best] = moves[best], moves[0], ranks[best], ranks[0]
}
