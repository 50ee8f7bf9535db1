package reference

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// grain is the denominator to which the chance of an outcome is rounded. Sums of
// such chances are exact in floating point, and a chance that is not near one is an error.
const grain = 1 << 12

// value has X's chances to win and to lose.
type value struct{ win, loss float64 }

// betterFor reports whether the mover likes v more than w. X wants the highest wins
// minus losses and then the most wins, and O the reverse.
func (v value) betterFor(mover Content, w value) bool {
	if mover == O {
		v, w = w, v
	}
	return v.win-v.loss > w.win-w.loss || v.win-v.loss == w.win-w.loss && v.win > w.win
}

func (v value) plus(chance float64, w value) value {
	return value{v.win + chance*w.win, v.loss + chance*w.loss}
}

var victories = [...]value{Blank: {}, X: {win: 1}, O: {loss: 1}}

// Solver is a plain expectimax with one cut: it drops a move once a reply shows it to be no
// better than an earlier one. It keeps its memo between calls, and is safe for concurrent use.
type Solver struct {
	rules Rules
	memo  memo
}

// NewSolver returns a solver whose memo takes about so many bytes at most.
func NewSolver(rules Rules, memory int64) *Solver {
	s := &Solver{rules: rules}
	s.memo.room = int(memory/entryBytes/2) / len(s.memo.shards)
	return s
}

// Replay returns the states that moves, given by their canonical names, can end in.
// There is one, unless the last move's outcome is not named.
func (r Rules) Replay(moves []string) ([]Outcome, error) {
	ends := []Outcome{{1, Start()}}
	for _, name := range moves {
		if strings.HasPrefix(name, "@") {
			at := slices.IndexFunc(ends, func(o Outcome) bool { return o.Token() == name })
			if at < 0 {
				return nil, fmt.Errorf("the reference solver has no outcome %q", name)
			}
			ends = []Outcome{{1, ends[at].State}}
			continue
		}
		legal := r.Moves(&ends[0].State)
		at := slices.IndexFunc(legal, func(m Move) bool { return m.String() == name })
		if _, over := ends[0].Result(); at < 0 || over || len(ends) > 1 {
			return nil, fmt.Errorf("the reference solver has no move %q", name)
		}
		ends = r.Play(&ends[0].State, legal[at])
	}
	return ends, nil
}

// Listed gives the moves that may follow some moves, each with its chance or 0.
func (r Rules) Listed(moves []string) (map[string]exact.Number, error) {
	ends, err := r.Replay(moves)
	if err != nil {
		return nil, err
	}
	listed := map[string]exact.Number{}
	if len(ends) > 1 {
		for _, o := range ends {
			listed[o.Token()] = exact.Ratio(int64(math.Round(o.Chance*grain)), grain)
		}
	} else if _, over := ends[0].Result(); !over {
		for _, m := range r.Moves(&ends[0].State) {
			listed[m.String()] = exact.Number{}
		}
	}
	return listed, nil
}

// Value solves the position after the moves, given by their canonical names.
func (s *Solver) Value(ctx context.Context, moves []string) (game.Value, error) {
	ends, err := s.rules.Replay(moves)
	if err != nil {
		return game.Value{}, err
	}
	v, err := s.mean(ctx, ends, nil)
	const scale = 1 << 53
	return game.Value{Win: exact.Ratio(int64(v.win*scale), scale), Loss: exact.Ratio(int64(v.loss*scale), scale)}, err
}

// mean returns the value of a move's outcomes. If its maker has secured another value,
// it may return any that is no better, once the move is known to be no better either.
func (s *Solver) mean(ctx context.Context, ends []Outcome, secured *value) (sum value, err error) {
	maker, left := X+O-ends[0].Mover, 1.0
	for i := range ends {
		chance := math.Round(ends[i].Chance*grain) / grain
		if math.Abs(chance-ends[i].Chance) > 1e-12 {
			return sum, fmt.Errorf("the reference solver met a chance of %v, which it cannot add exactly", ends[i].Chance)
		}
		left -= chance
		// hopeless reports whether this outcome's value rules the move out, even if all the rest win.
		hopeless := func(v value) bool {
			return secured != nil && !sum.plus(chance, v).plus(left, victories[maker]).betterFor(maker, *secured)
		}
		v, err := s.choose(ctx, &ends[i].State, hopeless)
		if err != nil || hopeless(v) {
			return victories[ends[i].Mover], err
		}
		sum = sum.plus(chance, v)
	}
	return sum, nil
}

// choose returns a state's value, or else one that the mover can get and that is enough.
func (s *Solver) choose(ctx context.Context, state *State, enough func(value) bool) (value, error) {
	if winner, over := state.Result(); over {
		return victories[winner], nil
	}
	key := state.key()
	e, known := s.memo.get(key)
	if !known {
		e.value = victories[X+O-state.Mover]
	} else if e.whole || enough(e.value) {
		return e.value, nil
	}
	e.whole = true
	for _, m := range s.rules.Moves(state) {
		if e.value == victories[state.Mover] {
			break
		} else if enough(e.value) {
			e.whole = false
			break
		}
		v, err := s.mean(ctx, s.rules.Play(state, m), &e.value)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return v, err
		}
		if v.betterFor(state.Mover, e.value) {
			e.value = v
		}
	}
	s.memo.put(key, e)
	return e.value, nil
}
