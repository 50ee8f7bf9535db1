package tuned

import (
	"math"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// droppedTable holds what dropped returned, with a minus sign if that is only a lower bound.
const droppedTable = 1

// dropped returns the least points that a player who makes only best moves expects to
// drop against a random one. Once that is known to reach the limit, it returns a lower bound that does.
func (t *thread) dropped(s *rules.State, player game.Player, limit float64) float64 {
	t.Visit()
	if s.Due != 0 {
		return t.droppedByChance(s, player, limit)
	}
	if verdict := s.Measured.Verdict(); verdict != rules.PlayOn {
		return t.droppedBy(verdict, player)
	}
	// Keys leave their top bit free.
	key, since := t.rules.Key(s)|uint64(s.Turn^player)<<63, t.Nodes
	var data [1]uint64
	if t.Tables[droppedTable].Get(key, data[:]) {
		if known := math.Float64frombits(data[0]); !math.Signbit(known) || -known >= limit {
			return math.Abs(known)
		}
	}
	var dropped float64
	if s.Turn == player {
		dropped = t.droppedByChoice(s, limit)
	} else {
		dropped = t.droppedAtRandom(s, limit)
	}
	data[0] = math.Float64bits(dropped)
	if dropped >= limit {
		data[0] = math.Float64bits(-dropped)
	}
	t.Put(droppedTable, key, memo.Cost(t.Nodes-since), data[:])
	return dropped
}

func (t *thread) droppedBy(verdict rules.Verdict, player game.Player) float64 {
	return float64(won-t.solver.ends[verdict].seenBy(player)) / float64(2*won)
}

func (t *thread) droppedAfter(s *rules.State, m rules.Move, player game.Player, limit float64) float64 {
	next := *s
	t.rules.Apply(&next, m)
	return t.dropped(&next, player, limit)
}

func (t *thread) droppedByChoice(s *rules.State, limit float64) float64 {
	if t.test(s, won) == won {
		return 0
	}
	var room [rules.MaxMoves]rules.Move
	v, least := t.exact(s), 1.0
	for _, m := range t.rules.AppendMeasurings(t.rules.AppendPlacings(room[:0], s), s) {
		if t.try(s, m, v) >= v {
			least = min(least, t.droppedAfter(s, m, s.Turn, min(least, limit)))
		}
	}
	return least
}

func (t *thread) droppedAtRandom(s *rules.State, limit float64) float64 {
	var room [rules.MaxMoves]rules.Move
	moves := t.rules.AppendPlacings(room[:0], s)
	mean := partialMean{count: float64(len(moves)), limit: limit}
	if t.rules.Manual {
		mean.count += float64(s.Live.Count())
	}
	for _, m := range t.rules.AppendMeasurings(moves, s) {
		ways := 1.0
		if m.Kind == rules.Measure {
			ways = float64(t.rules.PieceAt(s, m.A).Squares.Count())
		}
		if room := mean.room(ways); !mean.add(ways, t.droppedAfter(s, m, s.Turn.Other(), room), room) {
			break
		}
	}
	return mean.result()
}

func (t *thread) droppedByChance(s *rules.State, player game.Player, limit float64) float64 {
	var room [rules.MaxOutcomes]rules.Marks
	var next rules.State
	outcomes := t.rules.Outcomes(&room, s, s.Due)
	mean := partialMean{count: float64(len(outcomes)), limit: limit}
	for _, outcome := range outcomes {
		var dropped float64
		room := mean.room(1)
		if verdict := s.Measured.With(outcome).Verdict(); verdict != rules.PlayOn {
			dropped = t.droppedBy(verdict, player)
		} else {
			next = *s
			t.rules.Reveal(&next, outcome)
			dropped = t.dropped(&next, player, room)
		}
		if !mean.add(1, dropped, room) {
			break
		}
	}
	return mean.result()
}

// partialMean is a mean of terms that are not negative, which is given up once it reaches a limit.
type partialMean struct {
	count, limit, sum float64
	reached           bool
}

// room is the size at which a term that counts so many times brings the mean to its limit.
func (m *partialMean) room(times float64) float64 { return (m.limit*m.count - m.sum) / times }

// add takes a term with its room, and reports whether to go on.
func (m *partialMean) add(times, term, room float64) bool {
	m.sum, m.reached = m.sum+times*term, term >= room
	return !m.reached
}

// result never lets rounding make a mean that was given up look whole.
func (m *partialMean) result() float64 {
	if m.reached {
		return max(m.sum/m.count, m.limit)
	}
	return m.sum / m.count
}
