package tuned

import (
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
)

// boards has the exact values of the boards that follow the measuring of a full one, by
// the mover and the board in base 3. They have at most four empty squares, and most
// leaves of the search are means of them. An entry is 0 until it is known, and then the value plus boardBias.
type boards [2][19683]atomic.Int32

const boardBias = won + 1

var baseThree = func() (numbers [rules.All + 1]uint16) {
	for set := rules.Squares(1); set <= rules.All; set++ {
		numbers[set] = 3*numbers[set>>1] + uint16(set&1)
	}
	return numbers
}()

func boardIndex(m rules.Marks) uint16 {
	return baseThree[m[rules.X]&rules.All] + 2*baseThree[m[rules.O]&rules.All]
}

// fullBoard returns the exact value of a state in which every live square is due.
func (t *thread) fullBoard(s *rules.State) value {
	table, base := &t.solver.boards[s.Turn], boardIndex(s.Measured)
	outcomes, sum := t.rules.Outcomes(&t.room, s, s.Due), value(0)
	for i := range outcomes {
		entry := &table[base+boardIndex(outcomes[i])]
		biased := value(entry.Load())
		if biased == 0 {
			biased = t.exactAfter(s, outcomes[i]) + boardBias
			entry.Store(int32(biased))
			t.rules.Outcomes(&t.room, s, s.Due) // That search has used the room.
		}
		sum += biased - boardBias
	}
	return sum / value(len(outcomes))
}

func (t *thread) exactAfter(s *rules.State, outcome rules.Marks) value {
	next := *s
	t.rules.Reveal(&next, outcome)
	return t.exact(&next)
}
