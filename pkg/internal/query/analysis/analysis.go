// Package analysis gives the exact value of every move of a position, from
// stored results where there are any and from a local search for the rest.
package analysis

import (
	"context"
	"slices"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// Config sizes an Analyzer.
type Config struct {
	// State is the directory of stored solves, which is only read. It may be empty.
	State string
	// Games are needed to check the solves in State, which are not used otherwise.
	Games game.Registry
	// Book stands in for State in a browser, which has no disk.
	Book Book
	// OnDamage, if set, is told of each damaged ledger that is passed over.
	OnDamage func(error)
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
	stored  store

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
	stored := openStore(config, shares.Kept/2)
	return &Analyzer{
		warn:    config.Warn,
		known:   cache{generationBytes: min(shares.Kept/4, mostGenerationBytes)},
		threads: config.Threads,
		solvers: newPool(config, shares.Search, stored),
		queues:  newQueues(config.Threads),
		stored:  stored,
	}
}

// Close frees the solvers. No other call may be running, or follow.
func (a *Analyzer) Close() { a.solvers.close() }

// Analysis is a position's value and that of each of its moves.
type Analysis struct {
	Position game.Position
	Value    game.Value
	// Moves has each class of symmetric moves: at a Decision the
	// mover's best first, at a Chance the likeliest first, at an End none.
	Moves []Move
	// Nodes counts the positions searched for this answer.
	Nodes uint64
}

// Move is a class of moves, or of outcomes, with its value.
type Move struct {
	game.Class
	Value game.Value
	// Best says that no move of a Decision is better.
	Best bool
	// Cost is what the move gives up against a best one, from the mover's side:
	// the fall in Win and in Score, and the rise in Loss. The objective says which
	// part counts first, so another can be negative. An outcome costs nothing.
	Cost game.Value
}

// Step is one move of a line, with the analysis of the position before it.
type Step struct {
	Before Analysis
	Move   Move
}

// Find returns the class that holds the move of that canonical name.
func (a Analysis) Find(name string) (Move, bool) {
	for _, m := range a.Moves {
		if m.Name == name || slices.Contains(m.Equivalent, name) {
			return m, true
		}
	}
	return Move{}, false
}

// Analyze values every move of the problem's root. If show is not nil it is
// called a few times a second while a search runs. When ctx ends Analyze returns
// its error, and what was learnt is kept for the next call.
func (a *Analyzer) Analyze(ctx context.Context, problem game.Problem, show func(progress.State)) (Analysis, error) {
	moves, err := unvalued(problem.Root)
	if err != nil {
		return Analysis{}, err
	}
	nodes, err := a.search(ctx, problem, a.recall(problem, moves), show)
	if err != nil {
		return Analysis{}, err
	}
	result := Ranked(problem, moves)
	result.Nodes = nodes
	return result, nil
}

// Lookup is Analyze without a search. It reports false if any value is unknown.
func (a *Analyzer) Lookup(problem game.Problem) (Analysis, bool) {
	moves, err := unvalued(problem.Root)
	if err != nil || len(a.recall(problem, moves)) > 0 {
		return Analysis{}, false
	}
	return Ranked(problem, moves), true
}

// Size is Position.Size for a position of the problem's game, less what a stored table of layers spares.
func (a *Analyzer) Size(problem game.Problem, p game.Position) float64 {
	// With no round to search, nodes are several times as quick as those that Position.Size counts.
	const quicker = 4
	if game.NeedOfLayers(problem.Game, p) != game.NoLayers && a.stored.tables(problem.RulesID()) > 0 {
		return problem.Game.(game.Layered).SizeOnLayers(p) / quicker
	}
	return p.Size()
}

// StoredBest returns the moves of a Decision that are known to be best, though the others may have no value.
func (a *Analyzer) StoredBest(problem game.Problem) []Move {
	value, known := a.stored.values(problem.RulesID())(problem.Root.Key())
	moves, err := unvalued(problem.Root)
	if !known || err != nil {
		return nil
	}
	unknown := a.recall(problem, moves)
	var best []Move
	for i := range moves {
		if m := &moves[i]; !slices.Contains(unknown, m) && m.Value.Equal(value) {
			m.Best = true
			best = append(best, *m)
		}
	}
	return best
}

// unvalued lists the classes of p's moves.
func unvalued(p game.Position) ([]Move, error) {
	if p.Kind() == game.End {
		return nil, nil
	}
	classes, err := game.Classes(p)
	moves := make([]Move, len(classes))
	for i, class := range classes {
		moves[i].Class = class
	}
	return moves, err
}

// cacheName leaves behind the values that were found with a memo that has since fallen under suspicion.
func (a *Analyzer) cacheName(problem game.Problem) string {
	rules := problem.RulesID()
	return rules + a.stored.generation(rules)
}

// recall sets the values that need no search, and returns the other moves.
func (a *Analyzer) recall(problem game.Problem, moves []Move) (unknown []*Move) {
	rules, cached := problem.RulesID(), a.cacheName(problem)
	for i := range moves {
		m := &moves[i]
		if m.Next.Kind() == game.End {
			m.Value = m.Next.Outcome()
		} else if value, ok := a.known.get(cached, m.Next.Key()); ok {
			m.Value = value
		} else {
			unknown = append(unknown, m)
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	valueOf := a.stored.values(rules)
	return slices.DeleteFunc(unknown, func(m *Move) (stored bool) {
		m.Value, stored = valueOf(m.Next.Key())
		return stored
	})
}
