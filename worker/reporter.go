package worker

import (
	"cmp"
	"context"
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
	solver wire.Searcher
	totals wire.WorkerStats
	role   wire.Role
	// running has a job for each busy thread, and queued those that wait for one.
	running, queued []*job
	// trouble is why no task can be fetched, or is empty.
	trouble string
	// A term is the service of one run. Its cost counts from the nodes and the CPU time at its start.
	run       string
	term      int
	termNodes uint64
	termCPU   float64
	// thrashing says that the log has the warning of that.
	thrashing bool
}

// follow answers an announcement. The tasks of an earlier run are dropped.
func (r *reporter) follow(run string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if run != r.run && r.solver != nil {
		r.dropJobs(func(*job) bool { return true })
		r.run, r.term, r.termNodes, r.termCPU = run, int(r.terms.Add(1)), r.current().Nodes, cpuSeconds()
	}
	searchStates := map[uint64]game.SearchState{}
	for _, j := range r.running {
		if s := j.searchState.Load(); s != nil {
			searchStates[j.ID] = *s
		}
		j.stale.Store(true)
	}
	r.report(wire.Report{SearchStates: searchStates})
}

func (r *reporter) become(role wire.Role) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.role, r.trouble = role, ""
	r.report(wire.Report{})
}

// retire takes the last totals from a solver whose searches have ended.
func (r *reporter) retire() {
	r.become(wire.Leaving)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.totals, r.solver = r.current(), nil
	r.totals.MemoEntries, r.totals.MemoCapacity = 0, 0
}

// standAside hands every task back, as no more can be fetched.
func (r *reporter) standAside(cause string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.role != wire.Preparing || cause != r.trouble {
		r.role, r.trouble = wire.Preparing, cause
		r.report(wire.Report{})
	}
}

// take holds a task, unless it is of another run or is held already. It returns
// the job if a thread is free to begin it.
func (r *reporter) take(ctx context.Context, task wire.Task) *job {
	r.mu.Lock()
	defer r.mu.Unlock()
	same := func(j *job) bool { return j.ID == task.ID }
	if task.Run != r.run || slices.ContainsFunc(r.running, same) || slices.ContainsFunc(r.queued, same) {
		return nil
	}
	j := &job{Task: task, reporter: r}
	j.ctx, j.cancel = context.WithCancel(ctx)
	if len(r.running) == r.Threads {
		r.queued = append(r.queued, j)
		return nil
	}
	r.running = append(r.running, j)
	r.report(wire.Report{})
	return j
}

// release lets go of a job, and returns the next for its thread, if any. One that
// was cancelled has no outcome.
func (r *reporter) release(j *job, outcome *wire.Outcome) (next *job) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if outcome != nil && outcome.Error == "" {
		r.totals.Tasks++
	}
	j.cancel()
	r.running = slices.DeleteFunc(r.running, func(other *job) bool { return other == j })
	r.dropJobs(func(other *job) bool { return other.ctx.Err() != nil })
	if len(r.queued) > 0 {
		next, r.queued = r.queued[0], r.queued[1:]
		r.running = append(r.running, next)
	}
	r.report(wire.Report{Outcome: outcome})
	return next
}

func (r *reporter) cancel(c wire.Cancel) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.dropJobs(func(j *job) bool { return slices.Contains(c.Tasks, j.ID) })
	for _, j := range r.running {
		switch {
		case !slices.Contains(c.Ask, j.ID):
		case j.followed.Load():
			j.asked.Store(true)
		default:
			r.report(j.answer(game.SearchState{}))
		}
	}
}

// answer gives the coordinator the line that it asked for.
func (r *reporter) answer(j *job, s game.SearchState) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.report(j.answer(s))
}

// stats returns the worker's totals over every solve so far.
func (r *reporter) stats() wire.WorkerStats {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.current()
}

// dropJobs, current and report need r.mu. A running job stays until its search has stopped.
func (r *reporter) dropJobs(unwanted func(*job) bool) {
	for _, j := range slices.Concat(r.running, r.queued) {
		if unwanted(j) {
			j.cancel()
		}
	}
	r.queued = slices.DeleteFunc(r.queued, unwanted)
}

func (r *reporter) current() wire.WorkerStats {
	t := r.describe(r.totals)
	t.Fault = cmp.Or(t.Fault, r.trouble)
	t.Busy = len(r.running)
	if r.solver == nil {
		return t
	}
	search := r.solver.Stats()
	if warning := search.Thrashing(); warning != "" && !r.thrashing {
		r.thrashing = true
		r.Logger.Warn(warning)
	}
	t.Nodes += search.Nodes
	t.MemoLookups += search.MemoLookups
	t.MemoHits += search.MemoHits
	t.MemoEvictions += search.MemoEvictions
	t.MemoEntries, t.MemoCapacity = search.MemoEntries, search.MemoCapacity
	switch {
	case t.Busy > 0:
		t.Idle = ""
	case r.role == wire.Preparing:
		t.Idle = cmp.Or(t.Idle, r.trouble, "filling its memo")
	case t.Idle == "":
		t.Idle = "no task is waiting"
	}
	return t
}

// report adds the worker's whole state to some news.
func (r *reporter) report(news wire.Report) {
	news.Run, news.Role, news.Term, news.Stats = r.run, r.role, r.term, r.current()
	news.Stats.Nodes -= r.termNodes
	news.Stats.CPUSeconds -= r.termCPU
	for _, j := range r.running {
		news.Holding = append(news.Holding, j.ID)
	}
	for _, j := range r.queued {
		news.Queued = append(news.Queued, j.ID)
	}
	r.send(r.subject, news)
}
