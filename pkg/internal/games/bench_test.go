package games

import (
	"fmt"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// BenchmarkSolve searches every opening on one thread, without the queue. It is
// also a workload to profile.
func BenchmarkSolve(b *testing.B) {
	for _, spec := range []game.Spec{
		{Options: map[string]string{"level": "3"}},
		{Options: map[string]string{"level": "4"}},
		{Options: map[string]string{"level": "5"}},
		{Options: map[string]string{"board": "2x5"}},
		{Options: map[string]string{"board": "3x4", "objective": "score"}},
		{Options: map[string]string{"board": "3x4", "level": "1"}},
		{Game: "online"},
		{Game: "online", Options: map[string]string{"quantumness": "3"}},
		{Game: "goff"},
		{Game: "quantum-tictactoe"},
	} {
		b.Run(fmt.Sprint(spec.Game, spec.Options), func(b *testing.B) {
			problem, err := Builtin().Open(spec)
			if err != nil {
				b.Fatal(err)
			}
			var nodes uint64
			for b.Loop() {
				nodes = solveOpenings(b, problem)
			}
			b.ReportMetric(float64(nodes), "nodes")
		})
	}
}

func solveOpenings(b *testing.B, problem game.Problem) (nodes uint64) {
	openings, err := game.Classes(problem.Root)
	if err != nil {
		b.Fatal(err)
	}
	solver, err := problem.Game.NewSolver(game.SolverConfig{Memory: 2 << 30})
	if err != nil {
		b.Fatal(err)
	}
	defer solver.Close()
	for _, opening := range openings {
		if _, err := solver.Solve(b.Context(), opening.Next, game.Goal{}); err != nil {
			b.Fatal(err)
		}
	}
	return solver.Stats().Nodes
}
