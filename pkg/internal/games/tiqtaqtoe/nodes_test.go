package tiqtaqtoe

import (
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// One thread is deterministic, so lost pruning shows here without any timing.
// When a change lowers a count by more than the margin, lower its pin.
func TestNodeCountsStayPinned(t *testing.T) {
	const margin = 0.1
	for _, pin := range []struct {
		options, moves string
		nodes          float64
	}{
		{"level=2", "", 754_000},
		{"level=2 objective=score", "", 78_000},
		{"level=3", "", 2_390_000},
		{"level=4 objective=score", "", 6_030_000},
		{"level=5 board=2x3 line=2", "", 70_000},
		{"level=1 board=3x4 objective=score", "", 2_360_000},
		{"level=2 board=4x4 line=4 objective=score", "6-11 e6-7 1-10 e1-4 16 e16-13", 762_000},
	} {
		problem := open(t, pin.options, pin.moves)
		solver := newSolver(t, problem.Game, game.SolverConfig{Memory: 256 << 20})
		openings, err := game.Classes(problem.Root)
		if err != nil {
			t.Fatal(err)
		}
		for _, opening := range openings {
			valueOf(t, solver, opening.Next)
		}
		if nodes := float64(solver.Stats().Nodes); nodes > pin.nodes*(1+margin) || nodes < pin.nodes*(1-margin) {
			t.Errorf("%s: %.0f nodes, pinned at %.0f", pin.options, nodes, pin.nodes)
		}
	}
}
