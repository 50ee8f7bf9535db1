package analysis

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const (
	// A solver is granted this much for each node of its largest search, and
	// takes no more of the grant than it needs.
	bytesPerNode = 32
	leastGrant   = 16 << 20
	// A solver is sized for at least this many nodes of its game, even when the
	// first question is about a late position. More would cost that question the
	// time to touch the memory; a shared solver is too seldom idle to grow later.
	leastSize       = 1 << 16
	leastSharedSize = 1 << 22
)

// pool keeps one solver for each set of rules, within one budget of memory.
type pool struct {
	budget, largestGrant int64
	// reserve is the part of the budget that only the least grants may use.
	reserve   int64
	threads   int
	leastSize float64
	stored    Store
	role      budget.Role

	mu       sync.Mutex
	solvers  []*pooledSolver // The least recently used first.
	granted  int64           // The sum of the solvers' grants, at most budget.
	released chan struct{}   // Closed and replaced when a solver falls idle.
}

// memoName is a game.Problem.MemoID, and the store's generation of its rules.
type memoName struct{ id, generation string }

type pooledSolver struct {
	game.Solver
	name memoName
	// grant is the bytes of the budget that it may take.
	grant int64
	// size is that of the search for which the solver was made.
	size  float64
	users int
	// warm starts to load the workers' memo into the solver, the first time that it
	// is called. A cheap search is done sooner than that, and does not call it.
	warm func()
	// stopWarming returns once the solver is no longer being loaded.
	stopWarming func()

	// taught is 1 more than the store's count of tables when it last learnt them, or 0.
	teaching sync.Mutex
	taught   int
}

// teach has a solver learn the stored table of layers if the problem gains by it, and again when there is a new one.
func (p *pool) teach(s *pooledSolver, problem game.Problem) error {
	if game.NeedOfLayers(problem.Game, problem.Root) == game.NoLayers {
		return nil
	}
	s.teaching.Lock()
	defer s.teaching.Unlock()
	now := 1 + p.stored.Tables(problem.RulesID())
	if s.taught == now {
		return nil
	}
	if err := p.stored.Teach(problem, s.Solver); err != nil {
		return p.role.Explain(err)
	}
	s.taught = now
	return nil
}

func (p *pool) pooled(name memoName, solver game.Solver, grant int64, size float64) *pooledSolver {
	ctx, cancel := context.WithCancel(context.Background())
	var warming sync.WaitGroup
	return &pooledSolver{
		Solver: solver, name: name, grant: grant, size: size, users: 1,
		warm: sync.OnceFunc(func() {
			warming.Go(func() { p.stored.Warm(ctx, name.id, solver) })
		}),
		stopWarming: func() {
			cancel()
			warming.Wait()
		},
	}
}

func newPool(config Config, memory int64) *pool {
	p := &pool{
		budget: memory, largestGrant: memory, threads: config.Threads, leastSize: leastSize,
		stored: config.Store, role: config.role(), released: make(chan struct{}),
	}
	if config.Shared {
		p.largestGrant, p.reserve = memory/2, memory/8
		p.threads, p.leastSize = SearchesPerThread*config.Threads, leastSharedSize
	}
	return p
}

// acquire returns a solver fit to search the problem's root, to be given back with
// release. It waits while running searches hold the whole budget.
func (p *pool) acquire(ctx context.Context, problem game.Problem) (*pooledSolver, error) {
	size := max(problem.Root.Size(), min(problem.Game.Start().Size(), p.leastSize))
	name := memoName{problem.MemoID(), p.stored.Generation(problem.RulesID())}
	for {
		p.mu.Lock()
		s, err := p.take(name, problem.Game, size)
		released := p.released
		p.mu.Unlock()
		if s != nil || err != nil {
			return s, err
		}
		select {
		case <-released:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// take returns nil if there is no room until another search ends.
func (p *pool) take(name memoName, g game.Game, size float64) (*pooledSolver, error) {
	want := int64(min(max(size*bytesPerNode, leastGrant), float64(p.largestGrant)))
	if i := slices.IndexFunc(p.solvers, func(s *pooledSolver) bool { return s.name == name }); i >= 0 {
		// A warm memo is worth more than one twice its size.
		s := p.solvers[i]
		if s.users > 0 || 2*s.grant >= want && 2*s.size >= min(size, float64(want)/bytesPerNode) {
			s.users++
			p.solvers = append(slices.Delete(p.solvers, i, i+1), s)
			return s, nil
		}
		p.drop(i)
	}
	least := min(want, leastGrant)
	free := p.makeRoom(want + p.reserve)
	if free < least {
		return nil, nil
	}
	grant := max(free-p.reserve, least)
	solver, err := g.NewSolver(game.SolverConfig{Memory: grant, Threads: p.threads, Size: size})
	if small, ok := errors.AsType[*game.MemoryError](err); ok {
		if small.Minimum > p.budget {
			return nil, p.role.Explain(err)
		}
		if grant = p.makeRoom(small.Advised()); grant < small.Minimum {
			return nil, nil
		}
		solver, err = g.NewSolver(game.SolverConfig{Memory: grant, Threads: p.threads, Size: size})
	}
	if err != nil {
		return nil, err
	}
	s := p.pooled(name, solver, grant, size)
	p.solvers = append(p.solvers, s)
	p.granted += grant
	return s, nil
}

// makeRoom drops idle solvers until want is free, and returns how much of it is.
func (p *pool) makeRoom(want int64) int64 {
	for p.budget-p.granted < want {
		i := slices.IndexFunc(p.solvers, func(s *pooledSolver) bool { return s.users == 0 })
		if i < 0 {
			break
		}
		p.drop(i)
	}
	return min(want, p.budget-p.granted)
}

func (p *pool) drop(i int) {
	p.solvers[i].stopWarming()
	p.solvers[i].Close()
	p.granted -= p.solvers[i].grant
	p.solvers = slices.Delete(p.solvers, i, i+1)
}

func (p *pool) release(s *pooledSolver) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s.users--
	if s.users == 0 {
		close(p.released)
		p.released = make(chan struct{})
	}
}

func (p *pool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.solvers) > 0 {
		p.drop(0)
	}
}
