package plan

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const (
	// smallSize, in the nodes of game.Position.Size, is never split blindly: the
	// messages would cost more than the search.
	smallSize = 1e4
	// tinySize is not split even by Options.SplitDepth.
	tinySize = 32
	// blindAfter times the Patience is how long a task runs before it is split without a line, which throws its search away.
	blindAfter = 20
	// replyWithin times the Patience is how long an idle thread waits for a line, or for a blind split to bring it work.
	replyWithin = 10
	// idlePerAsk is how many idle threads one split is expected to feed.
	idlePerAsk = 4
	// checkpointAge is how long a task runs before it is split to record what it has proved.
	checkpointAge = 15 * time.Second
)

// steal finds work for idle threads in the tasks that are running, the largest
// first. It asks them where they stand, and reports whether it split one at once.
func (p *Plan) steal(idle int) bool {
	if p.options.SplitDepth > 0 {
		return false
	}
	asks := 1 + idle/idlePerAsk
	var victims []*task
	for _, t := range p.issued {
		switch {
		case !t.running || t.node.whole:
		case t.asked > 0 && !p.due(t.asked+replyWithin*p.options.Patience+2*t.worker.RoundTrip):
			asks--
		case t.asked > 0 || t.lineless:
			if t.node.size >= smallSize && p.due(t.started+blindAfter*p.options.Patience) {
				victims = append(victims, t)
			}
		case t.need >= likely && p.due(max(t.started+p.options.Patience, t.askAgain)):
			victims = append(victims, t)
		}
	}
	slices.SortStableFunc(victims, func(a, b *task) int { return cmp.Compare(b.node.size, a.node.size) })
	for _, t := range victims[:max(0, min(asks, len(victims)))] {
		if t.asked == 0 && !t.lineless {
			p.ask(t)
		} else if p.due(p.blindSplit) {
			p.splitBlindly(t)
			p.blindSplit = p.now + replyWithin*p.options.Patience/time.Duration(idle)
			return true
		}
	}
	return false
}

// checkpoint splits long tasks, so that the ledger gets what they have proved.
func (p *Plan) checkpoint() {
	for _, t := range p.issued {
		if t.running && !t.lineless && p.now >= max(t.started+checkpointAge, t.askAgain) {
			p.ask(t)
		}
	}
}

func (p *Plan) ask(t *task) {
	t.asked, t.askAgain = max(p.now, 1), p.now+time.Second
	p.step.Ask = append(p.step.Ask, t.ID)
}

// Lead notes the best move that a task has found so far. It only orders the moves of a blind split.
func (p *Plan) Lead(id uint64, move string) {
	if t := p.tasks[id]; t != nil && len(move) <= game.MaxMoveLength {
		t.lead = move
	}
}

// splitBlindly splits a task whose search does not say where it stands.
func (p *Plan) splitBlindly(t *task) {
	n := t.node
	if p.split(n); n.fork != nil && t.lead != "" {
		if move, err := n.position().Play(t.lead); err == nil {
			key := move.Next.Key()
			n.putFirst(func(c *node) bool { return c.key == key })
		}
	}
}

// Observe takes in where a task stands. If the plan asked for that, the task is
// split along its line: what the search has proved is recorded, its worker goes
// on with the last move of the line, and the moves beside the line are free for others.
func (p *Plan) Observe(id uint64, now time.Duration, s game.Standing, asked bool) {
	t := p.tasks[id]
	if t == nil || t.node == nil {
		return
	}
	if t.standing = s.Brief(); !asked || t.asked == 0 {
		return
	}
	t.asked, t.askAgain = 0, now+max(p.options.Patience, (now-t.started)/4)
	t.lineless = len(s.Line) == 0
	n := t.node
	var nodes uint64
	for _, step := range s.Line {
		next := p.splitAt(n, step)
		if next == nil {
			break
		}
		n, nodes = next, step.Nodes
	}
	if n != t.node {
		for _, other := range slices.Clone(p.issued) {
			// What waits at the worker would otherwise go before the rest of the line.
			if other == t || other.worker == t.worker && !other.running && t.worker.tasks > t.worker.Threads {
				p.cancel(other)
			}
		}
		n.resumeOn, n.resumeAge = t.worker, time.Duration(float64(now-t.started)*float64(nodes)/float64(max(s.Nodes, nodes, 1)))
		t.worker.place = n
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
	p.stale = true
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
