package tuned

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
)

// Solver implements game.Solver.
type Solver struct {
	*search.Runtime
	shared tables
	// threads are by search.Thread's Index, and made when first needed.
	threads []*thread
	// learner works for callers that do not search, one at a time.
	learning sync.Mutex
	learner  prospector
	// frees give back what lies outside the heap.
	frees []func()
}

// New makes a solver within the configured memory.
func New(r *rules.Rules, config game.SolverConfig) (*Solver, error) {
	s := &Solver{threads: make([]*thread, max(1, config.Threads)), learner: prospector{of: r}}
	pieces := newCatalogue(r, newAlgebra(r))
	s.buildTables(r, pieces)
	config.Size = cmp.Or(config.Size, r.Start().Size())
	if err := s.allocate(config, len(pieces.pieces)); err != nil {
		s.free()
		return nil, err
	}
	return s, nil
}

func (s *Solver) buildTables(r *rules.Rules, c *catalogue) {
	g := newAlgebra(r)
	s.shared = tables{
		algebra: g, lessons: new(lessons), rankings: g.rankings(),
		rules: r, scales: c.scales, catalogue: c, placed: &c.placed,
		glances: g.zeroSum, coinsOnly: r.Level < rules.CancelLevel, width: weightedWidth, memoOpen: 2,
		boards: powersOfThree[r.All.Count()], lockedCodes: new([2][rules.MaxSquares]codes),
	}
	s.shared.worstGlance = g.float(g.ending(rules.OWins, number{a: 1}).first)
	if s.shared.coinsOnly {
		s.shared.width, s.shared.coinBoards = coinWidth, s.shared.boards/3
	}
	if r.Level < rules.EntangleLevel {
		s.shared.memoOpen = 3 // With no targets, two open squares have only three leaves. With them, 3 doubles the nodes.
	}
	for square := range r.All.Each() {
		s.shared.lockedCodes[rules.X][square] = c.marksCodes(rules.Marks{square.Set(), 0})
		s.shared.lockedCodes[rules.O][square] = c.marksCodes(rules.Marks{0, square.Set()})
		for i := range r.Symmetries {
			s.shared.inverses[i][r.Symmetries[i][square]] = square
		}
	}
}

// thread returns the game's own state for a thread of the runtime.
func (s *Solver) thread(base *search.Thread) *thread {
	if s.threads[base.Index] == nil {
		t := &thread{Thread: base, tables: s.shared, prospector: prospector{of: s.shared.rules}}
		if !t.coinsOnly {
			t.laterHistory = new(history)
		}
		s.threads[base.Index] = t
	}
	return s.threads[base.Index]
}

// Solve is as game.Solver describes.
func (s *Solver) Solve(ctx context.Context, position game.Position, goal game.Goal) (game.Result, error) {
	p, ok := position.(*rules.Position)
	if !ok {
		return game.Result{}, fmt.Errorf("a %T is not a position of TiqTaqToe", position)
	}
	return s.Run(ctx, goal.Watcher, func(t *search.Thread) game.Result { return s.thread(t).solve(p, goal, walked{}) })
}

// Close is as game.Solver describes.
func (s *Solver) Close() {
	s.Runtime.Close()
	s.free()
}
