package cluster

import (
	"context"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// layered is about the smallest solve that rests on layers.
var layered = []string{"--level", "3", "--board", "2x5", "--objective", "score"}

// riggedLayers keeps the layers of a rigged game, and gives each start a tenth of the pace.
type riggedLayers struct {
	riggedGame
	game.Layered
}

type riggedLayerSolver struct {
	*riggedSolver
	layers game.LayerSolver
}

func rigGame(g game.Game) game.Game {
	if layers, ok := g.(game.Layered); ok {
		return riggedLayers{riggedGame{g}, layers}
	}
	return riggedGame{g}
}

func (g riggedLayers) NewSolver(config game.SolverConfig) (game.Solver, error) {
	solver, err := g.riggedGame.NewSolver(config)
	if err != nil {
		return nil, err
	}
	rigged := solver.(*riggedSolver)
	return riggedLayerSolver{rigged, rigged.Solver.(game.LayerSolver)}, nil
}

func (s riggedLayerSolver) SolveStart(ctx context.Context, start string) (game.Result, error) {
	wait, _ := time.ParseDuration(os.Getenv(paceVariable))
	select {
	case <-time.After(wait / 10):
	case <-ctx.Done():
	}
	return s.layers.SolveStart(ctx, start)
}

func (s riggedLayerSolver) Learn(start string, v game.Value) error { return s.layers.Learn(start, v) }

func (s riggedLayerSolver) Rehearse() { s.layers.Rehearse() }

func startsDone(s wire.Snapshot) (done, all int) {
	for _, l := range s.Layers {
		done, all = done+l.Done, all+l.Starts
	}
	return done, all
}

func TestLayersOutliveAKillAndReachALateWorker(t *testing.T) {
	r := newRig(t)
	problem := ok(games.Builtin().Open(game.Spec{Options: map[string]string{"level": "3", "board": "2x5", "objective": "score"}}))
	first, early := r.coordinator(layered), r.worker("early", pace(500*time.Millisecond))
	testkit.Eventually(t, "some batches", func() bool { return len(solves.Table(r.state, problem)) >= 10 })
	first.Kill()
	early.Kill()
	recorded := solves.Table(r.state, problem)

	second := r.coordinator(layered)
	done, all := startsDone(r.watch("the layers", func(s wire.Snapshot) bool { return len(s.Layers) > 0 }))
	if done != len(recorded) || done == all {
		t.Fatalf("%d starts were recorded, and the next run has %d of %d", len(recorded), done, all)
	}
	r.worker("late")
	second.agrees(undisturbed(t, layered...))
	whole := solves.Table(r.state, problem)
	same := func(a, b game.Solved) bool { return a.Start == b.Start && a.Value.Equal(b.Value) }
	if len(whole) != all || !slices.EqualFunc(whole[:len(recorded)], recorded, same) {
		t.Errorf("the table has %d lines for %d starts, or has lost some of the first run's", len(whole), all)
	}
}
