// Package plan is the coordinator's core: a deterministic state machine that
// decides which positions become tasks and aggregates their results. It does no
// I/O and reads no clock.
package plan

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Options steer the split. None of them changes a value.
type Options struct {
	// SplitDepth, if not 0, is how many moves below the root tasks start.
	SplitDepth int
	// Patience is how long a task runs before it is split for an idle slot.
	Patience time.Duration
	// FirstID is the ID of the first task, so that IDs differ between runs.
	FirstID uint64
}

// Task asks for the value of the position after Moves, or a floor that meets Goal.
type Task struct {
	ID    uint64
	Moves []string
	Key   string
	Goal  game.Goal
}

type task struct {
	Task
	node    *node
	running bool
	started time.Duration
	lead    string
	// wanted is the last survey that found a use for it.
	wanted int
}

// Step is what a Plan asks of the world. Its times count from any fixed moment.
type Step struct {
	Issue  []Task
	Cancel []uint64
	// Facts are to be recorded, in this order.
	Facts []Fact
	// Wake, if not 0, is when to call Next again even if nothing has happened.
	Wake time.Duration
}

// Plan is one solve.
type Plan struct {
	table
	options Options
	root    *node
	// tasks are issued, and neither finished, lost nor cancelled. A class has at most one.
	tasks  map[uint64]*task
	nextID uint64
	// timesBest counts how often a move was the best, for ordering.
	timesBest map[moveOf]int
	// splits are the times of the latest splits of stragglers.
	splits  []time.Duration
	surveys int
	// chosen is the result of the latest survey, or nil if anything has changed since.
	chosen  *candidate
	waiting int
	step    Step
}

type moveOf struct {
	player game.Player
	name   string
}

// New starts a solve from the facts that earlier runs recorded.
func New(p game.Problem, options Options, facts []Fact) (*Plan, error) {
	plan := &Plan{
		table:   table{game: p.Game, classes: map[string]*class{}},
		options: options, tasks: map[uint64]*task{}, nextID: options.FirstID, timesBest: map[moveOf]int{},
	}
	for _, f := range facts {
		plan.restore(f)
	}
	plan.root = plan.newNode(nil, game.Move{Next: p.Root})
	if p.Root.Kind() != game.End {
		if err := plan.expand(plan.root); err != nil {
			return nil, err
		}
		slices.SortStableFunc(plan.root.open, func(a, b *node) int { return cmp.Compare(b.size, a.size) })
	}
	plan.gather(plan.root)
	return plan, plan.err
}

// Solved returns the root's value, once every one of its moves has an exact one.
func (p *Plan) Solved() (game.Value, bool) {
	if p.err != nil || p.root.exact == nil || p.root.fork != nil && len(p.root.open) > 0 {
		return game.Value{}, false
	}
	return *p.root.exact, true
}

// Start notes that a worker took a task.
func (p *Plan) Start(id uint64, now time.Duration) {
	if t := p.tasks[id]; t != nil {
		t.running, t.started = true, now
	}
}

// Lead notes the best move that a task has found so far. It only orders the moves of a split.
func (p *Plan) Lead(id uint64, move string) {
	if t := p.tasks[id]; t != nil && len(move) <= game.MaxMoveLength {
		t.lead = move
	}
}

// Lose forgets a task. It is issued again, under a new ID, if it is still wanted.
func (p *Plan) Lose(id uint64) {
	if t := p.tasks[id]; t != nil {
		t.node.task, p.chosen = nil, nil
		delete(p.tasks, id)
	}
}

// Finish takes in a result and reports whether it was news. It may be late or a
// duplicate; if it contradicts what is known, Next fails with a *ConflictError.
func (p *Plan) Finish(id uint64, key string, r game.Result) bool {
	p.Lose(id)
	e := p.classes[key]
	if e == nil || e.moves == nil {
		return false
	}
	before := e.version
	// A result that conflicts is recorded too, so that no resume trusts the other.
	if p.learn(e, r); e.version == before && p.err == nil {
		return false
	}
	p.chosen = nil
	p.record(Searched, e, r)
	return true
}

func (p *Plan) record(source Source, e *class, r game.Result) {
	p.step.Facts = append(p.step.Facts, Fact{source, e.moves, e.key, r})
}

// gather derives every split node from the leaves up.
func (p *Plan) gather(n *node) {
	if n.fork == nil {
		return
	}
	for _, c := range n.open {
		p.gather(c)
	}
	known := n.exact != nil
	if p.derive(n); !known && n.exact != nil {
		p.record(Aggregated, n.class, game.Result{Value: *n.exact})
		if n.best != nil {
			p.timesBest[moveOf{n.position().Mover(), n.best.move.Name}]++
		}
	}
	for _, c := range n.children {
		if c.fork != nil && !slices.Contains(n.open, c) {
			c.fork = nil
		}
	}
}

// Positions returns how many positions the plan holds in memory.
func (p *Plan) Positions() int { return len(p.classes) }

// Compact forgets all but the positions being worked on and the keep others
// nearest to the root. It returns facts that replace all earlier ones.
func (p *Plan) Compact(keep int) []Fact {
	p.chosen = nil
	live := map[*class]bool{}
	var mark func(*node)
	mark = func(n *node) {
		if live[n.class] = true; n.version > 0 {
			n.locate()
		}
		if n.fork != nil {
			for _, c := range n.children {
				mark(c)
			}
		}
	}
	mark(p.root)
	var facts []Fact
	classes := slices.SortedFunc(maps.Values(p.classes), func(a, b *class) int {
		return cmp.Or(cmp.Compare(len(a.moves), len(b.moves)), cmp.Compare(a.key, b.key))
	})
	for _, e := range classes {
		if !live[e] && e.task == nil {
			if keep == 0 || e.moves == nil {
				delete(p.classes, e.key)
				continue
			}
			keep--
		}
		if e.split {
			facts = append(facts, Fact{Source: Split, Moves: e.moves, Key: e.key})
		}
		for _, r := range e.results() {
			facts = append(facts, Fact{Carried, e.moves, e.key, r})
		}
	}
	return facts
}
