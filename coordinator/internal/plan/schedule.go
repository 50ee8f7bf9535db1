package plan

import (
	"cmp"
	"slices"
	"time"
)

// docs/performance.md has what is lost without each of the plan's figures.
const (
	// likely is the least chanceOfUse for which a search is begun without delay.
	likely = 0.5
	// A worker that has found nothing likely for doubtfulAfter times the Patience takes what there is.
	doubtfulAfter = 10
	// maxAhead is the most tasks that wait at a worker for each of its threads.
	maxAhead = 8
	// A task that has not started within unclaimed may go to another worker. That time
	// doubles with each such task, in case the worker is only far away.
	unclaimed = time.Second
)

// Worker is one that can be given tasks.
type Worker struct {
	ID      string
	Threads int
	// RoundTrip is how long it takes to answer a message.
	RoundTrip time.Duration
}

type worker struct {
	Worker
	tasks int
	// place is the position of its latest task. Its memo is warm for the relatives of that.
	place *node
	// freed is when it last lost a task, and took how long the latest finished ones ran.
	freed, took time.Duration
	// missed counts the tasks in a row that it has not started in time.
	missed int
	// present is false once it may be given no more.
	present bool
}

func (w *worker) hasRoom(ahead int) bool { return w.present && w.tasks < w.Threads*(1+ahead) }

// ahead is how many tasks for each thread keep it busy while its results travel.
func (w *worker) ahead() int { return min(maxAhead, 1+int(w.RoundTrip/max(w.took, 1))) }

// Next decides what to do, now that these workers are there to search.
func (p *Plan) Next(now time.Duration, workers []Worker) (Step, error) {
	p.now = now
	present := p.muster(workers)
	switch {
	case !p.layers.pending() && !p.options.LayersOnly:
		p.serveTree(present)
	case p.layers.pending() && p.err == nil:
		p.serveLayers(present)
	}
	step := p.step
	step.Facts = append(step.Facts, p.disputed...)
	p.step, p.disputed = Step{}, nil
	return step, p.err
}

func (p *Plan) serveTree(present []*worker) {
	p.survey()
	p.serve(present, 0, likely, false)
	for idleThreads(present) > 0 && p.reclaim() {
		slices.SortStableFunc(present, keenerFirst)
		p.serve(present, 0, likely, false)
	}
	if idle := idleThreads(present); idle == 0 {
		p.serve(present, maxAhead, likely, true)
	} else {
		p.askForLines(idle)
		p.serveDoubtful(present)
	}
	p.checkpoint()
}

// muster returns the workers present, those who have just finished a task first.
func (p *Plan) muster(workers []Worker) []*worker {
	for id, w := range p.workers {
		if !w.present && w.tasks == 0 {
			delete(p.workers, id)
		}
		w.present = false
	}
	var present []*worker
	for _, given := range workers {
		w := p.workers[given.ID]
		if w == nil {
			w = &worker{freed: p.now, took: time.Second}
			p.workers[given.ID] = w
		}
		w.Worker, w.present = given, true
		present = append(present, w)
	}
	slices.SortStableFunc(present, keenerFirst)
	return present
}

func keenerFirst(a, b *worker) int {
	return cmp.Or(cmp.Compare(a.missed, b.missed), cmp.Compare(b.freed, a.freed))
}

func idleThreads(workers []*worker) (threads int) {
	for _, w := range workers {
		threads += max(0, w.Threads-w.tasks)
	}
	return threads
}

// serve fills the workers' threads, and up to so many places ahead of each, with
// candidates of at least that chanceOfUse. near allows only siblings of a worker's last task.
func (p *Plan) serve(workers []*worker, ahead int, leastChance float64, near bool) {
	for _, w := range workers {
		for p.survey(); p.err == nil && w.hasRoom(min(ahead, w.ahead())); p.survey() {
			c, found := p.choose(w, leastChance, near)
			if !found {
				break
			}
			if !p.tooShallow(c.node) {
				p.issue(c, w)
			} else if p.split(c.node) != nil {
				// It goes on downwards, or it would open the whole top of the tree first.
				w.place = c.node.open[0]
			}
		}
	}
}

// candidates drops the first of those that wait while they have become tasks.
func (f *fork) candidates() []candidate {
	for len(f.waiting) > 0 && f.waiting[0].node.task != nil {
		f.waiting = f.waiting[1:]
	}
	return f.waiting
}

// choose returns the likely candidate that is most closely related to the worker's last
// task, or else the likeliest. Among equals it takes that nearest the root, which is the largest piece of work.
func (p *Plan) choose(w *worker, leastChance float64, near bool) (best candidate, found bool) {
	var offers []*fork
	if !near {
		p.offers = slices.DeleteFunc(p.offers, func(f *fork) bool {
			f.offered = len(f.candidates()) > 0
			return !f.offered
		})
		offers = p.offers
	} else if w.place != nil && w.place.parent.fork != nil {
		offers = []*fork{w.place.parent.fork}
	} else {
		return best, false
	}
	p.choices++
	for n := w.place; n != nil; n = n.parent {
		n.chosen = p.choices
	}
	var bestRank [4]float64
	for _, f := range offers {
		waiting := f.candidates()
		if len(waiting) == 0 || waiting[0].chanceOfUse < leastChance {
			continue
		}
		c := waiting[0]
		common := c.node.parent
		for common.parent != nil && common.chosen != p.choices {
			common = common.parent
		}
		rank := [...]float64{min(c.chanceOfUse, likely), float64(common.depth), c.chanceOfUse, -float64(c.node.depth)}
		if !found || slices.Compare(rank[:], bestRank[:]) > 0 {
			best, bestRank, found = c, rank, true
		}
	}
	return best, found
}

func (p *Plan) tooShallow(n *node) bool {
	return n.depth < p.options.SplitDepth && !n.whole && n.size >= tinySize
}

// reclaim takes back a task that waits at a worker, and reports whether there was one.
func (p *Plan) reclaim() bool {
	for _, t := range slices.Backward(p.issued) {
		w := t.worker
		if t.running || t.chanceOfUse < likely {
			continue
		}
		missed := t.issued+unclaimed<<min(w.missed, 10) <= p.now
		if missed && w.tasks <= w.Threads {
			w.missed++
		}
		// A worker that is racing through short tasks will get to it sooner than a message could.
		if missed || w.tasks > w.Threads && (w.took > w.RoundTrip || p.due(w.freed+w.RoundTrip+p.options.Patience)) {
			p.cancel(t)
			return true
		}
	}
	return false
}

// serveDoubtful gives work that may be needless to the workers that have been idle for a while.
func (p *Plan) serveDoubtful(workers []*worker) {
	for i, w := range workers {
		due := w.freed + doubtfulAfter*p.options.Patience
		if w.hasRoom(0) && (p.options.SplitDepth > 0 || len(p.issued) == 0 || p.due(due)) {
			p.serve(workers[i:i+1], 0, 0, false)
		}
	}
}

// due reports whether a time has come, and otherwise asks to be woken then.
func (p *Plan) due(at time.Duration) bool {
	if at > p.now && (p.step.Wake == 0 || at < p.step.Wake) {
		p.step.Wake = at
	}
	return at <= p.now
}

func (p *Plan) issue(c candidate, w *worker) *task {
	n := c.node
	n.locate()
	asked := Task{Moves: n.path(), Key: n.key, Goal: c.goal, Layer: p.layers.current}
	n.task = &task{Task: asked, node: n, chanceOfUse: c.chanceOfUse}
	p.give(n.task, w)
	w.place = n
	return n.task
}

func (p *Plan) give(t *task, w *worker) {
	t.ID, t.Worker, t.worker, t.issued, t.started = p.nextID, w.ID, w, p.now, p.now
	p.tasks[t.ID] = t
	p.issued = append(p.issued, t)
	w.tasks++
	p.nextID++
	p.step.Issue = append(p.step.Issue, t.Task)
}

func (p *Plan) cancel(t *task) {
	p.Lose(t.ID)
	p.step.Cancel = append(p.step.Cancel, t.ID)
}
