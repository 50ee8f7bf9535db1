package worker

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// reporter keeps the tasks that a session holds, and tells the coordinator of
// each change. Its lock keeps the reports in the order of those changes.
type reporter struct {
	*process
	subject string

	mu sync.Mutex
	// solver is nil once it is retired, and totals then include its own.
	solver game.Solver
	totals wire.WorkerStats
	role   wire.Role
	held   map[uint64]context.CancelFunc
	leads  map[uint64]string
	// A term is the service of one run. Its cost counts from the nodes and the CPU time at its start.
	run       string
	term      int
	termNodes uint64
	termCPU   float64
}

// follow answers an announcement. The tasks of an earlier run are dropped.
func (r *reporter) follow(run string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if run != r.run && r.solver != nil {
		for _, cancel := range r.held {
			cancel()
		}
		clear(r.held)
		r.run, r.term, r.termNodes, r.termCPU = run, int(r.terms.Add(1)), r.current().Nodes, cpuSeconds()
	}
	r.report(nil)
}

func (r *reporter) become(role wire.Role) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.role = role
	r.report(nil)
}

// retire takes the last totals from a solver whose searches have ended.
func (r *reporter) retire() {
	r.become(wire.Leaving)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.totals, r.solver = r.current(), nil
	r.totals.MemoEntries, r.totals.MemoCapacity = 0, 0
}

// take holds a task, unless it is of another run or is held already.
func (r *reporter) take(task wire.Task, cancel context.CancelFunc) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if task.Run != r.run || r.held[task.ID] != nil {
		return false
	}
	r.held[task.ID] = cancel
	r.report(nil)
	return true
}

// lead notes a task's best move so far.
func (r *reporter) lead(task uint64, move string, tell bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.leads[task] = move; tell {
		r.report(nil)
	}
}

// release lets go of a task. One that was cancelled has no outcome.
func (r *reporter) release(task uint64, outcome *wire.Outcome) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if outcome != nil && outcome.Result != nil {
		r.totals.Tasks++
	}
	delete(r.held, task)
	delete(r.leads, task)
	r.report(outcome)
}

func (r *reporter) cancel(tasks []uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, id := range tasks {
		if cancel := r.held[id]; cancel != nil {
			cancel()
		}
	}
}

// stats returns the worker's totals over every solve so far.
func (r *reporter) stats() wire.WorkerStats {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.current()
}

// current and report need r.mu.
func (r *reporter) current() wire.WorkerStats {
	t := r.describe(r.totals)
	if t.Busy = len(r.held); r.solver == nil {
		return t
	}
	search := r.solver.Stats()
	t.Nodes += search.Nodes
	t.MemoLookups += search.MemoLookups
	t.MemoHits += search.MemoHits
	t.MemoEvictions += search.MemoEvictions
	t.MemoEntries, t.MemoCapacity = search.MemoEntries, search.MemoCapacity
	switch {
	case t.Busy > 0:
		t.Idle = ""
	case r.role == wire.Preparing:
		t.Idle = "filling its memo"
	case t.Idle == "":
		t.Idle = "no task is waiting"
	}
	return t
}

func (r *reporter) report(outcome *wire.Outcome) {
	s := r.current()
	s.Nodes, s.CPUSeconds = s.Nodes-r.termNodes, s.CPUSeconds-r.termCPU
	r.send(r.subject, wire.Report{
		Run: r.run, Role: r.role, Stint: r.term, Stats: s, Holding: slices.Collect(maps.Keys(r.held)), Leads: r.leads, Outcome: outcome,
	})
}
