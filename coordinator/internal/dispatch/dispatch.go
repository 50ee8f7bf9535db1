// Package dispatch follows the tasks of a plan through the queue and the
// workers, and gives up on those that are lost. Like the plan it is a
// deterministic state machine: any message to or from it may be lost, repeated
// or late.
package dispatch

import (
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// TickInterval is how often Tick is to be called. Leases count ticks, not time,
// so that a coordinator that was paused does not find every worker dead.
const TickInterval = 500 * time.Millisecond

const (
	// A solve ends when one position has failed, or lost its worker, this often.
	maxErrors, maxDeaths = 3, 8
	// A task that idle workers have not taken for this many ticks is not in the queue.
	starvedTicks = 4
)

// Config is what a Dispatcher needs besides its plan.
type Config struct {
	Problem game.Problem
	Run     string
	Lease   time.Duration
	// Resumed is how many tasks earlier runs finished.
	Resumed int
	Log     *slog.Logger
	OnTask  func(time.Duration)
}

// Actions are what a Dispatcher asks of the world.
type Actions struct {
	Facts   []plan.Fact
	Publish []wire.Task
	// Cancel has tasks by the ID of their worker.
	Cancel map[string][]uint64
	// Announce says that the workers have changed.
	Announce bool
	// Rebuild says that the queue has lost tasks.
	Rebuild bool
	// Wake, if not 0, is when to call Next again.
	Wake time.Duration
}

// assignment is a task that is published and still wanted.
type assignment struct {
	plan.Task
	// holder is nil while it is in the queue.
	holder  *member
	starved int
}

type setbacks struct{ errors, deaths int }

// Dispatcher is one run of a solve.
type Dispatcher struct {
	Config
	plan        *plan.Plan
	assignments map[uint64]*assignment
	roster
	// setbacks are by key, for positions that have not yet had a result.
	setbacks map[string]setbacks
	actions  Actions
	err      error

	done, cancelled int
	redeliveries    uint64
	// The Size and the seconds of finished tasks give the pace of the search.
	size, seconds float64
}

// New returns a dispatcher with no workers.
func New(p *plan.Plan, cfg Config) *Dispatcher {
	return &Dispatcher{Config: cfg, plan: p, assignments: map[uint64]*assignment{}, setbacks: map[string]setbacks{}, roster: roster{byID: map[string]*member{}}}
}

// Next returns what is to be done. It publishes nothing unless the queue is open.
func (d *Dispatcher) Next(now time.Duration, open bool) (Actions, error) {
	slots := 0
	if open {
		slots = d.slots()
	}
	step, err := d.plan.Next(now, slots)
	for _, t := range step.Issue {
		if !slices.Contains(step.Cancel, t.ID) {
			d.assignments[t.ID] = &assignment{Task: t}
			d.actions.Publish = append(d.actions.Publish, wire.Task{Run: d.Run, ID: t.ID, Moves: t.Moves, Key: t.Key, Goal: t.Goal})
		}
	}
	for _, id := range step.Cancel {
		if f := d.assignments[id]; f != nil {
			// One that is still in the queue is cancelled when a worker reports it.
			if f.holder != nil {
				d.cancel(f.holder, id)
			}
			d.forget(f)
			d.cancelled++
		}
	}
	actions := d.actions
	actions.Facts, actions.Wake, d.actions = step.Facts, step.Wake, Actions{}
	if err == nil {
		err = d.err
	}
	return actions, err
}

func (d *Dispatcher) cancel(m *member, id uint64) {
	if d.actions.Cancel == nil {
		d.actions.Cancel = map[string][]uint64{}
	}
	d.actions.Cancel[m.id] = append(d.actions.Cancel[m.id], id)
}

// forget drops an assignment.
func (d *Dispatcher) forget(f *assignment) {
	delete(d.assignments, f.ID)
	d.plan.Lose(f.ID)
	if m := f.holder; m != nil {
		m.held = slices.DeleteFunc(m.held, func(h *assignment) bool { return h == f })
	}
}

func (d *Dispatcher) redeliver(f *assignment) {
	d.forget(f)
	d.redeliveries++
}

// Report takes in what a worker says. wall is only for showing.
func (d *Dispatcher) Report(now time.Duration, wall time.Time, r wire.Report) {
	if r.Run != d.Run {
		return
	}
	m := d.hear(r, wall)
	if r.Outcome != nil {
		d.finish(m, *r.Outcome)
	}
	if r.Role != wire.Serving {
		r.Holding = nil
	}
	for _, id := range r.Holding {
		switch f := d.assignments[id]; {
		case f != nil && f.holder == nil:
			f.holder, m.held = m, append(m.held, f)
			d.plan.Start(id, now)
		case f == nil || f.holder != m:
			d.cancel(m, id)
		}
		if move, ok := r.Leads[id]; ok {
			d.plan.Lead(id, move)
		}
	}
	// What a worker no longer holds was handed back, or its result was lost.
	for _, f := range slices.Clone(m.held) {
		if !slices.Contains(r.Holding, f.ID) {
			d.redeliver(f)
		}
	}
}

func (d *Dispatcher) finish(m *member, o wire.Outcome) {
	size := d.plan.Size(o.Task)
	if f := d.assignments[o.Task]; f != nil {
		if o.Result != nil && (o.Key != f.Key || !plan.Meets(d.Problem.Game, *o.Result, f.Goal)) {
			o.Result, o.Error = nil, "the result does not answer the task"
		}
		if o.Result == nil {
			d.fail(f, m, o.Error)
		} else {
			d.forget(f)
		}
	}
	if o.Result != nil && d.plan.Finish(o.Task, o.Key, *o.Result) {
		delete(d.setbacks, o.Key)
		d.done++
		m.tasks++
		d.size, d.seconds = d.size+size, d.seconds+max(o.Seconds, 0)
		if d.OnTask != nil {
			d.OnTask(time.Duration(o.Seconds * float64(time.Second)))
		}
	}
}

func (d *Dispatcher) where(f *assignment) string {
	return plan.Where(slices.Concat(d.Problem.Spec.Moves, f.Moves))
}

func (d *Dispatcher) fail(f *assignment, m *member, cause string) {
	d.redeliver(f)
	s := d.setbacks[f.Key]
	s.errors++
	if d.setbacks[f.Key] = s; s.errors >= maxErrors && d.err == nil {
		d.err = fmt.Errorf("the search failed %d times %s, last on worker %q: %s", s.errors, d.where(f), m.stats.Name, cause)
	}
}

// Tick marks the passing of a TickInterval during which the broker was in reach.
func (d *Dispatcher) Tick(now time.Duration) {
	idle := false
	for _, m := range d.members {
		m.measure(now)
		if m.silent++; m.alive && time.Duration(m.silent)*TickInterval > max(d.Lease, 2*TickInterval) {
			d.expire(m)
		}
		idle = idle || m.serving() && m.silent <= 2 && m.stats.Busy < m.stats.Threads
	}
	d.forgetDead()
	for _, f := range d.assignments {
		if f.holder == nil && idle {
			f.starved++
			d.actions.Rebuild = d.actions.Rebuild || f.starved >= starvedTicks
		}
	}
}

func (d *Dispatcher) expire(m *member) {
	if m.involved() {
		d.Log.Warn("lost a worker: its tasks go to others", "worker", m.stats.Name, "tasks", len(m.held))
	}
	m.alive, d.actions.Announce = false, true
	for _, f := range slices.Clone(m.held) {
		d.redeliver(f)
		s := d.setbacks[f.Key]
		s.deaths++
		if d.setbacks[f.Key] = s; s.deaths >= maxDeaths && d.err == nil {
			d.err = fmt.Errorf("%d workers died or fell silent %s, last %q: see its log for the cause", s.deaths, d.where(f), m.stats.Name)
		}
	}
}

// QueueEmptied says that the tasks that no worker has taken are gone.
func (d *Dispatcher) QueueEmptied() {
	for _, id := range slices.Sorted(maps.Keys(d.assignments)) {
		if f := d.assignments[id]; f.holder == nil {
			d.redeliver(f)
		}
	}
}

// Describe fills in the parts of a snapshot that the dispatcher knows.
func (d *Dispatcher) Describe(now time.Duration, s *wire.Snapshot) {
	// Before any task has ended, the pace is a guess that soon stops mattering.
	const guess, weight = 2e7, 0.01
	progress, openings := d.plan.Progress(now, (d.size+guess*weight)/(d.seconds+weight))
	s.Progress, s.Openings = progress, make([]wire.Opening, len(openings))
	for i, o := range openings {
		s.Openings[i] = wire.Opening{Move: o.Move.Name, Label: o.Move.Label, Progress: o.Progress, Value: o.Value}
	}
	s.Redeliveries, s.UnlistedNodes = d.redeliveries, d.unlistedNodes
	s.Tasks = wire.TaskCounts{Waiting: d.plan.Waiting(), Done: d.Resumed + d.done, Resumed: d.Resumed, Cancelled: d.cancelled}
	for _, f := range d.assignments {
		if f.holder == nil {
			s.Tasks.Queued++
		} else {
			s.Tasks.Running++
		}
	}
	s.Workers, s.Nodes, s.NodesPerSecond = d.describeWorkers(), 0, 0
	for _, w := range s.Workers {
		s.Nodes += w.Nodes
		s.NodesPerSecond += w.NodesPerSecond
	}
}
