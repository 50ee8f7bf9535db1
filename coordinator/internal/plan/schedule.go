package plan

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Sizes, in the nodes of game.Position.Size.
const (
	// largeSize is always split, so that progress shows and a resume loses little.
	largeSize = 1e9
	// smallSize is never split for an idle slot: the messages would cost more than the search.
	smallSize = 1e4
	// tinySize is not split even by Options.SplitDepth.
	tinySize = 32
)

// risk is how likely a task is to turn out needless, or needlessly costly.
type risk uint8

const (
	needed risk = iota
	// mayBeCut has an elder sibling under way whose result may settle the parent.
	mayBeCut
	// unbounded has an elder sibling under way whose result would give it a bound.
	unbounded
)

type candidate struct {
	node *node
	goal game.Goal
	risk risk
}

// survey is what one pass over an opening finds.
type survey struct {
	best  candidate
	tasks int
	// stale says that the tree must be gathered again first.
	stale bool
}

// Next decides what to do now that slots threads are there to search.
func (p *Plan) Next(now time.Duration, slots int) (Step, error) {
	// A few tasks wait in the queue, so that no slot waits for the coordinator.
	limit := slots + (slots+3)/4
	for p.err == nil {
		c := p.choose()
		if len(p.tasks) >= limit {
			break
		}
		if c.node != nil && p.affordable(c.risk, slots) {
			if p.tooBig(c.node) {
				p.split(c.node)
				continue
			}
			if p.issue(c); len(p.tasks) == limit {
				break
			}
		} else if !p.splitStraggler(now, slots) {
			break
		}
	}
	step := p.step
	p.step = Step{}
	return step, p.err
}

func (p *Plan) affordable(d risk, slots int) bool {
	switch {
	case d == needed:
		return true
	case d == mayBeCut, p.options.SplitDepth > 0:
		return len(p.tasks) < slots
	default:
		// Splitting a straggler is the better use of the other slots.
		return len(p.tasks) < slots/4
	}
}

func (p *Plan) tooBig(n *node) bool {
	if depth := p.options.SplitDepth; depth > 0 {
		return !n.whole && n.depth < depth && n.size >= tinySize
	}
	return !n.whole && n.size >= largeSize
}

// choose cancels the tasks that are no longer wanted, and returns the best next one, if any.
func (p *Plan) choose() candidate {
	if p.chosen != nil {
		return *p.chosen
	}
	var best survey
	for again := p.root.fork != nil; again && p.err == nil; {
		p.gather(p.root)
		p.surveys++
		p.waiting, best, again = 0, survey{}, false
		for _, opening := range p.root.open {
			var s survey
			p.visit(&s, opening, game.Goal{}, needed)
			again = again || s.stale
			// Tasks of different openings do not wait for each other's bounds.
			if s.best.node != nil && (best.best.node == nil || cmp.Or(cmp.Compare(s.best.risk, best.best.risk), cmp.Compare(s.tasks, best.tasks)) < 0) {
				best = s
			}
		}
		again = again || p.cancelUnwanted()
	}
	p.chosen = &best.best
	return best.best
}

func (p *Plan) cancelUnwanted() bool {
	before := len(p.step.Cancel)
	for id, t := range p.tasks {
		if t.wanted != p.surveys {
			p.Lose(id)
			p.step.Cancel = append(p.step.Cancel, id)
		}
	}
	slices.Sort(p.step.Cancel)
	return len(p.step.Cancel) > before
}

// visit surveys a node that does not yet meet its goal.
func (p *Plan) visit(s *survey, n *node, goal game.Goal, d risk) {
	switch {
	case n.seen != n.version:
		// Another path to the position has just learnt more of it.
		s.stale = true
	case n.fork != nil:
		p.visitChildren(s, n, goal, d)
	case n.split && !n.whole:
		p.split(n)
		s.stale = true
	case n.task != nil:
		// A task that now has a bound starts again with it, unless another path wants it as it is.
		if s.tasks++; !gainedBound(n.task.Goal, goal) {
			n.task.wanted = p.surveys
		}
	default:
		p.waiting++
		if s.best.node == nil || d < s.best.risk {
			s.best = candidate{n, goal, d}
		}
	}
}

func gainedBound(old, now game.Goal) bool {
	return old.Enough[0] == nil && now.Enough[0] != nil || old.Enough[1] == nil && now.Enough[1] != nil
}

func (p *Plan) visitChildren(s *survey, n *node, goal game.Goal, d risk) {
	goal = p.childGoal(n, goal)
	younger := d
	if n.position().Kind() == game.Decision {
		answered := n.best != nil || slices.ContainsFunc(n.open, func(c *node) bool { return c.meets(p.game, goal) })
		if !answered {
			younger = unbounded
		} else if goal.Enough[n.position().Mover()] != nil {
			younger = max(d, mayBeCut)
		}
	}
	for _, c := range n.open {
		if c.seen == c.version && c.meets(p.game, goal) {
			c.fork = nil
			continue
		}
		p.visit(s, c, goal, d)
		d = younger
	}
}

func (p *Plan) issue(c candidate) {
	n := c.node
	n.locate()
	n.task = &task{Task: Task{p.nextID, n.path(), n.key, c.goal}, node: n, wanted: p.surveys}
	p.tasks[p.nextID] = n.task
	p.chosen = nil
	p.nextID++
	p.waiting--
	p.step.Issue = append(p.step.Issue, n.task.Task)
}

// split makes n's moves tasks of their own, the most promising first.
func (p *Plan) split(n *node) {
	p.chosen = nil
	if err := p.expand(n); err != nil || len(n.children) == 0 {
		// The game's own search meets the same limit, and reports it.
		n.fork, n.whole = nil, true
		return
	}
	if !n.split {
		n.split = true
		p.record(Split, n.class, game.Result{})
	}
	leader := ""
	if n.task != nil && n.task.lead != "" {
		if move, err := n.position().Play(n.task.lead); err == nil {
			leader = move.Next.Key()
		}
	}
	rank := func(c *node) int {
		if c.key == leader {
			return 1<<30 + 1
		}
		if c.split || c.task != nil {
			return 1 << 30
		}
		return p.timesBest[moveOf{n.position().Mover(), c.move.Name}]
	}
	slices.SortStableFunc(n.open, func(a, b *node) int { return cmp.Compare(rank(b), rank(a)) })
}

// splitStraggler splits the largest task that has run too long while a slot is
// idle. Its worker's memo keeps what it had learnt.
func (p *Plan) splitStraggler(now time.Duration, slots int) bool {
	idle, patience := slots-len(p.tasks), p.options.Patience
	if idle <= 0 || p.options.SplitDepth > 0 {
		return false
	}
	wake := func(at time.Duration) {
		if p.step.Wake == 0 || at < p.step.Wake {
			p.step.Wake = at
		}
	}
	// A split takes a while to yield tasks, so each idle slot gets one at a time.
	if p.splits = slices.DeleteFunc(p.splits, func(at time.Duration) bool { return at+patience <= now }); len(p.splits) >= idle {
		wake(p.splits[0] + patience)
		return false
	}
	var straggler *task
	for _, id := range slices.Sorted(maps.Keys(p.tasks)) {
		switch t := p.tasks[id]; {
		case !t.running || t.node.whole || t.node.size < smallSize:
		case t.started+patience > now:
			wake(t.started + patience)
		case straggler == nil || t.node.size > straggler.node.size:
			straggler = t
		}
	}
	if straggler == nil {
		return false
	}
	p.split(straggler.node)
	p.splits = append(p.splits, now)
	return true
}
