// Package reference solves TiqTaqToe a second time, by expectimax in exact arithmetic
// with a memo up to symmetry and one cut, and derives its odds from amplitudes. It shares
// no moves, keys or evaluation with the tuned search, which it exists to check.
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

	memo  memo
	free  func()
	store game.Store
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
	buckets, free, err := mapped.Allocate[bucket](int(max(1, (config.Memory-config.Memory/longShare)/bucketBytes)))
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
		v = t.value(st, nil)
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
	if e, found := s.memo.get(k); found && !e.Floor {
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
			v := t.valueAfter(st, c, best.Load())
			for old := best.Load(); old == nil || s.prefers(st.chooser(), v, *old); old = best.Load() {
				best.CompareAndSwap(old, &v)
			}
		})
		if i == 0 {
			searches.Wait() // Its value lets the others be cut.
		}
	}
	searches.Wait()
	s.remember(ctx, entry{label{Key: k, Cost: 2 * storedCost}, *best.Load()})
	return *best.Load()
}

func (s *Solver) remember(ctx context.Context, e entry) {
	if ctx.Err() != nil {
		return
	}
	if s.memo.put(e); s.store != nil && e.Cost >= storedCost && e.long == nil {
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
	// timesBest only orders the choices. It is indexed by the count of open squares, the player and the choice.
	timesBest [maxSquares + 1][3][verbs][maxSquares][maxSquares]int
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

// value returns the exact value of a state. But if the chooser's opponent has secured
// a value by another move, it may return that of any choice that refutes this move.
func (t *search) value(st state, secured *value) value {
	t.visited++
	// These are quicker to work out than to look up.
	switch {
	case st.phase == over:
		return t.result(&st.board)
	case st.phase == readingOne:
		return t.average(&st)
	case st.phase == placing && t.count(&st.board, open, open) == 1:
		v, _ := t.choose(&st, secured)
		return v
	}
	k, before := t.key(&st), t.visited
	e, found := t.memo.get(k)
	if found && (!e.Floor || secured != nil && t.refutes(st.chooser(), e.value, *secured)) {
		return e.value
	}
	if t.ctx.Err() != nil {
		return draw
	}
	if st.chooser() == none {
		e.value, e.Floor = t.average(&st), false
	} else {
		e.value, e.Floor = t.choose(&st, secured)
	}
	e.Key, e.Cost = k, uint8(bits.Len64(t.visited-before))
	if t.remember(t.ctx, e); e.Cost >= storedCost {
		t.report()
	}
	return e.value
}

func (t *search) average(st *state) value {
	sum := draw
	t.outcomes(*st, func(next state, p *chance) { sum = sum.plus(p, t.value(next, nil)) })
	return sum.reduced()
}

// choose returns the value of the best choice, or of one that allows the cut.
func (t *search) choose(st *state, secured *value) (best value, cut bool) {
	player, below := st.chooser(), len(t.stack)
	t.stack = t.choices(st, t.stack)
	choices := t.stack[below:]
	history := &t.timesBest[t.count(&st.board, open, open)][player]
	timesBest := func(c choice) *int { return &history[c.verb][c.a][c.b] }
	if st.phase == placing {
		slices.SortFunc(choices, func(c, d choice) int { return *timesBest(d) - *timesBest(c) })
	}
	chosen := choices[0]
	best = t.valueAfter(st, chosen, nil)
	cut = secured != nil && t.refutes(player, best, *secured)
	for _, c := range choices[1:] {
		if cut || best == wins[player] {
			break
		}
		if v := t.valueAfter(st, c, &best); t.prefers(player, v, best) {
			best, chosen = v, c
			cut = secured != nil && t.refutes(player, best, *secured)
		}
	}
	*timesBest(chosen) += len(choices)
	t.stack = t.stack[:below]
	return best, cut
}

// valueAfter returns the exact value of a choice, or one that is no better than secured if the choice is not.
func (t *search) valueAfter(st *state, c choice, secured *value) value {
	next := *st
	if t.play(&next, c); next.chooser() != st.chooser().other() {
		secured = nil
	}
	return t.value(next, secured)
}
