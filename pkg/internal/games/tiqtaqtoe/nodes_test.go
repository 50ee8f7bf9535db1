package tiqtaqtoe

import (
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// One thread is deterministic, so lost pruning shows here without any timing.
// When a change lowers a count by more than the margin, lower its pin.
func TestNodeCountsStayPinned(t *testing.T) {
	const margin = 0.1
	for options, pin := range map[string]float64{
		"level=2":                           880_000,
		"level=2 objective=score":           146_000,
		"level=3":                           2_790_000,
		"level=4 objective=score":           5_400_000,
		"level=5 board=2x3 line=2":          95_000,
		"level=1 board=3x4 objective=score": 2_860_000,
	} {
		problem := open(t, options, "")
		solver := newSolver(t, problem.Game, game.SolverConfig{})
		openings, err := game.Classes(problem.Root)
		if err != nil {
			t.Fatal(err)
		}
		for _, opening := range openings {
			valueOf(t, solver, opening.Next)
		}
		if nodes := float64(solver.Stats().Nodes); nodes > pin*(1+margin) || nodes < pin*(1-margin) {
			t.Errorf("%s: %.0f nodes, pinned at %.0f", options, nodes, pin)
		}
	}
}
