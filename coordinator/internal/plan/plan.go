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

// DefaultPatience is a few round trips within a data centre.
const DefaultPatience = 5 * time.Millisecond

// Options steer the split. None of them changes a value.
type Options struct {
	// SplitDepth, if not 0, is how many moves below the root tasks start.
	SplitDepth int
	// ValueOnly asks for the root's value and one best move, and not for the value of every move.
	ValueOnly bool
	// LayersOnly asks for the layers, and nothing of the root.
	LayersOnly bool
	// Patience is how long a task runs before it is split for an idle thread.
	Patience time.Duration
	// FirstID is the ID of the first task, so that IDs differ between runs.
	FirstID uint64
}

// Task asks for the value of the position after Moves, or a floor that meets Goal.
// Or else it asks for the values of Starts, which are of one Layer.
type Task struct {
	ID     uint64
	Worker string
	Moves  []string
	Key    string
	Goal   game.Goal
	Starts []string
	Layer  int
}

type task struct {
	Task
	// node is nil if it has Starts.
	node        *node
	worker      *worker
	chanceOfUse float64

	running bool
	// started goes back further than issued if the task goes on with an earlier search.
	issued, started time.Duration
	// asked says that its line is awaited, and forIdle that an idle thread waits for that.
	asked, forIdle bool
	askAgain       time.Duration
	searchState    game.SearchState
}

// Step is what a Plan asks of the world. Its times count from any fixed moment.
type Step struct {
	Issue  []Task
	Cancel []uint64
	// Ask lists the tasks whose lines are wanted, for Observe.
	Ask []uint64
	// Facts are to be recorded, in this order, and so are Batches.
	Facts   []Fact
	Batches []Batch
	// Wake, if not 0, is when to call Next again even if nothing has happened.
	Wake time.Duration
}

// Plan is one solve.
type Plan struct {
	table
	options Options
	root    *node
	layers  layers
	stored  []game.Solved
	// tasks are issued, and neither finished, lost nor cancelled. A class has at most one.
	tasks map[uint64]*task
	// issued has the same tasks, in order.
	issued []*task
	nextID uint64
	// timesBest counts how often a move was the best, for ordering.
	timesBest map[moveOf]int
	workers   map[string]*worker

	// offers are the split nodes that may have candidates. During a survey, resumed
	// has the candidates that a worker had begun.
	offers  []*fork
	resumed []*node
	// surveyed counts the nodes that surveys have looked at, and choices the calls of choose.
	surveyed, choices int

	now  time.Duration
	step Step
}

type moveOf struct {
	player game.Player
	name   string
}

// New starts a solve from the facts that earlier runs recorded.
func New(p game.Problem, options Options, facts []Fact) (*Plan, error) {
	// Nearer to a horizon than two turns, the plan would do the search itself.
	if horizon := p.Game.About().Horizon; horizon > 0 {
		options.SplitDepth = min(options.SplitDepth, max(horizon-2, 1))
	}
	plan := &Plan{
		table:   newTable(p.Game, options.ValueOnly),
		options: options, tasks: map[uint64]*task{}, workers: map[string]*worker{}, nextID: options.FirstID,
		timesBest: map[moveOf]int{},
	}
	for _, f := range facts {
		plan.restore(f)
	}
	plan.root = plan.newNode(nil, game.Move{Next: p.Root})
	if p.Root.Kind() != game.End {
		if _, err := plan.expand(plan.root); err != nil {
			return nil, err
		}
		// The largest go first, so that none is left to the end.
		slices.SortStableFunc(plan.root.open, func(a, b *node) int { return cmp.Compare(b.size, a.size) })
		if options.ValueOnly {
			// Each opening that beats those before it is searched in full.
			plan.root.putFirst(func(c *node) bool { return !slices.Contains(plan.about.WeakKinds, c.move.Kind) })
		}
	}
	plan.survey()
	return plan, plan.err
}

// RestOn has the layers solved before anything else, given the batches that are stored.
// It comes before the first Next, which fails if the batches disagree.
func (p *Plan) RestOn(list []game.Layer, stored []Batch) {
	p.layers = newLayers(list)
	for _, b := range stored {
		news, conflict := p.layers.takeIn(b)
		if conflict != nil && p.err == nil {
			p.err = conflict
		}
		p.stored = append(p.stored, news.Solved...)
	}
	p.layers.advance()
}

// Stored returns the starts that RestOn was given, each once.
func (p *Plan) Stored() []game.Solved { return p.stored }

// Solved returns the root's value, once all that was asked of its moves is known.
func (p *Plan) Solved() (game.Value, bool) {
	if p.options.LayersOnly {
		return game.Value{}, p.err == nil && !p.layers.pending()
	}
	if p.err != nil || p.root.exact == nil || p.root.fork != nil && len(p.root.open) > 0 {
		return game.Value{}, false
	}
	return *p.root.exact, true
}

// Start notes that a worker took a task.
func (p *Plan) Start(id uint64, now time.Duration) {
	if t := p.tasks[id]; t != nil && !t.running {
		t.running, t.started, t.worker.missed = true, t.started+now-t.issued, 0
	}
}

// Lose forgets a task. It is issued again, under a new ID, if it is still wanted.
func (p *Plan) Lose(id uint64) {
	if t := p.tasks[id]; t != nil {
		if t.node != nil {
			t.node.task = nil
			t.node.touch()
		} else if t.Layer == p.layers.current {
			p.layers.free = append(p.layers.free, slices.DeleteFunc(slices.Clone(t.Starts), p.layers.known)...)
		}
		t.worker.freed = p.now
		t.worker.tasks--
		delete(p.tasks, id)
		p.issued = slices.DeleteFunc(p.issued, func(other *task) bool { return other == t })
	}
}

// Finish takes in a result that took so long, and reports whether it was news. It may be late
// or a duplicate; if it contradicts what is known, Next fails with a *ConflictError.
func (p *Plan) Finish(id uint64, now, took time.Duration, key string, r game.Result) bool {
	p.retire(id, now, took)
	e := p.classes[key]
	return e != nil && e.moves != nil && p.takeIn(Searched, e, r)
}

func (p *Plan) retire(id uint64, now, took time.Duration) {
	if t := p.tasks[id]; t != nil {
		p.now, t.worker.took = now, min(2*took, (t.worker.took+took)/2)
		p.Lose(id)
	}
}

func (p *Plan) takeIn(source Source, e *class, r game.Result) bool {
	before := e.version
	p.learn(e, r)
	if e.version == before {
		return false
	}
	p.record(source, e, r)
	return true
}

func (p *Plan) record(source Source, e *class, r game.Result) {
	p.step.Facts = append(p.step.Facts, Fact{source, e.moves, e.key, r})
}

// Surveyed counts the nodes that surveys have looked at, which is most of the plan's work.
func (p *Plan) Surveyed() int { return p.surveyed }

// Positions returns how many positions the plan holds in memory.
func (p *Plan) Positions() int { return len(p.classes) }

// Compact forgets all but the positions being worked on and the keep others
// nearest to the root. It returns facts that replace all earlier ones.
func (p *Plan) Compact(keep int) []Fact {
	live := map[*class]bool{}
	var mark func(*node)
	mark = func(n *node) {
		live[n.class] = true
		if n.version > 0 {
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
			r.Via = e.via
			facts = append(facts, Fact{Carried, e.moves, e.key, r})
		}
	}
	return facts
}
