package analysis

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// watched is a game whose solvers count their memory, and never finish a
// position with more than stallAbove nodes.
type watched struct {
	game.Game
	*meter
	stallAbove float64
}

type meter struct{ made, held atomic.Int64 }

type watchedSolver struct {
	game.Solver
	watched
	memory int64
}

func (w watched) NewSolver(config game.SolverConfig) (game.Solver, error) {
	solver, err := w.Game.NewSolver(config)
	if err != nil {
		return nil, err
	}
	w.made.Add(1)
	w.held.Add(config.Memory)
	return watchedSolver{solver, w, config.Memory}, nil
}

func (s watchedSolver) Solve(ctx context.Context, p game.Position, goal game.Goal) (game.Result, error) {
	if s.stallAbove > 0 && p.Size() > s.stallAbove {
		<-ctx.Done()
		return game.Result{}, ctx.Err()
	}
	return s.Solver.Solve(ctx, p, goal)
}

func (s watchedSolver) Close() {
	s.held.Add(-s.memory)
	s.Solver.Close()
}

func (m *meter) watch(problem game.Problem, stallAbove float64) game.Problem {
	problem.Game = watched{problem.Game, m, stallAbove}
	return problem
}

func TestSolversStayWarmWithinTheBudget(t *testing.T) {
	const room = 3 * leastGrant
	var m meter
	a := New(Config{Memory: budget.Query.Total(room), Threads: 2})
	for _, level := range []string{"1", "2", "3", "4", "5"} {
		for _, moves := range []string{"", "1-2"} {
			mustAnalyze(t, a, m.watch(open(t, "tiqtaqtoe", moves, "level", level, "board", "2x3", "line", "2"), 0))
			if m.held.Load() > room+1<<20 {
				t.Fatalf("solvers hold %d bytes of a budget of %d", m.held.Load(), room)
			}
		}
	}
	a.Close()
	if m.made.Load() != 5 || m.held.Load() != 0 {
		t.Errorf("%d solvers were made for 5 sets of rules, and %d bytes are still held", m.made.Load(), m.held.Load())
	}
}

func TestASolverGrowsOnlyForALargerSearch(t *testing.T) {
	var m meter
	a := newAnalyzer(t, Config{})
	for _, step := range []struct {
		moves string
		made  int64
	}{{"1 5 2-9 e2-7", 1}, {"1 5 2-9 e2-8", 1}, {"", 2}, {"1 5", 2}} {
		if mustAnalyze(t, a, m.watch(open(t, "tiqtaqtoe", step.moves), 0)); m.made.Load() != step.made {
			t.Errorf("after %q, %d solvers were made, want %d", step.moves, m.made.Load(), step.made)
		}
	}
}

func TestTooLittleMemoryIsBadInput(t *testing.T) {
	problem := open(t, "tiqtaqtoe", "")
	_, err := newAnalyzer(t, Config{Memory: 1000}).Analyze(t.Context(), problem, nil)
	if !errors.As(err, new(*game.InputError)) || !strings.Contains(err.Error(), "pass at least --memory") {
		t.Errorf("got %v, want bad input that names the least memory", err)
	}
}

func TestEndlessSearchesLeaveRoomForCheapOnesAndStopWhenCancelled(t *testing.T) {
	var m meter
	a := newAnalyzer(t, Config{Threads: 1, Memory: budget.Server.Total(16 * leastGrant), Shared: true})
	ctx, cancel := context.WithCancel(t.Context())
	var endless sync.WaitGroup
	const late = "1 5 2-9 e2-7 e5-6"
	for _, level := range []string{"3", "4", "5"} {
		problem := m.watch(open(t, "tiqtaqtoe", "", "level", level), open(t, "tiqtaqtoe", late, "level", level).Root.Size()*10)
		running := make(chan struct{})
		announce := sync.OnceFunc(func() { close(running) })
		endless.Go(func() {
			defer announce()
			if _, err := a.Analyze(ctx, problem, func(progress.State) { announce() }); !errors.Is(err, context.Canceled) {
				t.Errorf("an endless search ended with %v", err)
			}
		})
		<-running
		if level == "4" {
			// The two hold all but the reserve.
			mustAnalyze(t, a, open(t, "goff", "1-9 2-5 5-9 3-7 1-2"))
		}
	}
	mustAnalyze(t, a, open(t, "tiqtaqtoe", late, "level", "3"))
	cancel()
	endless.Wait()
}
