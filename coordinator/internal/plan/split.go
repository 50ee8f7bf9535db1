package plan

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// A position is split in one of two ways: before it becomes a task, if Options.SplitDepth
// says so, or when its task answers the question where it stands.

const (
	// tinySize, in the nodes of game.Position.Size, is not split even by Options.SplitDepth.
	tinySize = 32
	// idlePerAsk is how many idle threads one split is expected to feed.
	idlePerAsk = 4
	// blindAfter times the Patience is how long a task runs before it is split without a line,
	// which throws its search away.
	blindAfter = 20
	// checkpointAge is how long a task runs before it is split to record what it has proved.
	checkpointAge = 15 * time.Second
)

// askForLines finds work for idle threads in the tasks that are running, the largest first.
func (p *Plan) askForLines(idle int) {
	if p.options.SplitDepth > 0 {
		return
	}
	asks := 1 + idle/idlePerAsk
	var ready []*task
	for _, t := range p.issued {
		switch {
		case !t.running || t.node.whole || t.chanceOfUse < likely:
		case p.due(max(t.started+p.options.Patience, t.askAgain)):
			ready = append(ready, t)
		case t.asked:
			asks--
		}
	}
	slices.SortStableFunc(ready, func(a, b *task) int { return cmp.Compare(b.node.size, a.node.size) })
	for _, t := range ready[:max(0, min(asks, len(ready)))] {
		p.ask(t, true)
	}
}

// checkpoint splits long tasks, so that the ledger gets what they have proved.
func (p *Plan) checkpoint() {
	for _, t := range p.issued {
		if t.running && p.now >= max(t.started+checkpointAge, t.askAgain) {
			p.ask(t, false)
		}
	}
}

// ask asks again after a while, as the question or its answer may be lost.
func (p *Plan) ask(t *task, forIdle bool) {
	t.asked, t.forIdle, t.askAgain = true, forIdle, p.now+unclaimed
	p.step.Ask = append(p.step.Ask, t.ID)
}

// Observe takes in where a task stands. If the plan asked for that, the task is
// split along its line: what the search has proved is recorded, its worker goes
// on with the last move of the line, and the moves beside the line are free for others.
func (p *Plan) Observe(id uint64, now time.Duration, s game.SearchState, asked bool) {
	t := p.tasks[id]
	if t == nil || t.node == nil {
		return
	}
	t.searchState = s.Brief()
	if !asked || !t.asked {
		return
	}
	age, n := now-t.started, t.node
	t.asked, t.askAgain = false, now+max(p.options.Patience, age/4)
	if len(s.Line) == 0 {
		if t.forIdle && age >= blindAfter*p.options.Patience && p.Waiting() == 0 {
			p.splitBlindly(n, s.Lead)
		}
		return
	}
	var nodes uint64
	for _, step := range s.Line {
		next := p.splitAt(n, step)
		if next == nil {
			break
		}
		n, nodes = next, step.Nodes
	}
	if n == t.node {
		return
	}
	for _, other := range slices.Clone(p.issued) {
		// What waits at the worker would otherwise go before the rest of the line.
		if other == t || other.worker == t.worker && !other.running && t.worker.tasks > t.worker.Threads {
			p.cancel(other)
		}
	}
	n.resumeOn, n.resumeAge = t.worker, time.Duration(float64(age)*float64(nodes)/float64(max(s.Nodes, nodes, 1)))
	t.worker.place = n
}

// splitBlindly splits a task whose search has no line. It loses all but its memo, so its best move goes first.
func (p *Plan) splitBlindly(n *node, lead string) {
	if n.fork != nil {
		return
	}
	if best := p.split(n)[lead]; best != nil {
		n.putFirst(func(c *node) bool { return c == best })
	}
}

// splitAt splits n as a search has begun it, and returns the child being searched, or nil.
func (p *Plan) splitAt(n *node, step game.Step) *node {
	if len(step.Next) == 0 || n.fork != nil || n.position().Kind() != game.Decision {
		return nil
	}
	move, err := n.position().Play(step.Move)
	if err != nil {
		return nil
	}
	named := p.split(n)
	current := named[move.Name]
	if current == nil {
		return nil
	}
	// The rest of the line is seen from this move, and not from a symmetric one.
	current.move, current.rank = move, -len(step.Next)-1
	for i, name := range step.Next {
		if c := named[name]; c != nil {
			c.rank = min(c.rank, i-len(step.Next))
		}
	}
	slices.SortStableFunc(n.open, func(a, b *node) int { return cmp.Compare(a.rank, b.rank) })
	for _, name := range slices.Sorted(maps.Keys(step.Proved)) {
		if c := named[name]; c != nil {
			c.locate()
			p.takeIn(Reported, c.class, step.Proved[name])
		}
	}
	return current
}

// split makes n's moves tasks of their own, the most promising first. It returns them by every name.
func (p *Plan) split(n *node) map[string]*node {
	defer n.touch()
	named, err := p.expand(n)
	if err != nil || len(n.children) == 0 {
		// The game's own search meets the same limit, and reports it.
		n.fork, n.whole = nil, true
		return nil
	}
	if !n.split {
		n.split = true
		p.record(Split, n.class, game.Result{})
	}
	timesBest := func(c *node) int { return p.timesBest[moveOf{n.position().Mover(), c.move.Name}] }
	slices.SortStableFunc(n.open, func(a, b *node) int { return cmp.Compare(timesBest(b), timesBest(a)) })
	n.putFirst(func(c *node) bool { return c.split || c.task != nil || c.resumeOn != nil })
	return named
}

func (f *fork) putFirst(first func(*node) bool) {
	rest := slices.DeleteFunc(slices.Clone(f.open), first)
	f.open = append(slices.DeleteFunc(f.open, func(c *node) bool { return !first(c) }), rest...)
}
