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
	// A task that its worker has not listed for this many ticks is not in the queue.
	starvedTicks = 4
	// A solve that has no task for a worker for unusedTicks asks for no more workers for satedTicks.
	unusedTicks, satedTicks = 3, 120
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
	Batches []plan.Batch
	Publish []Delivery
	// Cancel is by the ID of the worker.
	Cancel map[string]wire.Cancel
	// Announce says that the workers have changed.
	Announce bool
	// Rebuild says that the queue has lost tasks.
	Rebuild bool
	// Wake, if not 0, is when to call Next again.
	Wake time.Duration
}

// Delivery is a task for one worker.
type Delivery struct {
	Worker string
	wire.Task
}

// assignment is a task that is published and still wanted.
type assignment struct {
	plan.Task
	worker *member
	// published is when, if the worker had a thread free for it, and otherwise 0.
	published time.Duration
	// received says that the worker has listed it, and running that it has begun it.
	received, running bool
	starved           int
}

type setbacks struct{ errors, deaths int }

// Dispatcher is one run of a solve.
type Dispatcher struct {
	Config
	plan        *plan.Plan
	gate        func(game.Result) error
	assignments map[uint64]*assignment
	Roster
	// Table has every start that is known. The tasks of a layer need the bytes that it had when the first was issued.
	Table             wire.Table
	layer, layerNeeds int
	// setbacks are by subject, for positions that have not yet had a result.
	setbacks map[string]setbacks
	actions  Actions
	err      error

	// stranded counts the ticks for which noneHasAQueue.
	stranded int
	// sated counts down the ticks for which it is Sated.
	sated int

	done, cancelled int
	redeliveries    uint64
}

// New returns a dispatcher with no workers.
func New(p *plan.Plan, cfg Config) *Dispatcher {
	d := &Dispatcher{
		Config: cfg, plan: p, gate: game.Gate(cfg.Problem.Game),
		assignments: map[uint64]*assignment{}, setbacks: map[string]setbacks{},
	}
	d.Table.Add(p.Stored())
	d.layerNeeds = d.Table.Bytes()
	return d
}

// Next returns what is to be done. It publishes nothing unless the queue is open.
func (d *Dispatcher) Next(now time.Duration, open bool) (Actions, error) {
	var workers []plan.Worker
	if open {
		workers = d.available()
	}
	step, err := d.plan.Next(now, workers)
	for _, b := range step.Batches {
		d.Table.Add(b.Solved)
	}
	for _, id := range step.Cancel {
		if a := d.assignments[id]; a != nil {
			d.cancel(a.worker, id)
			d.forget(a)
			d.cancelled++
		}
	}
	for _, t := range step.Issue {
		if slices.Contains(step.Cancel, t.ID) {
			continue
		}
		a := &assignment{Task: t, worker: d.byID[t.Worker]}
		if len(a.worker.held) < a.worker.stats.Threads {
			a.published = now
		}
		d.assignments[t.ID] = a
		a.worker.held = append(a.worker.held, a)
		if t.Layer != d.layer {
			d.layer, d.layerNeeds = t.Layer, d.Table.Bytes()
		}
		task := wire.Task{
			Run: d.Run, ID: t.ID, Moves: t.Moves, Key: t.Key, Goal: t.Goal, Starts: t.Starts, Table: d.layerNeeds,
		}
		d.actions.Publish = append(d.actions.Publish, Delivery{t.Worker, task})
	}
	for _, id := range step.Ask {
		if a := d.assignments[id]; a != nil {
			d.tell(a.worker, func(c *wire.Cancel) { c.Ask = append(c.Ask, id) })
		}
	}
	actions := d.actions
	actions.Facts, actions.Batches, actions.Wake = step.Facts, step.Batches, step.Wake
	d.actions = Actions{}
	if err == nil {
		err = d.err
	}
	return actions, err
}

func (d *Dispatcher) cancel(m *member, id uint64) {
	d.tell(m, func(c *wire.Cancel) { c.Tasks = append(c.Tasks, id) })
}

func (d *Dispatcher) tell(m *member, add func(*wire.Cancel)) {
	if d.actions.Cancel == nil {
		d.actions.Cancel = map[string]wire.Cancel{}
	}
	c := d.actions.Cancel[m.id]
	add(&c)
	d.actions.Cancel[m.id] = c
}

// forget drops an assignment.
func (d *Dispatcher) forget(a *assignment) {
	delete(d.assignments, a.ID)
	d.plan.Lose(a.ID)
	a.worker.held = slices.DeleteFunc(a.worker.held, func(h *assignment) bool { return h == a })
}

func (d *Dispatcher) redeliver(a *assignment) {
	d.forget(a)
	d.redeliveries++
}

// Report takes in what a worker says. wall is only for showing.
func (d *Dispatcher) Report(now time.Duration, wall time.Time, r wire.Report) {
	if r.Run != d.Run {
		return
	}
	d.Served(now)
	m := d.hear(r, wall)
	if r.Outcome != nil {
		d.finish(now, m, *r.Outcome)
	}
	listed := slices.Concat(r.Holding, r.Queued)
	if r.Role != wire.Serving {
		listed = nil
	}
	for i, id := range listed {
		a := d.assignments[id]
		if a == nil || a.worker != m {
			d.cancel(m, id)
			continue
		}
		if !a.received && a.published > 0 {
			m.timeRoundTrip(now - a.published)
		}
		a.received = true
		if i < len(r.Holding) {
			a.running = true
			d.plan.Start(id, now)
		}
		if searchState, ok := r.SearchStates[id]; ok && d.admits(searchState) {
			d.plan.Observe(id, now, searchState, id == r.Answered)
		}
	}
	// What a worker no longer holds was handed back, or its result was lost.
	for _, a := range slices.Clone(m.held) {
		if (a.received || r.Role != wire.Serving) && !slices.Contains(listed, a.ID) {
			d.redeliver(a)
		}
	}
}

// admits reports whether all that a search claims to have proved is possible.
func (d *Dispatcher) admits(s game.SearchState) bool {
	for _, step := range s.Line {
		for _, proved := range step.Proved {
			if d.gate(proved) != nil {
				return false
			}
		}
	}
	return true
}

// refusal says why an outcome cannot be taken, or is empty. a is nil if the outcome is late.
func (d *Dispatcher) refusal(a *assignment, o wire.Outcome) string {
	var results []game.Result
	if o.Result != nil {
		results = append(results, *o.Result)
	}
	for _, s := range o.Solved {
		results = append(results, game.Result{Value: s.Value})
	}
	for _, r := range results {
		if err := d.gate(r); err != nil {
			return err.Error() + ": its memo may be faulty, and clean --memo there deletes that"
		}
	}
	if a != nil && o.Error == "" && !d.answers(a, o) {
		return "the result does not answer the task"
	}
	return o.Error
}

func (d *Dispatcher) answers(a *assignment, o wire.Outcome) bool {
	if o.Result == nil {
		return slices.EqualFunc(a.Starts, o.Solved, func(start string, s game.Solved) bool { return start == s.Start })
	}
	return a.Starts == nil && o.Key == a.Key && plan.Meets(d.Problem.Game, *o.Result, a.Goal)
}

func (d *Dispatcher) finish(now time.Duration, m *member, o wire.Outcome) {
	a := d.assignments[o.Task]
	if cause := d.refusal(a, o); cause != "" {
		if a != nil {
			d.fail(a, m, cause)
		}
		return
	}
	took := time.Duration(max(o.Seconds, 0) * float64(time.Second))
	var news bool
	if o.Result != nil {
		news = d.plan.Finish(o.Task, now, took, o.Key, *o.Result)
	} else {
		news = d.plan.FinishBatch(o.Task, now, took, plan.Batch{Solved: o.Solved, Nodes: o.Nodes})
	}
	if news {
		d.done++
		m.tasks++
		if d.OnTask != nil {
			d.OnTask(took)
		}
	}
	if a != nil {
		delete(d.setbacks, a.subject())
		d.forget(a)
	}
}

// subject stays the same when a task is issued again. A batch is cut anew, but from the same end.
func (a *assignment) subject() string {
	if a.Starts != nil {
		return a.Starts[len(a.Starts)-1]
	}
	return a.Key
}

func (d *Dispatcher) where(a *assignment) string {
	if a.Starts != nil {
		return plan.Where([]string{a.subject()}) + " or one of its batch"
	}
	return plan.Where(slices.Concat(d.Problem.Spec.Moves, a.Moves))
}

func (d *Dispatcher) fail(a *assignment, m *member, cause string) {
	d.redeliver(a)
	s := d.setbacks[a.subject()]
	s.errors++
	d.setbacks[a.subject()] = s
	if s.errors >= maxErrors && d.err == nil {
		d.err = fmt.Errorf("the search failed %d times %s, last on worker %q: %s", s.errors, d.where(a), m.stats.Name, cause)
	}
}

// Tick marks the passing of a TickInterval during which the broker was in reach.
func (d *Dispatcher) Tick(now time.Duration) {
	d.Served(now)
	d.sated = max(d.sated-1, 0)
	for _, m := range d.members {
		m.unused++
		if !m.responsive() || len(m.held) > 0 {
			m.unused = 0
		} else if m.unused >= unusedTicks {
			d.sated = satedTicks
		}
	}
	d.age(now, max(int(d.Lease/TickInterval), 2), d.expire)
	// A queue that has gone starves no task if it leaves no worker to give one to.
	d.stranded++
	if !d.noneHasAQueue() {
		d.stranded = 0
	} else if d.stranded%starvedTicks == 0 {
		d.actions.Rebuild = true
	}
	for _, a := range d.assignments {
		if !a.received && a.worker.responsive() {
			a.starved++
			d.actions.Rebuild = d.actions.Rebuild || a.starved >= starvedTicks
		}
	}
}

func (d *Dispatcher) expire(m *member) {
	if m.involved() {
		d.Log.Warn("lost a worker: its tasks go to others", "worker", m.stats.Name, "tasks", len(m.held))
	}
	d.actions.Announce = true
	for _, a := range slices.Clone(m.held) {
		d.redeliver(a)
		if !a.running {
			continue
		}
		s := d.setbacks[a.subject()]
		s.deaths++
		d.setbacks[a.subject()] = s
		if s.deaths >= maxDeaths && d.err == nil {
			d.err = fmt.Errorf("%d workers died or fell silent %s, last %q: see its log for the cause",
				s.deaths, d.where(a), m.stats.Name)
		}
	}
}

// Sated reports whether another worker would probably be idle.
func (d *Dispatcher) Sated() bool {
	return d.sated > 0 && d.plan.Waiting() == 0 && slices.ContainsFunc(d.members, (*member).responsive)
}

// QueueEmptied says that the tasks that no worker has taken are gone.
func (d *Dispatcher) QueueEmptied() {
	for _, id := range slices.Sorted(maps.Keys(d.assignments)) {
		if a := d.assignments[id]; !a.received {
			d.redeliver(a)
		}
	}
}

// Describe fills in the parts of a snapshot that the dispatcher knows.
func (d *Dispatcher) Describe(s *wire.Snapshot) {
	progress, openings := d.plan.Progress()
	s.Progress, s.Openings = progress, make([]wire.Opening, len(openings))
	for i, o := range openings {
		s.Openings[i] = wire.Opening{Move: o.Move.Name, Label: o.Move.Label, Progress: o.Progress, Value: o.Value}
	}
	s.Layers = nil
	for _, l := range d.plan.Layers() {
		s.Layers = append(s.Layers, wire.Layer{Name: l.Name, Starts: l.Starts, Done: l.Done})
	}
	s.Redeliveries, s.UnlistedNodes, s.Waiting = d.redeliveries, d.unlistedNodes, d.waiting()
	unserved := !slices.ContainsFunc(d.members, (*member).involved)
	s.Refused, s.Queued = unserved && d.someoneIs(wire.Unable), unserved && d.someoneIs(wire.Elsewhere)
	s.Tasks = wire.TaskCounts{
		Waiting: d.plan.Waiting(), Done: d.Resumed + d.done, Resumed: d.Resumed, Cancelled: d.cancelled,
	}
	for _, a := range d.assignments {
		if !a.running {
			s.Tasks.Queued++
		} else {
			s.Tasks.Running++
		}
	}
	s.Workers, s.NodesPerSecond = d.Workers()
	markSlow(s.Workers)
	s.Nodes = 0
	for _, w := range s.Workers {
		s.Nodes += w.Nodes
	}
}
