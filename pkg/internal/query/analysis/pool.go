package analysis

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/worker"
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
	state     string

	mu       sync.Mutex
	entries  []*entry      // The least recently used first.
	granted  int64         // The sum of the entries' grants, at most budget.
	released chan struct{} // Closed and replaced when an entry falls idle.
}

type entry struct {
	rules  string
	solver game.Solver
	grant  int64
	// size is that of the search for which the solver was made.
	size  float64
	users int
	// warm starts to load the workers' memo into the solver, the first time that it
	// is called. A cheap search is done sooner than that, and does not call it.
	warm func()
	// stopWarming returns once the solver is no longer being loaded.
	stopWarming func()
}

func (p *pool) newEntry(rules string, solver game.Solver, grant int64, size float64) *entry {
	ctx, cancel := context.WithCancel(context.Background())
	var warming sync.WaitGroup
	return &entry{
		rules: rules, solver: solver, grant: grant, size: size, users: 1,
		warm: sync.OnceFunc(func() {
			if p.state != "" {
				warming.Go(func() { worker.WarmSolver(ctx, p.state, rules, solver) })
			}
		}),
		stopWarming: func() {
			cancel()
			warming.Wait()
		},
	}
}

func newPool(config Config) *pool {
	p := &pool{
		budget: config.Memory, largestGrant: config.Memory, threads: config.Threads, leastSize: leastSize,
		state: config.State, released: make(chan struct{}),
	}
	if config.Shared {
		p.largestGrant, p.reserve = config.Memory/2, config.Memory/8
		p.threads, p.leastSize = Lanes*config.Threads, leastSharedSize
	}
	return p
}

// acquire returns a solver fit for a search of that size, to be given back with
// release. It waits while running searches hold the whole budget.
func (p *pool) acquire(ctx context.Context, problem game.Problem, size float64) (*entry, error) {
	size = max(size, min(problem.Game.Start().Size(), p.leastSize))
	rules := problem.RulesID()
	for {
		p.mu.Lock()
		e, err := p.take(rules, problem.Game, size)
		released := p.released
		p.mu.Unlock()
		if e != nil || err != nil {
			return e, err
		}
		select {
		case <-released:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// take returns nil if there is no room until another search ends.
func (p *pool) take(rules string, g game.Game, size float64) (*entry, error) {
	want := int64(min(max(size*bytesPerNode, leastGrant), float64(p.largestGrant)))
	if i := slices.IndexFunc(p.entries, func(e *entry) bool { return e.rules == rules }); i >= 0 {
		// A warm memo is worth more than one twice its size.
		if e := p.entries[i]; e.users > 0 || 2*e.grant >= want && 2*e.size >= min(size, float64(want)/bytesPerNode) {
			e.users++
			p.entries = append(slices.Delete(p.entries, i, i+1), e)
			return e, nil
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
	if small := (*game.MemoryError)(nil); errors.As(err, &small) {
		if small.Minimum > p.budget {
			return nil, game.BadInput("--memory is too small: %w", err)
		}
		if grant = p.makeRoom(small.Minimum); grant < small.Minimum {
			return nil, nil
		}
		solver, err = g.NewSolver(game.SolverConfig{Memory: grant, Threads: p.threads, Size: size})
	}
	if err != nil {
		return nil, err
	}
	e := p.newEntry(rules, solver, grant, size)
	p.entries, p.granted = append(p.entries, e), p.granted+grant
	return e, nil
}

// makeRoom drops idle solvers until want is free, and returns how much of it is.
func (p *pool) makeRoom(want int64) int64 {
	for p.budget-p.granted < want {
		i := slices.IndexFunc(p.entries, func(e *entry) bool { return e.users == 0 })
		if i < 0 {
			break
		}
		p.drop(i)
	}
	return min(want, p.budget-p.granted)
}

func (p *pool) drop(i int) {
	p.entries[i].stopWarming()
	p.entries[i].solver.Close()
	p.granted -= p.entries[i].grant
	p.entries = slices.Delete(p.entries, i, i+1)
}

func (p *pool) release(e *entry) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if e.users--; e.users == 0 {
		close(p.released)
		p.released = make(chan struct{})
	}
}

func (p *pool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.entries) > 0 {
		p.drop(0)
	}
}
