// Package analysis gives the exact value of every move of a position, from
// stored results where there are any and from a local search for the rest.
package analysis

import (
	"context"
	"runtime"
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const defaultMemory = 1 << 30

// Config sizes an Analyzer.
type Config struct {
	// State is the directory of stored solves, which is only read. Default: none.
	State string
	// Memory is the most bytes that all solvers hold together. Default 1 GiB.
	Memory int64
	// Threads is how many long searches run at once. Default: one for each core.
	Threads int
	// Shared says that many users ask about many games, so that no solver may
	// take more than half of Memory, and an eighth is kept for small ones.
	Shared bool
}

// Analyzer keeps solvers warm from one question to the next. It is safe for
// concurrent use.
type Analyzer struct {
	threads int
	solvers *pool
	lanes   lanes
	known   cache
	store   store
}

// New returns an Analyzer, which takes memory only once it must search.
func New(config Config) *Analyzer {
	if config.Memory <= 0 {
		config.Memory = defaultMemory
	}
	if config.Threads <= 0 {
		config.Threads = runtime.NumCPU()
	}
	return &Analyzer{
		threads: config.Threads,
		solvers: newPool(config),
		lanes:   newLanes(config.Threads),
		store:   store{dir: config.State},
	}
}

// Close frees the solvers. No other call may be running, or follow.
func (a *Analyzer) Close() { a.solvers.close() }

// Analysis is a position's value and that of each of its moves.
type Analysis struct {
	Position game.Position
	Value    game.Value
	// Moves has one entry for each class of symmetric moves: at a Decision the
	// mover's best first, at a Chance the likeliest first, at an End none.
	Moves []Move
	// Nodes counts the positions searched for this answer.
	Nodes   uint64
	Elapsed time.Duration
}

// Move is a class of moves, or of outcomes, with its value.
type Move struct {
	game.Class
	Value game.Value
	// Best says that no move of a Decision is better.
	Best bool
	// Cost is zero for a best move and for an outcome.
	Cost Cost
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

// Progress says how far an analysis has come.
type Progress struct {
	// Done of Total classes of moves have their value.
	Done, Total int
	// Nodes counts what the solver has searched since the analysis began.
	Nodes   uint64
	Elapsed time.Duration
}

// Analyze values every move of p, which is problem.Root or any other position
// of problem.Game. If progress is not nil it is called a few times a second
// while a search runs, on the caller's goroutine. When ctx ends Analyze returns
// its error, and what was learnt is kept for the next call.
func (a *Analyzer) Analyze(ctx context.Context, problem game.Problem, p game.Position, progress func(Progress)) (Analysis, error) {
	return a.analyze(p, problem.Game, func(moves []Move) (uint64, error) {
		return a.search(ctx, problem, p, a.recall(problem, moves), progress)
	})
}

// Lookup is Analyze without a search. It reports false if any value is unknown.
func (a *Analyzer) Lookup(problem game.Problem, p game.Position) (Analysis, bool) {
	complete := true
	result, err := a.analyze(p, problem.Game, func(moves []Move) (uint64, error) {
		complete = len(a.recall(problem, moves)) == 0
		return 0, nil
	})
	if err != nil || !complete {
		return Analysis{}, false
	}
	return result, true
}

// analyze lists p's moves, has evaluate set their values, and ranks them.
func (a *Analyzer) analyze(p game.Position, g game.Game, evaluate func([]Move) (nodes uint64, err error)) (Analysis, error) {
	start := time.Now()
	result := Analysis{Position: p}
	if p.Kind() == game.End {
		result.Value = p.Outcome()
		return result, nil
	}
	classes, err := game.Classes(p)
	if err != nil {
		return Analysis{}, err
	}
	result.Moves = make([]Move, len(classes))
	for i, class := range classes {
		result.Moves[i].Class = class
	}
	if result.Nodes, err = evaluate(result.Moves); err != nil {
		return Analysis{}, err
	}
	if p.Kind() == game.Chance {
		result.Value = weigh(result.Moves)
	} else {
		result.Value = rank(g, p.Mover(), result.Moves)
	}
	result.Elapsed = time.Since(start)
	return result, nil
}

// recall sets the values that need no search, and returns the other moves.
func (a *Analyzer) recall(problem game.Problem, moves []Move) (unknown []*Move) {
	rules := problem.RulesID()
	for i := range moves {
		m := &moves[i]
		if m.Next.Kind() == game.End {
			m.Value = m.Next.Outcome()
		} else if value, ok := a.known.get(rules, m.Next.Key()); ok {
			m.Value = value
		} else {
			unknown = append(unknown, m)
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	ledgers := a.store.ledgers(rules)
	return slices.DeleteFunc(unknown, func(m *Move) (stored bool) {
		m.Value, stored = storedValue(ledgers, m.Next.Key())
		return stored
	})
}
