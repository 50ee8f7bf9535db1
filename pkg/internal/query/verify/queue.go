package verify

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// A whole check goes by induction, in layers of tasks that do not depend on each other: the rounds, the smallest first,
// and then the ledger's positions, the deepest first. So it is split wherever the solve was. The reference solver
// is told only what it has found itself. A claim steers its search, and is never taken on trust.

// Job is a check for a coordinator, and for workers that have NewChecker.
type Job struct {
	Problem game.Problem
	// State is the state directory for both.
	State string
	solves.Check
}

// errWrong stops a Job at the first claim that is false.
var errWrong = errors.New("a claim is false")

// throughQueue has workers search for every claim that is left.
func (c *checker) throughQueue(ctx context.Context) error {
	layers, err := c.roundLayers(ctx)
	if err != nil {
		return err
	}
	layers = append(layers, c.ledgerLayers()...)
	var known []game.Solved
	for _, t := range c.findings() {
		known = append(known, game.Solved{Start: t.name(), Value: answer(c.Problem.Game, *t.Claim)})
	}
	if err := solves.BeginTable(c.dir, c.Problem, known); err != nil {
		return err
	}
	job := Job{c.Problem, c.dir, solves.Check{Layers: layers, Accept: c.accept}}
	failure := c.Queue(ctx, job)
	if errors.Is(failure, errWrong) {
		failure = nil // The record gives the mismatch.
	}
	if err := cmp.Or(c.collect(), c.takeStock(), failure); err != nil || len(c.rest) == 0 {
		return err
	}
	return errors.New("the workers have left some claims unchecked")
}

// accept fails at a false claim of the solve's own. A hint from another solve may be false.
func (c *checker) accept(solved game.Solved) error {
	t, err := readTask(solved.Start)
	if err != nil || t.Claim == nil || t.Claim.Allows(c.Problem.Game, solved.Value) {
		return err
	}
	if slices.ContainsFunc(c.rest, func(left *claim) bool { return c.taskOf(left).name() == solved.Start }) {
		return errWrong
	}
	return nil
}

func (s Solve) taskOf(c *claim) task {
	claimed := game.Result{Value: c.result.Value, Floor: c.result.Floor, For: c.result.For}
	return task{Path: c.path(), Moves: s.fromStart(c.moves), Claim: &claimed, Best: c.best()}
}

// roundLayers has the starts on which the solve rests, and every other of its table, that are yet to be found.
func (c *checker) roundLayers(ctx context.Context) ([]game.Layer, error) {
	layers, err := game.LayersOf(ctx, c.Problem.Game, c.Problem.Root)
	if err != nil {
		return nil, err
	}
	hints, unlisted := map[string]*game.Result{}, map[string]bool{}
	for _, stored := range solves.Table(c.State, c.Problem) {
		hints[stored.Start] = &game.Result{Value: stored.Value}
	}
	for _, left := range c.rest {
		if left.isRound() {
			hints[left.moves[1]], unlisted[left.moves[1]] = c.taskOf(left).Claim, true
		}
	}
	for _, layer := range layers {
		for _, start := range layer.Starts {
			delete(unlisted, start)
		}
	}
	// Another release may have chosen other twins.
	layers = append(layers, game.Layer{Name: "other rounds", Starts: slices.Sorted(maps.Keys(unlisted)), Size: 1})
	for i, layer := range layers {
		layers[i].Starts = nil
		for _, start := range layer.Starts {
			if _, found := c.record.Found(roundPath(start), nil); !found {
				t := task{Path: roundPath(start), Moves: []string{start}, Claim: hints[start]}
				layers[i].Starts = append(layers[i].Starts, t.name())
			}
		}
	}
	return slices.DeleteFunc(layers, func(l game.Layer) bool { return len(l.Starts) == 0 }), nil
}

// ledgerLayers has the other claims that are left, except for floors that follow from another of them.
func (c *checker) ledgerLayers() (layers []game.Layer) {
	byPath := map[string][]*claim{}
	for _, left := range c.rest {
		byPath[left.path()] = append(byPath[left.path()], left)
	}
	byDepth := map[int]game.Layer{}
	for _, left := range c.rest {
		implies := func(other *claim) bool { return other != left && other.implies(c.Problem.Game, left) }
		if left.isRound() || slices.ContainsFunc(byPath[left.path()], implies) {
			continue
		}
		layer := byDepth[len(left.moves)]
		layer.Name = "positions after " + words.Count(len(left.moves), "move")
		layer.Starts = append(layer.Starts, c.taskOf(left).name())
		layer.Size = max(layer.Size, left.position.Size(), 1)
		byDepth[len(left.moves)] = layer
	}
	for _, depth := range slices.Backward(slices.Sorted(maps.Keys(byDepth))) {
		layers = append(layers, byDepth[depth])
	}
	return layers
}

// collect moves what the workers have found to the record. That of a killed run is still in the queue's table.
func (c *checker) collect() error {
	for _, solved := range solves.Table(c.dir, c.Problem) {
		if t, err := readTask(solved.Start); err == nil {
			c.record.Note(c.Problem.Game, t.Path, t.found(c.Problem.Game, solved.Value))
		}
	}
	if err := c.record.Write(c.dir); err != nil {
		return err
	}
	_, err := solves.Remove(c.dir, c.Problem.ID())
	if errors.Is(err, solves.ErrNotStored) {
		return nil
	}
	return err
}
