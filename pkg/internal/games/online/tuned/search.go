package tuned

import (
	"math/bits"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
)

// thread is one search. All its values are those of the player whose turn is next.
type thread struct {
	*search.Thread
	solver *Solver
	rules  *rules.Rules
	// lead is the best move so far of the state with the key root, or nil.
	lead    *rules.Move
	root    uint64
	history history
	room    [rules.MaxOutcomes]rules.Marks
}

// narrow closes in on a value until it is exact, at most alpha, or at least beta.
// Each question is put at the bound that the last one proved.
func (t *thread) narrow(s *rules.State, alpha, beta value) bounds {
	known, target := unknown, value(0)
	if beta <= won {
		target = beta
	} else if alpha >= -won {
		target = alpha + 1
	}
	for known.low < known.high && known.low < beta && known.high > alpha {
		target = max(target, known.low+1, min(alpha+1, beta))
		target = known.add(target, t.test(s, target))
	}
	return known
}

func (t *thread) exact(s *rules.State) value { return t.narrow(s, -won-1, won+1).low }

// test asks whether the value reaches a target. If so it returns a lower bound that
// does, and otherwise an upper bound that does not.
func (t *thread) test(s *rules.State, target value) value {
	t.Visit()
	switch {
	case s.Due == 0:
		if verdict := s.Measured.Verdict(); verdict != rules.PlayOn {
			return t.solver.ends[verdict].seenBy(s.Turn)
		}
		return t.decide(s, target)
	case s.Empty() == 0:
		return t.fullBoard(s)
	default:
		return t.testChance(s, target)
	}
}

// try is test for one of the mover's moves.
func (t *thread) try(s *rules.State, m rules.Move, target value) value {
	next := *s
	t.rules.Apply(&next, m)
	return -t.test(&next, 1-target)
}

// tryOutcome is test for one outcome of a chance.
func (t *thread) tryOutcome(s *rules.State, outcome rules.Marks, target value) value {
	next := *s
	t.rules.Reveal(&next, outcome)
	return t.test(&next, target)
}

// decide is test at a decision.
func (t *thread) decide(s *rules.State, target value) value {
	var room [rules.MaxMoves]rules.Move
	best, empty := -won, s.Empty().Count()
	if empty == 1 { // Filling the board costs less than a look into the memo.
		for _, m := range t.rules.AppendPlacings(room[:0], s) {
			if best = max(best, t.try(s, m, target)); best >= target {
				return best
			}
		}
		if !t.rules.Manual || s.Live == 0 {
			return best
		}
	}
	key, since := t.rules.Key(s), t.Nodes
	known := t.recall(key, t.colour(s), empty)
	if known.low >= target {
		return known.low
	} else if known.high < target {
		return known.high
	}
	moves := room[:0]
	if empty > 1 {
		moves = t.rules.AppendPlacings(moves, s)
	}
	moves = t.rules.AppendMeasurings(moves, s)
	var ranks [rules.MaxMoves]int32
	t.rank(s, moves, &ranks)
	for i := range moves {
		bringForward(moves[i:], ranks[i:])
		if best = max(best, t.try(s, moves[i], target)); best >= target {
			t.history.reward(empty, moves[:i+1])
			if key == t.root {
				t.lead = new(moves[i])
			}
			break
		}
	}
	known.add(target, best)
	t.learn(key, t.colour(s), known, t.Nodes-since)
	return best
}

// testChance, as Star1 does, keeps bounds on the sum of the outcomes'
// values, and stops once they settle the question. It asks each outcome in turn for its
// share of what the sum still lacks, since that costs far less than its exact value.
func (t *thread) testChance(s *rules.State, target value) value {
	var room [rules.MaxOutcomes]rules.Marks
	outcomes := t.rules.Outcomes(&room, s, s.Due)
	if len(outcomes) == 1 {
		return t.tryOutcome(s, outcomes[0], target)
	}
	var each [rules.MaxOutcomes]bounds
	var sum bounds
	for i, outcome := range outcomes {
		each[i] = unknown
		if verdict := s.Measured.With(outcome).Verdict(); verdict != rules.PlayOn {
			v := t.solver.ends[verdict].seenBy(s.Turn)
			each[i] = bounds{v, v}
		}
		sum = bounds{sum.low + each[i].low, sum.high + each[i].high}
	}
	halvings := bits.TrailingZeros(uint(len(outcomes)))
	target <<= halvings
	for i := 0; sum.low < target && target <= sum.high; i = (i + 1) & (len(outcomes) - 1) {
		if was := each[i]; was.low < was.high {
			share := was.low + 1 + value((int64(was.high-was.low)*int64(target-sum.low)-1)/int64(sum.high-sum.low))
			each[i].add(share, t.tryOutcome(s, outcomes[i], share))
			sum = bounds{sum.low + each[i].low - was.low, sum.high + each[i].high - was.high}
		}
	}
	if sum.low >= target {
		return sum.low >> halvings
	}
	return sum.high >> halvings
}
