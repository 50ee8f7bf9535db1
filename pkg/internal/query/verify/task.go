package verify

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
)

// task is one search for the reference solver. On the queue it is a start of a layer.
type task struct {
	// Path is the position's in the record, and Moves lead to it from the start of the game.
	Path  string   `json:"path"`
	Moves []string `json:"moves"`
	// Claim is what the solve says of it, or nil.
	Claim *game.Result `json:"claim"`
	// Best, if not empty, is the move by which the solve says that the claim holds.
	Best string `json:"best,omitempty"`
}

// solve first searches after the best move. That only fills the memo, so that the search proper begins with it.
func (t task) solve(ctx context.Context, reference crosscheck.Solver) (game.Result, error) {
	if t.Best != "" {
		if _, err := reference.Solve(ctx, append(slices.Clip(t.Moves), t.Best), t.Claim); err != nil {
			return game.Result{}, err
		}
	}
	return reference.Solve(ctx, t.Moves, t.Claim)
}

func (t task) name() string {
	name, _ := json.Marshal(t) // A number always has a text.
	return string(name)
}

func readTask(name string) (t task, err error) {
	if err := json.Unmarshal([]byte(name), &t); err != nil {
		return t, fmt.Errorf("%.200q is no task of a check: %w", name, err)
	}
	return t, nil
}

// answer returns the value that stands for a result on the queue, which takes only possible values.
// A floor need not be one, so a certain win stands for it.
func answer(g game.Game, r game.Result) game.Value {
	if !r.Floor || g.About().Scored {
		return r.Value
	}
	return [...]game.Value{game.First: {Win: exact.Int(1)}, game.Second: {Loss: exact.Int(1)}}[r.For]
}

// found returns what a task's answer shows: the floor that was claimed, if it bears that out, and else the exact value.
func (t task) found(g game.Game, answer game.Value) game.Result {
	if t.Claim != nil && t.Claim.Floor && t.Claim.Allows(g, answer) {
		return *t.Claim
	}
	return game.Result{Value: answer}
}

// NewChecker gives a worker the solver for the tasks of a check.
func NewChecker(g game.Game, config game.SolverConfig) (game.StartSolver, error) {
	reference, err := crosscheck.New(g, config)
	return taskSolver{g, reference}, err
}

type taskSolver struct {
	game      game.Game
	reference crosscheck.Solver
}

func (s taskSolver) SolveStart(ctx context.Context, name string) (game.Result, error) {
	t, err := readTask(name)
	if err != nil {
		return game.Result{}, err
	}
	// Other threads add to the count of nodes, which only sizes the next batch.
	before := s.reference.Nodes()
	result, err := t.solve(ctx, s.reference)
	return game.Result{Value: answer(s.game, result), Nodes: s.reference.Nodes() - before}, err
}

func (s taskSolver) Learn(name string, value game.Value) error {
	t, err := readTask(name)
	if err != nil {
		return err
	}
	return s.reference.Learn(t.Moves, t.found(s.game, value))
}

func (s taskSolver) Stats() game.Stats { return game.Stats{Nodes: s.reference.Nodes()} }
func (s taskSolver) Close()            { s.reference.Close() }
