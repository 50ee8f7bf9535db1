package game

import (
	"context"
	"iter"
)

// Layered is a Game whose solves can rest on layers of independent positions, called starts.
// A start is named by one move that Game.Start's Play reads. Its value follows from those of
// the layers before its own, and holds for every position under the same rules.
// Such a game's Solver is a LayerSolver.
type Layered interface {
	// NeedOfLayers is quick.
	NeedOfLayers(Position) LayerNeed
	// SizeOnLayers is Position.Size once the layers are known.
	SizeOnLayers(Position) float64
	// Layers lists the starts that a search of the position may meet, the easiest layer first, in a
	// fixed order. It names only one of any starts that the solver knows to have the same value.
	Layers(context.Context, Position) ([]Layer, error)
	// Starts yields all of those starts, in the order of their layers.
	Starts(Position) iter.Seq[string]
}

// LayerNeed says how far the search of a position gains by its layers.
type LayerNeed uint8

// The needs.
const (
	NoLayers     LayerNeed = iota // It is quicker than reading them.
	StoredLayers                  // It meets only some starts, so it reads those that are stored and searches the others.
	AllLayers                     // It meets nearly all, so they are solved first.
)

// NeedOfLayers takes any game.
func NeedOfLayers(g Game, p Position) LayerNeed {
	if layered, ok := g.(Layered); ok {
		return layered.NeedOfLayers(p)
	}
	return NoLayers
}

// LayersOf returns the layers that are solved before the position is, which may be none.
func LayersOf(ctx context.Context, g Game, p Position) ([]Layer, error) {
	if NeedOfLayers(g, p) != AllLayers {
		return nil, nil
	}
	return g.(Layered).Layers(ctx, p)
}

// Layer is starts that do not depend on each other.
type Layer struct {
	// Name says what they have in common, such as "7 open squares".
	Name   string
	Starts []string
	// Size is a rough count of the nodes of one, as for Position.Size.
	Size float64
}

// Solved is a start with its exact value.
type Solved struct {
	Start string `json:"start"`
	Value Value  `json:"value"`
}

// StartSolver values the starts of layers. It is safe for concurrent use.
type StartSolver interface {
	// SolveStart is Solver.Solve for the exact value of a start. It searches any earlier one that it has not learnt.
	SolveStart(ctx context.Context, start string) (Result, error)
	// Learn takes in the value of a start. It fails if that is no start, or can have no such value.
	Learn(start string, value Value) error
	// These are as for a Solver.
	Stats() Stats
	Close()
}

// LayerSolver is the Solver of a Layered game.
type LayerSolver interface {
	Solver
	StartSolver
	// Rehearse has a new solver make up the value of every start that a search meets, so that the cost of
	// any layer can be sampled at once. Its values are then false, and only its nodes mean anything.
	Rehearse()
}

// Teach has a solver learn the starts.
func Teach(solver StartSolver, solved []Solved) error {
	for _, s := range solved {
		if err := solver.Learn(s.Start, s.Value); err != nil {
			return err
		}
	}
	return nil
}

// SolveStarts solves each, and counts the nodes.
func SolveStarts(ctx context.Context, solver StartSolver, starts []string) (solved []Solved, nodes uint64, err error) {
	for _, start := range starts {
		result, err := solver.SolveStart(ctx, start)
		if err != nil {
			return nil, 0, err
		}
		solved, nodes = append(solved, Solved{start, result.Value}), nodes+result.Nodes
	}
	return solved, nodes, nil
}
