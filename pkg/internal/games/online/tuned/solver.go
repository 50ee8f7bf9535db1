// Package tuned is the fast search of the online edition: an expectimax in whole
// numbers, which asks only whether a value reaches a target. Bounds pass
// through chance as in Ballard's Star1.
package tuned

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
)

// bytesPerNode is how much memo is worth having for each node of a search.
const bytesPerNode = 16

// Solver implements game.Solver.
type Solver struct {
	*search.Runtime
	rules *rules.Rules
	// ends has X's value for each verdict.
	ends    [rules.Drawn + 1]value
	boards  *boards
	threads []thread
}

// New makes a solver.
func New(r *rules.Rules, config game.SolverConfig) (*Solver, error) {
	return newSolver(r, config, -whole, 1)
}

// newSolver takes X's value of a draw, and the width of each table of the memo.
func newSolver(r *rules.Rules, config game.SolverConfig, draw value, widths ...int) (*Solver, error) {
	threads := max(1, config.Threads)
	used := int64(threads)*int64(unsafe.Sizeof(thread{})) + int64(unsafe.Sizeof(boards{}))
	if config.Memory < used+search.LeastMemo {
		return nil, &game.MemoryError{Minimum: used + search.LeastMemo}
	}
	runtime, err := search.New(search.Config{
		Threads: threads, Widths: widths, Store: config.Store, CostlyNodes: costlyNodes,
		Limit: config.Memory - used, Wanted: search.LeastMemo + cmp.Or(config.Size, r.Start().Size())*bytesPerNode,
	})
	if err != nil {
		return nil, err
	}
	return &Solver{
		Runtime: runtime, rules: r, boards: new(boards), threads: make([]thread, threads),
		ends: [...]value{rules.XWins: won, rules.OWins: -won, rules.Tied: draw, rules.Drawn: draw},
	}, nil
}

// thread returns the state that the search keeps for one of the runtime's threads.
func (s *Solver) thread(lent *search.Thread) *thread {
	t := &s.threads[lent.Index]
	t.Thread, t.solver, t.rules, t.lead = lent, s, s.rules, nil
	return t
}

// report says where the search stands.
func (t *thread) report() (s game.SearchState) {
	if t.lead != nil {
		s.Lead = t.lead.String()
	}
	return s
}

// Solve is as game.Solver describes.
func (s *Solver) Solve(ctx context.Context, p game.Position, goal game.Goal) (game.Result, error) {
	position, ok := p.(*rules.Position)
	if !ok {
		return game.Result{}, fmt.Errorf("a %T is not a position of the online edition", p)
	}
	state, mover, waiter := &position.State, position.Turn, position.Turn.Other()
	alpha, beta := -enough(s.rules, waiter, goal), enough(s.rules, mover, goal)
	return s.Run(ctx, goal.Watcher, func(lent *search.Thread) game.Result {
		if p.Kind() == game.End {
			lent.Visit()
			return game.Result{Value: p.Outcome()}
		}
		t := s.thread(lent)
		t.root = s.rules.Key(state)
		lent.SearchState = t.report
		known := t.narrow(state, alpha, beta)
		if p.Kind() == game.Decision { // The last question may have been too cheap for the store.
			t.learn(t.root, mover, known.within(lookUp(lent, t.root, mover)), t.Nodes)
		}
		switch {
		case known.low == known.high:
			return game.Result{Value: known.low.seenBy(mover).public()}
		case known.low >= beta:
			return known.low.floorFor(mover)
		default:
			return (-known.high).floorFor(waiter)
		}
	})
}

// Absorb is as game.Solver describes.
func (s *Solver) Absorb(key, value []byte) error {
	if len(key) != 8 {
		return fmt.Errorf("a memo key has %d bytes, not 8", len(key))
	}
	e, err := decode(value)
	if err == nil {
		s.Edit(func(t *search.Thread) { absorb(t, binary.LittleEndian.Uint64(key), e) })
	}
	return err
}

// Worth is as game.EntryRater describes.
func (*Solver) Worth(value []byte) uint8 {
	e, err := decode(value)
	if err != nil {
		return 0
	}
	b := e.boundsFor(e.mover())
	return uint8(32 - bits.Len32(uint32(b.high-b.low)))
}
