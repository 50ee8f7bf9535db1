package reference

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
)

// grain is the denominator to which the chance of an outcome is rounded. Sums of
// such chances are exact in floating point, and a chance that is not near one is an error.
const grain = 1 << 12

// value has X's wins minus losses, and X's wins. X wants them high, in that order, and O low.
type value struct{ lead, win float64 }

var victories = [...]value{Blank: {}, X: {1, 1}, O: {-1, 0}}

func (v value) less(w value) bool { return v.lead < w.lead || v.lead == w.lead && v.win < w.win }

func (v value) plus(chance float64, w value) value {
	return value{v.lead + chance*w.lead, v.win + chance*w.win}
}

func lower(v, w value) value {
	if w.less(v) {
		return w
	}
	return v
}

func higher(v, w value) value {
	if v.less(w) {
		return w
	}
	return v
}

func (v value) exact() game.Value {
	const scale = 1 << 53
	win := exact.Ratio(int64(v.win*scale), scale)
	return game.Value{Win: win, Loss: win.Sub(exact.Ratio(int64(v.lead*scale), scale))}
}

// span is what is known of a value.
type span struct{ low, high value }

var anyValue = span{victories[O], victories[X]}

// spanOf returns the values that a result allows, unless floating point cannot hold them.
func spanOf(r game.Result) (_ span, ok bool) {
	v := value{r.Value.Win.Sub(r.Value.Loss).Float(), r.Value.Win.Float()}
	allowed := span{v, v}
	if r.Floor && r.For == game.First {
		allowed.high = anyValue.high
	} else if r.Floor {
		allowed.low = anyValue.low
	}
	return allowed, v.exact().Equal(r.Value)
}

func (known span) and(more span) span {
	return span{higher(known.low, more.low), lower(known.high, more.high)}
}

// settles reports whether the value is known to reach the target, or known not to.
func (known span) settles(target value) bool {
	return !known.low.less(target) || known.high.less(target)
}

// target returns the value nearest to a guess that is not yet settled.
func (known span) target(guess value) value {
	const hair = 0x1p-40
	return lower(higher(guess, value{known.low.lead, known.low.win + hair}), known.high)
}

// Solver is a crosscheck.Solver: expectimax with alpha-beta and a null window, which passes through chance.
// Every span that it finds is true. The targets only say when to stop.
type Solver struct {
	rules Rules
	memo  *crosscheck.Memo[string, span]
	nodes atomic.Uint64
}

// NewSolver returns a solver whose memo takes about so many bytes at most.
func NewSolver(rules Rules, memory int64) *Solver {
	memo := crosscheck.NewMemo(memory, func(key string, _ span) int64 { return 128 + 2*int64(len(key)) })
	return &Solver{rules: rules, memo: memo}
}

// Nodes counts the states visited so far.
func (s *Solver) Nodes() uint64 { return s.nodes.Load() }

// Close does nothing, as the memo is on the heap.
func (*Solver) Close() {}

// Solve narrows the value down, at the claim first.
func (s *Solver) Solve(ctx context.Context, moves []string, claim *game.Result) (game.Result, error) {
	ends, err := s.rules.Replay(moves)
	if err != nil {
		return game.Result{}, err
	}
	t := search{Solver: s, ctx: ctx}
	known, guess := anyValue, value{}
	var claimed span
	isFloor := false
	if claim != nil {
		claimed, isFloor = spanOf(*claim)
		isFloor = isFloor && claim.Floor
		guess = claimed.low
		if claim.Floor && claim.For == game.Second {
			guess = span{claimed.high, anyValue.high}.target(claimed.high)
		}
	}
	for known.low != known.high && t.err == nil {
		if isFloor && !known.low.less(claimed.low) && !claimed.high.less(known.high) {
			return *claim, nil
		}
		known = known.and(t.mean(ends, known.target(guess)))
	}
	return game.Result{Value: known.low.exact()}, t.err
}

// Learn keeps the results of positions at which a player chooses.
func (s *Solver) Learn(moves []string, found game.Result) error {
	ends, err := s.rules.Replay(moves)
	if known, ok := spanOf(found); ok && len(ends) == 1 {
		s.remember(ends[0].key(), known)
	}
	return err
}

func (s *Solver) recall(key string) span {
	if known, found := s.memo.Get(key); found {
		return known
	}
	return anyValue
}

func (s *Solver) remember(key string, found span) span {
	known := s.recall(key).and(found)
	s.memo.Put(key, known)
	return known
}

// search is one call of Solve. Once it has an error, its answers mean nothing and are not remembered.
type search struct {
	*Solver
	ctx context.Context
	err error
	// timesBest only orders the moves. It is indexed by their count, the mover and the move.
	timesBest [64][3][9][10]int
}

// mean returns a span that settles the target, for the outcomes of a move. It asks each outcome
// in turn for its share of what the sum still lacks.
func (t *search) mean(ends []Outcome, target value) span {
	if len(ends) == 1 {
		return t.choose(&ends[0].State, target)
	}
	each := make([]span, len(ends))
	for i := range ends {
		chance := math.Round(ends[i].Chance*grain) / grain
		if math.Abs(chance-ends[i].Chance) > 1e-12 {
			t.err = fmt.Errorf("the reference solver met a chance of %v, which it cannot add exactly", ends[i].Chance)
		}
		ends[i].Chance, each[i] = chance, anyValue
		if winner, over := ends[i].Result(); over {
			each[i] = span{victories[winner], victories[winner]}
		}
	}
	for i := 0; ; i = (i + 1) % len(ends) {
		var sum span
		for j, known := range each {
			sum = span{sum.low.plus(ends[j].Chance, known.low), sum.high.plus(ends[j].Chance, known.high)}
		}
		if sum.settles(target) || t.err != nil {
			return sum
		}
		if known := each[i]; known.low != known.high {
			share := (target.lead - sum.low.lead) / (sum.high.lead - sum.low.lead)
			if sum.high.lead == sum.low.lead {
				share = (target.win - sum.low.win) / (sum.high.win - sum.low.win)
			}
			guess := known.low.plus(share, known.high.plus(-1, known.low))
			each[i] = known.and(t.choose(&ends[i].State, known.target(guess)))
		}
	}
}

// choose is mean for a state.
func (t *search) choose(state *State, target value) span {
	t.nodes.Add(1)
	if winner, over := state.Result(); over || t.err != nil {
		return span{victories[winner], victories[winner]}
	}
	key := state.key()
	if known := t.recall(key); known.settles(target) {
		return known
	}
	moves := t.rules.Moves(state)
	timesBest := func(m Move) *int {
		if m.Measure {
			m.B = 9
		}
		return &t.timesBest[len(moves)][state.Mover][m.A][m.B]
	}
	slices.SortStableFunc(moves, func(m, n Move) int { return *timesBest(n) - *timesBest(m) })
	// X needs one move that reaches the target, and O one that does not.
	better, defeat := higher, victories[O]
	if state.Mover == O {
		better, defeat = lower, victories[X]
	}
	best := span{defeat, defeat}
	for _, m := range moves {
		after := t.mean(t.rules.Play(state, m), target)
		if reached := !after.low.less(target); reached == (state.Mover == X) {
			*timesBest(m)++
			best = span{better(after.low, victories[O]), better(after.high, victories[X])}
			break
		}
		best = span{better(best.low, after.low), better(best.high, after.high)}
	}
	t.err = cmp.Or(t.err, t.ctx.Err())
	if t.err != nil {
		return best
	}
	return t.remember(key, best)
}
