package reference

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
)

// These keep a hopeless search from exhausting memory, and the open moves within a word.
const maxWorlds, maxOpen, maxTurns = 1 << 16, 64, 1 << 10

// unlimited stands for the turns that are left when there is no horizon.
const unlimited = math.MaxInt16

// knowledge says, for each player, within how many turns they force a win, and within how many they do not.
// 0 says nothing.
type knowledge [2]struct{ winsIn, failsIn int16 }

// prover is a crosscheck.Prover.
type prover[S any, M ~uint16] struct {
	Rules[S, M]
	memo  *crosscheck.Memo[string, knowledge]
	nodes atomic.Uint64
}

// New returns a solver whose memo takes about so many bytes at most.
func New[S any, M ~uint16](rules Rules[S, M], memory int64) crosscheck.Solver {
	memo := crosscheck.NewMemo(memory, func(key string, _ knowledge) int64 { return 96 + 2*int64(len(key)) })
	return crosscheck.Scored{
		Prover: &prover[S, M]{Rules: rules, memo: memo}, All: crosscheck.Span{Low: -1, High: 1}, StepsPerPoint: 1,
	}
}

func (r *prover[S, M]) Nodes() uint64 { return r.nodes.Load() }

func (r *prover[S, M]) turnsLeft(p position[S, M]) int {
	if r.LastTurn == 0 {
		return unlimited
	}
	return r.LastTurn - p.turns
}

// AtLeast asks whether player 0 forces a win, for the score 1, or whether player 1 does not, for 0.
func (r *prover[S, M]) AtLeast(ctx context.Context, moves []string, score int) (bool, error) {
	p, err := r.replay(moves)
	if err != nil {
		return false, err
	}
	s := search[S, M]{prover: r, ctx: ctx, attacker: 1 - score, timesBest: map[M]int{}}
	// Short wins are looked for first, as a deep search may pass one by at great cost.
	left, wins := r.turnsLeft(p), false
	for turns := 0; turns < left && left != unlimited && !wins; turns++ {
		wins = s.forces(p, turns)
	}
	wins = wins || s.forces(p, left)
	return wins == (s.attacker == 0), s.err
}

func (r *prover[S, M]) Know(moves []string, score crosscheck.Span) error {
	p, err := r.replay(moves)
	if err != nil {
		return err
	}
	key, left := r.key(p), r.turnsLeft(p)
	if score.Low == 1 || score.High < 1 {
		r.remember(key, 0, left, score.Low == 1)
	}
	if score.High == -1 || score.Low > -1 {
		r.remember(key, 1, left, score.High == -1)
	}
	return nil
}

func (r *prover[S, M]) remember(key string, attacker, left int, wins bool) {
	known, _ := r.memo.Get(key)
	if wins {
		known[attacker].winsIn = int16(left)
	} else {
		known[attacker].failsIn = int16(left)
	}
	r.memo.Put(key, known)
}

// search is one question. Once it has an error, its answers mean nothing and are not remembered.
type search[S any, M ~uint16] struct {
	*prover[S, M]
	ctx      context.Context
	err      error
	attacker int
	visited  int
	// timesBest only orders the options.
	timesBest map[M]int
}

// known answers for a position that is over or in the memo.
func (s *search[S, M]) known(p position[S, M], left int) (wins, known bool) {
	if score, over := p.result(); over || left == 0 {
		return over && score == 1-2*s.attacker, true
	}
	all, _ := s.memo.Get(s.key(p))
	k := all[s.attacker]
	wins = k.winsIn != 0 && int(k.winsIn) <= left
	return wins, wins || int(k.failsIn) >= left
}

// forces reports whether the attacker forces a win within so many turns.
func (s *search[S, M]) forces(p position[S, M], left int) bool {
	if wins, known := s.known(p, left); known {
		return wins
	}
	s.nodes.Add(1)
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	if len(p.worlds) > maxWorlds || len(p.open) == maxOpen || p.turns > maxTurns {
		const limits = "the reference solver met a position with over %d worlds, %d open moves or %d turns"
		s.err = fmt.Errorf(limits, maxWorlds, maxOpen-1, maxTurns)
	}
	if s.err != nil {
		return false
	}
	before := s.visited
	wins := s.moverPrevails(p, left) == (p.mover() == s.attacker)
	// What took hardly any search would only crowd the memo.
	if s.err == nil && s.visited > before {
		s.remember(s.key(p), s.attacker, left, wins)
	}
	return wins
}

// moverPrevails tries the mover's turns. A collapse leaves less to play for, so the defender tries those first.
func (s *search[S, M]) moverPrevails(p position[S, M], left int) bool {
	attacks := p.mover() == s.attacker
	if left != unlimited {
		left--
	}
	prevails := func(next position[S, M]) bool { return s.forces(next, left) == attacks || s.err != nil }
	collapses := s.collapses(p)
	// Many quantum moves are answered by the same collapse, which the memo then knows.
	if slices.ContainsFunc(collapses, func(next position[S, M]) bool {
		wins, known := s.known(next, left)
		return known && wins == attacks
	}) {
		return true
	}
	s.visited++
	if !attacks && slices.ContainsFunc(collapses, prevails) {
		return true
	}
	options := s.options(p)
	if len(options) == 0 && len(collapses) == 0 {
		return !attacks // A player with no turn draws.
	}
	if len(options) == 1 && prevails(p.move(options[0])) {
		return true
	}
	s.order(options, p, left)
	for i, a := range options {
		for _, b := range options[:i] {
			if prevails(p.move(a, b)) {
				s.timesBest[a.move]++
				s.timesBest[b.move]++
				return true
			}
		}
	}
	return attacks && slices.ContainsFunc(collapses, prevails)
}
