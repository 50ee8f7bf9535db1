package verify_test

import (
	"context"
	"slices"
	"testing"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

// tabled is a solve with a table of rounds. It is too small to store one itself, so the test does that.
type tabled struct {
	*rig
	layers []game.Layer
	table  []game.Solved
}

func newTabled(t *testing.T) tabled {
	t.Helper()
	s := tabled{rig: solved(t, nil, 1, "", "level", "3", "board", "1x5", "objective", "score")}
	var err error
	s.layers, err = s.problem.Game.(game.Layered).Layers(t.Context(), s.problem.Root)
	must(t, err)
	solver := solvertest.NewSolver(t, s.problem.Game, game.SolverConfig{})
	for _, layer := range s.layers {
		found, _, err := game.SolveStarts(t.Context(), solver.(game.LayerSolver), layer.Starts)
		must(t, err)
		s.table = append(s.table, found...)
	}
	return s
}

func (s tabled) store(table []game.Solved) { must(s.t, solves.BeginTable(s.state, s.problem, table)) }

func TestASolveIsNotConfirmedUntilItsTableIs(t *testing.T) {
	s := newTabled(t)
	s.confirms(s.all())
	s.store(s.table)
	s.says("Confirmed only in part")
	if covered := s.confirms(s.all()); !covered.TwinsByReference || covered.RoundsByReference != len(s.table) {
		t.Errorf("got %+v", covered)
	}
	s.confirms(inProcess)
}

func TestAWrongEntryInEachLayerIsFound(t *testing.T) {
	s := newTabled(t)
	if len(s.layers) < 3 {
		t.Fatalf("only %d layers", len(s.layers))
	}
	for _, layer := range s.layers {
		wrong := slices.Clone(s.table)
		i := slices.IndexFunc(wrong, func(round game.Solved) bool { return round.Start == layer.Starts[0] })
		wrong[i].Value = hopeless
		s.store(wrong)
		// The second run must not overlook the table, which the first has set aside.
		for range 2 {
			if at := s.refutes(s.all(), "1/1024"); at != wrong[i].Start {
				t.Errorf("got %v, want it at %s", at, wrong[i].Start)
			}
		}
		if left := solves.Table(s.state, s.problem); len(left) > 0 {
			t.Errorf("%d rounds of a refuted solve are still in use", len(left))
		}
		s.store(s.table)
		s.confirms(s.all())
	}
}

// confused is a game whose tuned search takes one start for the twin of another.
type confused struct {
	game.Game
	game.Layered
	twins map[string]string
}

func (g confused) NewSolver(config game.SolverConfig) (game.Solver, error) {
	solver, err := g.Game.NewSolver(config)
	if err != nil {
		return nil, err
	}
	return confusedSolver{solver.(game.LayerSolver), g.twins}, nil
}

type confusedSolver struct {
	game.LayerSolver
	twins map[string]string
}

func (s confusedSolver) SolveStart(ctx context.Context, start string) (game.Result, error) {
	if twin, ok := s.twins[start]; ok {
		start = twin
	}
	return s.LayerSolver.SolveStart(ctx, start)
}

func TestAWrongTwinIsFound(t *testing.T) {
	const won, drawn = "start:oxx.o:x", "start:oxx.o:o"
	s := newTabled(t)
	s.store(slices.DeleteFunc(s.table, func(round game.Solved) bool { return round.Start == drawn }))
	s.problem.Game = confused{s.problem.Game, s.problem.Game.(game.Layered), map[string]string{drawn: won}}
	if at := s.refutes(inProcess, "twin"); at != drawn {
		t.Errorf("got %v", at)
	}
}
