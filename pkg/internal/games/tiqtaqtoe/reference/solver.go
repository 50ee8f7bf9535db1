// Package reference solves TiqTaqToe a second time, by expectimax in exact arithmetic
// with alpha-beta, a memo and a table of rounds, and derives its odds from amplitudes.
// It shares no moves, keys or evaluation with the tuned search, which it exists to check.
package reference

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	mapped "github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

const (
	smallMemory = 8 << 20
	// Finding a twin costs as much as 2^twinCost nodes or so.
	twinCost = 5
)

// Rules holds valid options, spelt as their flags are.
type Rules struct {
	Level, Rows, Cols, Line   int
	Objective, Odds, Observer string
	// The house rules, which are at their defaults if empty.
	BothLines, EarlyWin, Observed, Choose string
}

// Solver is a crosscheck.Solver.
type Solver struct {
	rules Rules
	objective
	*catalogue
	squares    square
	lines      []occupied
	symmetries []symmetry

	memo   memo
	rounds rounds
	// observed has the rough value of each board that an observation can end in, or 0. It is nil if there are no glances.
	observed []atomic.Uint32
	frees    []func()
	// idle holds a search for each thread that is free.
	idle  chan *search
	nodes atomic.Uint64
}

// New returns a solver for small positions, with one thread. It need not be closed.
func New(rules Rules) *Solver {
	s, _ := NewLarge(rules, game.SolverConfig{Memory: smallMemory}) // So little comes from the heap, which does not fail.
	return s
}

// NewLarge returns a solver that takes config.Memory.
func NewLarge(rules Rules, config game.SolverConfig) (_ *Solver, err error) {
	s := &Solver{
		rules: rules, objective: objectives[rules.Objective], catalogue: catalogues[rules.Odds](),
		squares: square(rules.Rows * rules.Cols), lines: rules.lines(), symmetries: rules.symmetries(),
		idle: make(chan *search, max(config.Threads, 1)),
	}
	left := config.Memory
	if boards := 2 * int64(powersOf3[s.squares]); s.zeroSum && 4*boards <= left*2/3 {
		s.observed = allocate[atomic.Uint32](s, boards, config, &err)
		left -= 4 * boards
	}
	s.rounds = rounds{solved: map[outline][]solvedRound{}, room: left / roundShare / roundBytes}
	left -= left/roundShare + left/longShare
	var readings int64
	if s.observed != nil && rules.Level >= 4 {
		readings = max(1, left/2/int64(cap(s.idle))/readingBytes)
		left /= 2
	}
	s.memo.buckets = allocate[bucket](s, max(1, left/bucketBytes), config, &err)
	for range cap(s.idle) {
		s.idle <- &search{Solver: s, readings: allocate[knownReading](s, readings, config, &err)}
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// allocate keeps a large solver's tables outside the heap. It does nothing after an error.
func allocate[T any](s *Solver, count int64, config game.SolverConfig, err *error) (table []T) {
	if *err != nil || count == 0 {
		return nil
	}
	if config.Memory <= smallMemory {
		return make([]T, count)
	}
	var free func()
	table, free, *err = mapped.Allocate[T](int(count))
	if *err == nil {
		s.frees = append(s.frees, free)
	}
	return table
}

// Close frees the tables.
func (s *Solver) Close() {
	for _, free := range s.frees {
		free()
	}
}

// Nodes counts the states visited so far.
func (s *Solver) Nodes() uint64 { return s.nodes.Load() }

// Solve searches within a narrow window round the claim, and without one if the claim is false.
func (s *Solver) Solve(ctx context.Context, moves []string, claim *game.Result) (game.Result, error) {
	st, err := s.replay(moves)
	if err != nil {
		return game.Result{}, err
	}
	t := <-s.idle
	t.ctx, t.stopped = ctx, false
	defer func() {
		t.report()
		s.idle <- t
	}()
	v, floor := t.value(&st, choice{}, s.window(&st, claim))
	if floor != none && claim.Floor && floor == markOf(claim.For) && !s.prefers(floor, newValue(claim.Value), v) {
		return *claim, ctx.Err()
	}
	if floor != none {
		v, _ = t.value(&st, choice{}, secured{})
	}
	return game.Result{Value: v.exact()}, ctx.Err()
}

func markOf(p game.Player) mark { return x + mark(p) }

// window returns bounds that let a search stop as soon as it has proved or refuted a claim.
func (s *Solver) window(st *state, claim *game.Result) (has secured) {
	if claim == nil {
		return has
	}
	claimed, player := newValue(claim.Value), markOf(claim.For)
	switch {
	case s.zeroSum:
		// Many values tie on the first sum, so the bounds differ from the claim in the second, unless they get long.
		has = secured{x: new(claimed.plus(&minusTiny, s.tieBreak)), o: new(claimed.plus(&tiny, s.tieBreak))}
		if rough := s.roughly(claimed); has[x].long != nil || has[o].long != nil {
			has = secured{x: new(fromRough(rough - 2)), o: new(fromRough(rough + 2))}
		}
		if claim.Floor {
			has[player.other()] = &claimed
		}
	case claim.Floor && st.chooser() == player:
		// The other player is taken to have all the wins that the floor leaves.
		left := game.Value{Win: one.Sub(claim.Value.Loss), Loss: one.Sub(claim.Value.Win)}
		has[player.other()] = new(newValue(left))
	}
	return has
}

// Learn keeps a result in the memo for good, and that of a round's start in the table of rounds too.
func (s *Solver) Learn(moves []string, found game.Result) error {
	st, err := s.replay(moves)
	if err != nil || st.phase == over || st.phase == readingOne {
		return err
	}
	e := entry{label{Key: s.key(&st), Cost: math.MaxUint8}, newValue(found.Value)}
	if found.Floor {
		e.Floor = markOf(found.For)
	}
	if s.isRound(&st) {
		e.Cost = twinCost
	}
	if known, found := s.recall(&st, e.Key); !found || known.Floor != none || !s.isRound(&st) {
		s.keep(&st, e)
	}
	return nil
}

// recall returns what is known of a state, or of its twin.
func (s *Solver) recall(st *state, k key) (entry, bool) {
	e, found := s.memo.get(k)
	if found && e.Floor == none || !s.isRound(st) {
		return e, found
	}
	if v, solved := s.rounds.get(s.roundOf(st)); solved {
		e, found = entry{label{Key: k, Cost: twinCost}, v}, true
		s.memo.put(e)
	}
	return e, found
}

func (s *Solver) keep(st *state, e entry) {
	s.memo.put(e)
	if e.Floor == none && s.isRound(st) {
		s.rounds.put(s.roundOf(st), e.value)
	}
}

func (s *Solver) observedBy(turn mark) []atomic.Uint32 {
	boards := powersOf3[s.squares]
	return s.observed[uint32(turn-x)*boards:][:boards]
}
