package main

import (
	"context"
	"iter"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// thread is one task's search. It runs from one look at its context to the next, and its nodes give the time.
type thread struct {
	*machine
	context.Context
	task    wire.Task
	resume  func() (struct{}, bool)
	pause   func(struct{}) bool
	abandon func()

	began       time.Duration
	cancelled   bool
	asked, told bool
	searchState game.SearchState
	// replayed is the nodes of starts that it has taken from cluster.starts, and has yet to be charged for.
	replayed uint64
	outcome  *wire.Outcome
}

func (m *machine) newThread(task wire.Task) *thread {
	t := &thread{machine: m, Context: context.Background(), task: task, began: m.now, told: true}
	t.resume, t.abandon = iter.Pull(t.search)
	return t
}

func (t *thread) search(pause func(struct{}) bool) {
	t.pause = pause
	solver, outcome := t.solver, &wire.Outcome{Task: t.task.ID, Key: t.task.Key}
	if layered, ok := solver.(game.LayerSolver); ok {
		solver = replayer{layered, t}
	}
	if err := t.task.Do(t, t.problem.Root, solver, t, outcome); err == nil {
		t.outcome = outcome
	} else if !t.cancelled {
		outcome.Error, t.outcome = err.Error(), outcome
	}
}

// replayer searches each start once for all the clusters of a run, as no start's search gains by another's.
type replayer struct {
	game.LayerSolver
	thread *thread
}

func (r replayer) SolveStart(ctx context.Context, start string) (game.Result, error) {
	if result, known := r.thread.starts[start]; known {
		r.thread.replayed += result.Nodes
		return result, ctx.Err()
	}
	result, err := r.LayerSolver.SolveStart(ctx, start)
	if err == nil {
		r.thread.starts[start] = result
	}
	return result, err
}

func (t *thread) advance() {
	_, more := t.resume()
	counted := t.solver.Stats().Nodes
	nodes := counted - t.counted + t.replayed
	took := seconds(float64(nodes) / t.rate)
	t.searched, t.nodes, t.searching = t.searched+nodes, t.nodes+nodes, t.searching+took
	end := t.now + took + t.debt
	t.counted, t.replayed, t.debt = counted, 0, 0
	if more {
		t.at(end, t.advance)
		return
	}
	if t.outcome != nil {
		t.outcome.Seconds = (end - t.began).Seconds()
	}
	t.at(end, func() { t.next(t) })
}

// Err is the search's look at its context, at which the rest of the cluster gets its turn.
func (t *thread) Err() error {
	if !t.pause(struct{}{}) || t.cancelled {
		return context.Canceled
	}
	return nil
}

func (t *thread) Asking() bool { return t.asked || !t.told }

func (t *thread) Follow(s game.SearchState) {
	if t.asked {
		t.debt += time.Duration(len(s.Line)) * lineTime
		t.report(wire.Report{SearchStates: map[uint64]game.SearchState{t.task.ID: s}, Answered: t.task.ID})
	}
	t.searchState, t.asked, t.told = s.Brief(), false, true
}
