package main

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// What a worker is charged beside its nodes. The figures are estimates.
const (
	taskTime  = 150 * time.Microsecond
	batchTime = 10 * time.Microsecond
	entryTime = 200 * time.Nanosecond
	lineTime  = 500 * time.Microsecond
)

// worker does what package worker does with one thread, around the real solver. A
// search runs from one look at its context to the next, and its nodes give the time.
type worker struct {
	*cluster
	context.Context
	id       string
	solver   game.Solver
	up, down link
	outbox   wire.Outbox

	queue []wire.Task
	// task is the one being searched, if resume is not nil.
	task        wire.Task
	resume      func() (struct{}, bool)
	pause       func(struct{}) bool
	abandon     func()
	began       time.Duration
	cancelled   bool
	asked, told bool
	standing    game.Standing
	outcome     *wire.Outcome
	counted     uint64
	// debt is time that it has spent on other things than nodes.
	debt time.Duration
}

func (c *cluster) hire(id string) (w *worker, err error) {
	w = &worker{cluster: c, Context: context.Background(), id: id}
	if w.solver, err = c.problem.Game.NewSolver(game.SolverConfig{Memory: c.memory, Size: c.problem.Root.Size(), Store: w}); err != nil {
		return nil, err
	}
	c.members, c.byID[id] = append(c.members, w), w
	interval := wire.ShareInterval(c.workers)
	c.every(time.Duration(c.jitter.Int64N(int64(interval))), interval, w.share)
	w.report(wire.Report{})
	return w, nil
}

func (w *worker) close() {
	if w.resume != nil {
		w.abandon()
	}
	w.solver.Close()
}

func (w *worker) report(r wire.Report) {
	r.Worker, r.Run, r.Role, r.Stint = w.id, run, wire.Serving, 1
	r.Stats = wire.WorkerStats{Name: w.id, Threads: 1, Nodes: w.counted}
	if w.resume != nil {
		r.Holding = []uint64{w.task.ID}
	}
	for _, t := range w.queue {
		r.Queued = append(r.Queued, t.ID)
	}
	bytes := w.size(r)
	w.carry(&w.up, bytes, func() { w.receive(r, bytes) })
}

func (w *worker) announce() {
	var r wire.Report
	if w.resume != nil && w.standing.Nodes > 0 {
		r.Standings = map[uint64]game.Standing{w.task.ID: w.standing}
	}
	w.told = false
	w.report(r)
}

func (w *worker) take(t wire.Task) {
	if w.queue = append(w.queue, t); w.resume == nil {
		w.next()
	}
}

func (w *worker) cancel(c wire.Cancel) {
	w.queue = slices.DeleteFunc(w.queue, func(t wire.Task) bool { return slices.Contains(c.Tasks, t.ID) })
	w.cancelled = w.cancelled || slices.Contains(c.Tasks, w.task.ID)
	w.asked = w.asked || slices.Contains(c.Ask, w.task.ID)
}

// next reports the end of one task together with the start of another.
func (w *worker) next() {
	ended := w.outcome
	if w.outcome, w.resume = nil, nil; len(w.queue) > 0 {
		w.task, w.queue = w.queue[0], w.queue[1:]
		w.began, w.cancelled, w.asked, w.told, w.standing, w.debt = w.now, false, false, true, game.Standing{}, taskTime
		w.resume, w.abandon = iter.Pull(w.search)
		w.at(w.now, w.advance)
	}
	w.report(wire.Report{Outcome: ended})
}

func (w *worker) search(pause func(struct{}) bool) {
	w.pause = pause
	position, _, err := game.Replay(w.problem.Root, w.task.Moves)
	var result game.Result
	if goal := w.task.Goal; err == nil {
		goal.Watcher = w
		result, err = w.solver.Solve(w, position, goal)
	}
	if err == nil {
		w.outcome = &wire.Outcome{Task: w.task.ID, Key: w.task.Key, Result: &result}
	} else if !w.cancelled {
		w.outcome = &wire.Outcome{Task: w.task.ID, Key: w.task.Key, Error: err.Error()}
	}
}

func (w *worker) advance() {
	_, more := w.resume()
	nodes := w.solver.Stats().Nodes - w.counted
	searched := seconds(float64(nodes) / w.rate)
	w.counted, w.nodes, w.searching = w.counted+nodes, w.nodes+nodes, w.searching+searched
	end := w.now + searched + w.debt
	if w.debt = 0; more {
		w.at(end, w.advance)
		return
	}
	if w.outcome != nil {
		w.outcome.Seconds = (end - w.began).Seconds()
	}
	w.at(end, w.next)
}

// Err is the search's look at its context, at which the rest of the cluster gets its turn.
func (w *worker) Err() error {
	if !w.pause(struct{}{}) || w.cancelled {
		return context.Canceled
	}
	return nil
}

func (w *worker) Lead(string) {}

func (w *worker) Asking() bool { return w.asked || !w.told }

func (w *worker) Follow(s game.Standing) {
	if w.asked {
		w.debt += lineTime
		w.report(wire.Report{Standings: map[uint64]game.Standing{w.task.ID: s}, Answered: w.task.ID})
	}
	w.standing, w.asked, w.told = s.Brief(), false, true
}

// Get finds nothing: a simulated worker has no disk.
func (w *worker) Get([]byte) []byte { return nil }

func (w *worker) Put(key, value []byte) { w.PutRanked(key, value, 0) }

func (w *worker) PutRanked(key, value []byte, nodes uint64) { w.outbox.Add(key, value, nodes) }

func (w *worker) Least() uint64 { return w.outbox.LeastHint() }

func (w *worker) share() {
	s := w.outbox.Take(w.workers)
	batch, count := append(s.Costly, s.Hints...), s.Count
	if count == 0 {
		return
	}
	w.carry(&w.up, len(batch), func() {
		for _, other := range w.members {
			if other != w {
				w.carry(&other.down, len(batch), func() {
					other.debt += batchTime + time.Duration(count)*entryTime
					w.err = cmp.Or(w.err, batch.Each(other.solver.Absorb))
				})
			}
		}
	})
}
