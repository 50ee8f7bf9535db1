// Package solve gives a Go program the exact values of the built-in games. It
// searches in the calling process, and uses no broker, file or flag.
//
// A position is named by its moves from the start, as the flag --moves takes them.
// Values are from the first player's side. A mistake in a game's name, an option or
// a move is a *game.InputError.
package solve

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

const defaultMemory = 1 << 30

// Game is one set of rules, with a memo that makes each answer speed up the
// next. Its methods are safe for concurrent use.
type Game struct {
	// Memory is the most bytes that the search may hold, by default 1 GiB. It takes
	// them only as it needs them. Set it before the first Value or Moves.
	Memory int64

	spec game.Spec

	// inUse is held for reading by each search, and guards closed.
	inUse  sync.RWMutex
	closed bool
	// making guards evaluator, which is nil until the first search.
	making    sync.Mutex
	evaluator *evaluate.Evaluator
}

// Open returns a game by the name that --game takes. The options are its flags
// without their dashes, such as "level": "3". Those left out have their defaults.
func Open(name string, options map[string]string) (*Game, error) {
	g := &Game{spec: game.Spec{Game: name, Options: maps.Clone(options)}}
	if _, err := g.Position(""); err != nil {
		return nil, err
	}
	return g, nil
}

// Position returns the position after the moves, with no search. It can list its
// moves, and describe its board.
func (g *Game) Position(moves string) (game.Position, error) {
	spec := g.spec
	spec.Moves = game.SplitMoves(moves)
	problem, err := games.Builtin().Open(spec)
	return problem.Root, err
}

// Value returns the exact value of the position after the moves. If ctx ends
// first it returns ctx's error, and keeps what it had learnt.
func (g *Game) Value(ctx context.Context, moves string) (value game.Value, err error) {
	err = g.search(moves, func(e *evaluate.Evaluator, p game.Position) (err error) {
		value, err = e.Value(ctx, p)
		return err
	})
	return value, err
}

// Move is a move, or an outcome of chance, with the exact value after it.
type Move struct {
	game.Move
	Value game.Value
	// Best says that the mover has no better move. It is false for an outcome.
	Best bool
}

// Moves values every move of the position after the moves, on all cores. The
// mover's best come first. It treats ctx as Value does.
func (g *Game) Moves(ctx context.Context, moves string) (valued []Move, err error) {
	err = g.search(moves, func(e *evaluate.Evaluator, p game.Position) error {
		a, err := e.Analyze(ctx, p)
		if err != nil {
			return err
		}
		places := evaluate.Places(a.Moves)
		all, err := p.Moves()
		for _, m := range all {
			class := a.Moves[places[m.Name]]
			valued = append(valued, Move{m, class.Value, class.Best})
		}
		if p.Kind() == game.Decision {
			game.Rank(e.Game, p.Mover(), valued, func(m Move) game.Value { return m.Value })
		}
		return err
	})
	return valued, err
}

// Close waits for the running searches, and frees the memo, which the garbage
// collector would not. Any later search fails.
func (g *Game) Close() {
	g.inUse.Lock()
	defer g.inUse.Unlock()
	if !g.closed && g.evaluator != nil {
		g.evaluator.Solver.Close()
	}
	g.closed = true
}

// search calls with once the position is read and the solver is made.
func (g *Game) search(moves string, with func(*evaluate.Evaluator, game.Position) error) error {
	p, err := g.Position(moves)
	if err != nil {
		return err
	}
	g.inUse.RLock()
	defer g.inUse.RUnlock()
	if g.closed {
		return errors.New("the game is closed")
	}
	evaluator, err := g.started()
	if err != nil {
		return err
	}
	return with(evaluator, p)
}

func (g *Game) started() (*evaluate.Evaluator, error) {
	g.making.Lock()
	defer g.making.Unlock()
	if g.evaluator != nil {
		return g.evaluator, nil
	}
	problem, err := games.Builtin().Open(g.spec)
	if err != nil {
		return g.evaluator, err
	}
	threads := runtime.GOMAXPROCS(0)
	solver, err := problem.Game.NewSolver(game.SolverConfig{Memory: cmp.Or(g.Memory, defaultMemory), Threads: threads})
	if err == nil {
		g.evaluator = evaluate.New(problem.Game, solver, threads)
	}
	return g.evaluator, err
}
