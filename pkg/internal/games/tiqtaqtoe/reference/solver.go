// Package reference solves TiqTaqToe a second time, by expectimax in exact arithmetic
// with alpha-beta, a memo and a table of rounds, and derives its odds from amplitudes.
// It shares no moves, keys or evaluation with the tuned search, which it exists to check.
package reference

import (
	"context"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	mapped "github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

const (
	smallMemo = 8 << 20
	// An entry goes to the Store if its search took 2^storedCost nodes or so.
	storedCost = 13
	// Finding a twin costs as much as 2^twinCost nodes or so.
	twinCost = 5
	// Each search of a choice moves its merit one part in meritMemory of the way to 0 or to mostMerit.
	meritMemory, mostMerit = 32, 1 << 16
)

// Rules holds valid options, spelt as their flags are.
type Rules struct {
	Level, Rows, Cols, Line   int
	Objective, Odds, Observer string
	// The house rules, which are at their defaults if empty.
	BothLines, EarlyWin, Observed, Choose string
}

// Solver keeps its memo between calls. It is safe for concurrent use.
type Solver struct {
	rules Rules
	objective
	*catalogue
	squares    square
	lines      []occupied
	symmetries []symmetry

	memo   memo
	rounds rounds
	free   func()
	store  game.Store
	// idle holds a search for each thread that is free.
	idle  chan *search
	nodes atomic.Uint64
}

// New returns a solver for small positions, with one thread. It need not be closed.
func New(rules Rules) *Solver {
	return newSolver(rules, game.SolverConfig{}, make([]bucket, smallMemo/bucketBytes))
}

// NewLarge returns a solver whose memo takes config.Memory.
func NewLarge(rules Rules, config game.SolverConfig) (*Solver, error) {
	forBuckets := config.Memory - config.Memory/longShare - config.Memory/roundShare
	buckets, free, err := mapped.Allocate[bucket](int(max(1, forBuckets/bucketBytes)))
	if err != nil {
		return nil, err
	}
	s := newSolver(rules, config, buckets)
	s.free = free
	return s, nil
}

func newSolver(rules Rules, config game.SolverConfig, buckets []bucket) *Solver {
	s := &Solver{
		rules: rules, objective: objectives[rules.Objective], catalogue: catalogues[rules.Odds](),
		squares: square(rules.Rows * rules.Cols), lines: rules.lines(), symmetries: rules.symmetries(),
		memo: memo{buckets: buckets}, store: config.Store, idle: make(chan *search, max(config.Threads, 1)),
	}
	s.rounds.solved = map[outline][]solvedRound{}
	s.rounds.room = int64(len(buckets)) * bucketBytes / roundShare / roundBytes
	for range cap(s.idle) {
		s.idle <- &search{Solver: s}
	}
	return s
}

// Close frees the memo of a large solver.
func (s *Solver) Close() { s.free() }

// Nodes counts the states visited so far.
func (s *Solver) Nodes() uint64 { return s.nodes.Load() }

// Value solves the position after the moves, given by their canonical names.
func (s *Solver) Value(ctx context.Context, moves []string) (game.Value, error) {
	st, err := s.replay(moves)
	if err != nil {
		return game.Value{}, err
	}
	var v value
	if st.chooser() == none {
		t := s.take(ctx)
		v, _ = t.value(st, secured{})
		t.release()
	} else {
		v = s.chooseOnAllThreads(ctx, &st)
	}
	if err := ctx.Err(); err != nil {
		return game.Value{}, err
	}
	return v.exact(), nil
}

// chooseOnAllThreads is choose with no cut, and a thread for each choice that finds one free.
func (s *Solver) chooseOnAllThreads(ctx context.Context, st *state) value {
	k := s.key(st)
	if e, found := s.recall(st, k); found && e.Floor == none {
		return e.value
	}
	var best atomic.Pointer[value]
	var searches sync.WaitGroup
	for i, c := range s.choices(st, nil) {
		if i > 0 && ctx.Err() != nil {
			break
		}
		t := s.take(ctx)
		searches.Go(func() {
			defer t.release()
			var has secured
			has[st.chooser()] = best.Load()
			v, _ := t.valueAfter(st, c, has)
			for old := best.Load(); old == nil || s.prefers(st.chooser(), v, *old); old = best.Load() {
				best.CompareAndSwap(old, &v)
			}
		})
		if i == 0 {
			searches.Wait() // Its value lets the others be cut.
		}
	}
	searches.Wait()
	s.remember(ctx, st, entry{label{Key: k, Cost: 2 * storedCost}, *best.Load()})
	return *best.Load()
}

// Learn takes in the value that a reference solver has found for the start of a round.
func (s *Solver) Learn(start string, worth game.Value) error {
	st, err := s.replay([]string{start})
	if err != nil {
		return err
	}
	k := s.key(&st)
	if e, found := s.recall(&st, k); !found || e.Floor != none {
		s.keep(&st, entry{label{Key: k, Cost: 2 * storedCost}, newValue(worth)})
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

func (s *Solver) remember(ctx context.Context, st *state, e entry) {
	if ctx.Err() != nil {
		return
	}
	s.keep(st, e)
	if s.store != nil && e.Cost >= storedCost && e.long == nil {
		s.store.Put(e.encode())
	}
}

// search is one thread's work. Once ctx has ended, its values mean nothing and are not remembered.
type search struct {
	*Solver
	ctx context.Context
	// visited counts its nodes, of which reported are in the Solver's total.
	visited, reported uint64
	// stack holds the choices of the states that are being searched.
	stack []choice
	// merit only orders the choices: it rises when one is the best, and falls when a later one is.
	// It is indexed by the count of open squares, the player and the choice.
	merit [maxSquares + 1][3][verbs][maxSquares][maxSquares]int
}

// release hands back a search that was taken from idle.
func (t *search) release() {
	t.report()
	t.idle <- t
}

func (t *search) report() {
	t.nodes.Add(t.visited - t.reported)
	t.reported = t.visited
}

// take waits until a thread is free.
func (s *Solver) take(ctx context.Context) *search {
	t := <-s.idle
	t.ctx = ctx
	return t
}

// secured has, for each player, a value that they can get by a move higher up, or nil.
type secured [3]*value

// cuts reports whether a floor for the player shows that the other has no use for this state.
func (s *Solver) cuts(player mark, floor value, has secured) bool {
	return has[player.other()] != nil && s.refutes(player, floor, *has[player.other()])
}

// value returns the exact value of a state and none, or else a value that cuts and the player whose floor it is.
func (t *search) value(st state, has secured) (value, mark) {
	t.visited++
	// These are quicker to work out than to look up.
	switch {
	case st.phase == over:
		return t.result(&st.board), none
	case st.phase == readingOne:
		return t.average(&st), none
	case st.phase == placing && t.count(&st.board, open, open) == 1:
		return t.choose(&st, has)
	}
	k, before := t.key(&st), t.visited
	e, found := t.recall(&st, k)
	if found && (e.Floor == none || t.cuts(e.Floor, e.value, has)) {
		return e.value, e.Floor
	}
	if t.ctx.Err() != nil {
		return draw, none
	}
	if st.chooser() == none {
		e.value, e.Floor = t.average(&st), none
	} else {
		e.value, e.Floor = t.choose(&st, has)
	}
	e.Key, e.Cost = k, uint8(bits.Len64(t.visited-before))
	t.remember(t.ctx, &st, e)
	if e.Cost >= storedCost {
		t.report()
	}
	return e.value, e.Floor
}

// average passes no bound through chance, so every outcome is exact.
func (t *search) average(st *state) value {
	sum := draw
	t.outcomes(*st, func(next state, p *chance) {
		v, _ := t.value(next, secured{})
		sum = sum.plus(p, v)
	})
	return sum.reduced()
}

// choose is value for a state in which a player chooses.
func (t *search) choose(st *state, has secured) (best value, floor mark) {
	player, below := st.chooser(), len(t.stack)
	t.stack = t.choices(st, t.stack)
	choices := t.stack[below:]
	history := &t.merit[t.count(&st.board, open, open)][player]
	merit := func(c choice) *int { return &history[c.verb][c.a][c.b] }
	if st.phase == placing {
		slices.SortFunc(choices, func(c, d choice) int { return *merit(d) - *merit(c) })
	}
	chosen := 0
	for i, c := range choices {
		v, vFloor := t.valueAfter(st, c, has)
		if i > 0 && !t.prefers(player, v, best) {
			continue
		}
		best, floor, chosen = v, vFloor, i
		if best == wins[player] {
			break
		}
		if t.cuts(player, best, has) {
			floor = player
			break
		}
		if has[player] == nil || t.prefers(player, best, *has[player]) {
			has[player] = &best
		}
	}
	if floor != player.other() {
		for _, c := range choices[:chosen] {
			*merit(c) -= *merit(c) / meritMemory
		}
		*merit(choices[chosen]) += (mostMerit - *merit(choices[chosen])) / meritMemory
	}
	t.stack = t.stack[:below]
	return best, floor
}

// valueAfter is value for the state after a choice. In a zero-sum game both bounds go
// with it, which is alpha-beta. In any other, only the chooser's goes, and only to the reply.
func (t *search) valueAfter(st *state, c choice, has secured) (value, mark) {
	next, player := *st, st.chooser()
	t.play(&next, c)
	if !t.zeroSum {
		has[player.other()] = nil
		if next.chooser() != player.other() {
			has[player] = nil
		}
	}
	return t.value(next, has)
}
