// Package analysis gives the exact value of every move of a position, from
// stored results where there are any and from a local search for the rest.
package analysis

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// Config sizes an Analyzer.
type Config struct {
	// Store may be nil.
	Store Store
	// Memory is the most bytes for the whole process, which package budget shares out.
	Memory int64
	// Threads is how many long searches run at once.
	Threads int
	// Shared says that many users ask about many games, so that no solver may
	// take more than half of the solvers' share, and an eighth is kept for small ones.
	Shared bool
	// Warn, if not nil, is told once of a search that is out of reach, and once of one that thrashes.
	Warn func(message string)
}

// Analyzer keeps solvers warm from one question to the next. It is safe for
// concurrent use.
type Analyzer struct {
	threads int
	solvers *pool
	queues  queues
	known   cache
	stored  Store
	nodes   atomic.Uint64

	warn                    func(message string)
	outOfReach, hasThrashed sync.Once
}

func (c Config) role() budget.Role {
	if c.Shared {
		return budget.Server
	}
	return budget.Query
}

// New returns an Analyzer, which takes memory only once it must search.
func New(config Config) *Analyzer {
	shares := config.role().Split(config.Memory)
	if config.Warn == nil {
		config.Warn = func(string) {}
	}
	if config.Store == nil {
		config.Store = Book(nil)
	}
	return &Analyzer{
		warn:    config.Warn,
		known:   cache{generationBytes: shares.Values() / 2},
		threads: config.Threads,
		solvers: newPool(config, shares.Search),
		queues:  newQueues(config.Threads),
		stored:  config.Store,
	}
}

// Close frees the solvers. No other call may be running, or follow.
func (a *Analyzer) Close() { a.solvers.close() }

// Analyze values every move of the problem's root. If show is not nil it is
// called a few times a second while a search runs. When ctx ends Analyze returns
// its error, and what was learnt is kept for the next call.
func (a *Analyzer) Analyze(
	ctx context.Context, problem game.Problem, show func(progress.State),
) (evaluate.Analysis, error) {
	moves, known, err := a.recall(problem)
	if err == nil && slices.Contains(known, false) {
		err = a.search(ctx, problem, moves, known, show)
	}
	if err != nil {
		return evaluate.Analysis{}, err
	}
	return evaluate.Rank(problem.Game, problem.Root, moves), nil
}

// Nodes counts the positions that all finished searches have visited.
func (a *Analyzer) Nodes() uint64 { return a.nodes.Load() }

// Lookup is Analyze without a search. It reports false if any value is unknown.
func (a *Analyzer) Lookup(problem game.Problem) (evaluate.Analysis, bool) {
	moves, known, err := a.recall(problem)
	if err != nil || slices.Contains(known, false) {
		return evaluate.Analysis{}, false
	}
	return evaluate.Rank(problem.Game, problem.Root, moves), true
}

// Size is Position.Size for a position of the problem's game, less what a stored table of layers spares.
func (a *Analyzer) Size(problem game.Problem, p game.Position) float64 {
	// With no round to search, nodes are several times as quick as those that Position.Size counts.
	const quicker = 4
	if game.NeedOfLayers(problem.Game, p) != game.NoLayers && a.stored.Tables(problem.RulesID()) > 0 {
		return problem.Game.(game.Layered).SizeOnLayers(p) / quicker
	}
	return p.Size()
}

// StoredBest returns the moves of a Decision that are known to be best, though the others may have no value.
func (a *Analyzer) StoredBest(problem game.Problem) (best []evaluate.Move) {
	value, stored := a.stored.Values(problem.RulesID())(problem.Root.Key())
	if !stored {
		return nil
	}
	moves, known, _ := a.recall(problem) // With an error there are none.
	for i, m := range moves {
		if known[i] && m.Value.Equal(value) {
			m.Best = true
			best = append(best, m)
		}
	}
	return best
}

// Confirms reports whether the reference solver has found that value for the problem's root.
func (a *Analyzer) Confirms(problem game.Problem, value game.Value) bool {
	confirmed, found := a.stored.Confirmed(problem.RulesID())(problem.Root.Key())
	return found && confirmed.Equal(value)
}

// cacheName leaves behind the values that were found with a memo that has since fallen under suspicion.
func (a *Analyzer) cacheName(problem game.Problem) string {
	rules := problem.RulesID()
	return rules + a.stored.Generation(rules)
}

// recall lists the root's moves, with those values that need no search.
func (a *Analyzer) recall(problem game.Problem) (moves []evaluate.Move, known []bool, err error) {
	moves, err = evaluate.Unvalued(problem.Root)
	known = make([]bool, len(moves))
	cached := a.cacheName(problem)
	for i, m := range moves {
		if m.Next.Kind() == game.End {
			moves[i].Value, known[i] = m.Next.Outcome(), true
		} else {
			moves[i].Value, known[i] = a.known.get(cached, m.Next.Key())
		}
	}
	if slices.Contains(known, false) {
		stored := a.stored.Values(problem.RulesID())
		for i, m := range moves {
			if !known[i] {
				moves[i].Value, known[i] = stored(m.Next.Key())
			}
		}
	}
	return moves, known, err
}
