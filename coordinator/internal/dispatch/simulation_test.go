package dispatch_test

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/dispatch"
	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/coordinator/internal/recheck"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// simulation is a cluster around the coordinator's core, driven by one seed.
type simulation struct {
	t    *testing.T
	game *randomGame
	dice *rand.Rand
	now  time.Duration

	plan   *plan.Plan
	core   *dispatch.Dispatcher
	runs   int
	ledger []plan.Fact
	// table has the batches of the layers, of which tableSynced outlive a power cut.
	table       []plan.Batch
	tableSynced int
	queue       []dispatch.Delivery
	valueOnly   bool
	// mail is the messages on their way. Each does its work when it arrives.
	mail    []func()
	workers []*simulatedWorker
	// synced is how much of the ledger outlives a power cut.
	synced int
	// deleted says that the queue is gone until it is rebuilt.
	deleted bool
	// faults counts those of a storm, by kind.
	faults map[string]int
	// trace is every decision of the core.
	trace []string
}

type simulatedWorker struct {
	id      string
	threads int
	// mute gives no lines.
	mute bool
	// aside says that it has found the queue gone.
	aside bool
	// held has the tasks being searched first, and then those that wait.
	held []wire.Task
}

func (w *simulatedWorker) running() []wire.Task { return w.held[:min(w.threads, len(w.held))] }

func newSimulation(t *testing.T, g *randomGame, splitDepth int) *simulation {
	s := &simulation{t: t, game: g, dice: rand.New(rand.NewPCG(g.seed, 99)), faults: map[string]int{}}
	s.restart(splitDepth)
	return s
}

// restart is a new coordinator that has only the ledger.
func (s *simulation) restart(splitDepth int) {
	s.runs, s.deleted = s.runs+1, false
	var err error
	if s.plan, err = plan.New(s.game.problem(), plan.Options{ValueOnly: s.valueOnly, SplitDepth: splitDepth, Patience: 2 * time.Millisecond, FirstID: uint64(s.runs) << 32}, s.ledger); err != nil {
		s.t.Fatalf("seed %d: %v", s.game.seed, err)
	}
	s.plan.RestOn(s.game.layers(), s.table)
	s.core = dispatch.New(s.plan, dispatch.Config{Problem: s.game.problem(), Run: s.run(), Lease: 2 * time.Second, Log: slog.New(slog.DiscardHandler)})
}

func (s *simulation) run() string { return fmt.Sprint("run", s.runs) }

func (s *simulation) hire(threads int) *simulatedWorker {
	w := &simulatedWorker{id: fmt.Sprint("w", s.dice.Uint32()), threads: threads}
	s.workers = append(s.workers, w)
	s.report(w, nil)
	return w
}

func (s *simulation) report(w *simulatedWorker, outcome *wire.Outcome) {
	s.send(w, wire.Report{Outcome: outcome})
}

func (s *simulation) send(w *simulatedWorker, r wire.Report) {
	r.Worker, r.Run, r.Role, r.Term = w.id, s.run(), wire.Serving, 1
	r.Stats = wire.WorkerStats{Name: w.id, Threads: w.threads, Busy: len(w.running())}
	if w.aside {
		r.Role, r.Stats.Fault = wire.Preparing, "no queue"
	}
	for i, task := range w.held {
		if i < w.threads {
			r.Holding = append(r.Holding, task.ID)
		} else {
			r.Queued = append(r.Queued, task.ID)
		}
	}
	s.mail = append(s.mail, func() { s.core.Report(s.now, time.Time{}, r) })
}

// take receives the worker's next task, and reports whether there was one.
func (s *simulation) take(w *simulatedWorker) bool {
	if w.aside = s.deleted; w.aside {
		return false
	}
	i := slices.IndexFunc(s.queue, func(d dispatch.Delivery) bool { return d.Worker == w.id })
	if i >= 0 {
		w.held, s.queue = append(w.held, s.queue[i].Task), slices.Delete(s.queue, i, i+1)
		s.report(w, nil)
	}
	return i >= 0
}

// answer gives a line of random moves, with true results for some of their siblings.
func (s *simulation) answer(w *simulatedWorker, task wire.Task) {
	position, _, _ := game.Replay(s.game.problem().Root, task.Moves)
	searchState := game.SearchState{Nodes: 100}
	for depth := s.dice.IntN(4); depth > 0 && position.Kind() == game.Decision; depth-- {
		moves, _ := position.Moves()
		step := game.Step{Nodes: 50, Moves: len(moves), Proved: map[string]game.Result{}}
		s.dice.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		for _, m := range moves {
			var goal game.Goal
			goal.Enough[s.dice.IntN(2)] = new(s.game.value(moves[s.dice.IntN(len(moves))].Next))
			if step.Next = append(step.Next, m.Name); s.dice.IntN(3) == 0 {
				step.Proved[m.Name] = s.game.answer(m.Next, goal)
			}
		}
		step.Move, position = moves[0].Name, moves[0].Next
		searchState.Line = append(searchState.Line, step)
	}
	s.send(w, wire.Report{SearchStates: map[uint64]game.SearchState{task.ID: searchState}, Answered: task.ID})
}

func (s *simulation) finish(w *simulatedWorker) {
	if len(w.held) == 0 {
		return
	}
	task := w.held[s.dice.IntN(len(w.running()))]
	if s.checkTable(task); len(task.Starts) > 0 {
		outcome := &wire.Outcome{Task: task.ID, Nodes: s.dice.Uint64N(1 << 22)}
		for _, start := range task.Starts {
			outcome.Solved = append(outcome.Solved, game.Solved{Start: start, Value: s.game.startValue(start)})
		}
		w.drop(task.ID)
		s.report(w, outcome)
		return
	}
	position, _, err := game.Replay(s.game.problem().Root, task.Moves)
	if err != nil || position.Key() != task.Key {
		s.t.Fatalf("seed %d: task %v does not lead to its key: %v", s.game.seed, task, err)
	}
	result := s.game.answer(position, task.Goal)
	w.drop(task.ID)
	s.report(w, &wire.Outcome{Task: task.ID, Key: task.Key, Result: &result})
}

// checkTable reads the pages that a task needs, which must hold every layer before its own.
func (s *simulation) checkTable(task wire.Task) {
	if task.Run != s.run() {
		return
	}
	learnt := map[string]bool{}
	for from := 0; from < task.Table; {
		solved, bytes, err := wire.ReadPage(task.Run, s.core.Table.Page(task.Run, wire.PageRequest(from)))
		if err != nil || bytes == 0 {
			s.t.Fatalf("seed %d: no page at %d of %d: %v", s.game.seed, from, task.Table, err)
		}
		for _, start := range solved {
			learnt[start.Start] = start.Value.Equal(s.game.startValue(start.Start))
		}
		from += bytes
	}
	for _, layer := range s.game.layers() {
		if len(task.Starts) > 0 && slices.Contains(layer.Starts, task.Starts[0]) {
			return
		}
		if i := slices.IndexFunc(layer.Starts, func(start string) bool { return !learnt[start] }); i >= 0 {
			s.t.Fatalf("seed %d: task %+v lacks the start %s", s.game.seed, task, layer.Starts[i])
		}
	}
}

func (w *simulatedWorker) drop(ids ...uint64) {
	w.held = slices.DeleteFunc(w.held, func(t wire.Task) bool { return slices.Contains(ids, t.ID) })
}

func (s *simulation) tick() {
	s.core.Tick(s.now)
	for _, w := range s.workers {
		s.report(w, nil)
	}
}

func (s *simulation) deliverAll() {
	for len(s.mail) > 0 {
		arrive := s.mail[0]
		s.mail = s.mail[1:]
		arrive()
	}
}

// act does what the core asks.
func (s *simulation) act() error {
	actions, err := s.core.Next(s.now, true)
	s.ledger = append(s.ledger, actions.Facts...)
	s.table = append(s.table, actions.Batches...)
	for _, task := range actions.Publish {
		for _, b := range s.table[:len(s.table)*min(len(task.Starts), 1)] {
			if slices.ContainsFunc(b.Solved, func(done game.Solved) bool { return slices.Contains(task.Starts, done.Start) }) {
				s.t.Fatalf("seed %d: task %v repeats the recorded %v", s.game.seed, task.Starts, b)
			}
		}
		s.mail = append(s.mail, func() { s.queue = append(s.queue, task) })
		s.trace = append(s.trace, fmt.Sprint(task.ID, task.Moves, task.Starts))
	}
	for _, w := range s.workers {
		if c, ok := actions.Cancel[w.id]; ok {
			s.mail = append(s.mail, func() {
				w.drop(c.Tasks...)
				for _, task := range w.running() {
					if slices.Contains(c.Ask, task.ID) && !w.mute {
						s.answer(w, task)
					}
				}
			})
			s.trace = append(s.trace, fmt.Sprint(w.id, c))
		}
	}
	if actions.Rebuild {
		s.queue, s.deleted = nil, false
		s.core.QueueEmptied()
	}
	return err
}

// settle acts and delivers every message, in order.
func (s *simulation) settle() error {
	s.deliverAll()
	err := s.act()
	s.deliverAll()
	return err
}

func (s *simulation) solved() bool {
	_, solved := s.plan.Solved()
	return solved
}

// storm runs to the end while messages are lost, repeated and reordered, and every part dies.
func (s *simulation) storm() {
	for range 1 + s.dice.IntN(5) {
		s.hire(1 + s.dice.IntN(3))
	}
	for step := 0; !s.solved(); step++ {
		if s.now += time.Millisecond; step > 1e6 {
			s.t.Fatalf("seed %d: the solve does not end", s.game.seed)
		}
		which := s.dice.IntN(len(s.workers))
		switch roll := s.dice.IntN(1000); {
		case roll < 3:
			s.faults[s.strike(which)]++
		case roll < 5:
			s.compact()
		case roll < 25:
			s.tick()
		case roll < 85:
			s.finish(s.workers[which])
		case roll < 300:
			s.take(s.workers[which])
		case len(s.mail) > 0:
			i := s.dice.IntN(min(len(s.mail), 3))
			arrive, fate := s.mail[i], s.dice.IntN(10)
			if s.mail = slices.Delete(s.mail, i, i+1); fate > 0 {
				arrive()
			}
			if fate <= 1 {
				s.faults[messageFault]++
			}
			if fate == 1 {
				s.mail = append(s.mail, arrive)
			}
		}
		if err := s.act(); err != nil {
			s.t.Fatalf("seed %d: %v", s.game.seed, err)
		}
	}
}

// compact rewrites the ledger, which must not cost a result its best move.
func (s *simulation) compact() {
	via := map[string]string{}
	for _, f := range s.ledger {
		if f.Result.Via != "" {
			via[f.Key] = f.Result.Via
		} else if f.Source == plan.Searched || f.Source == plan.Reported {
			s.t.Fatalf("seed %d: the fact %v has lost its best move", s.game.seed, f)
		}
	}
	s.ledger = s.plan.Compact(s.dice.IntN(20))
	s.synced = len(s.ledger)
	for _, f := range s.ledger {
		if want, had := via[f.Key]; had && f.Source == plan.Carried && f.Result.Via != want {
			s.t.Fatalf("seed %d: the carried fact %v has lost its best move", s.game.seed, f)
		}
	}
}

const messageFault = "message lost or repeated"

// strike makes one part fail, and names the fault.
func (s *simulation) strike(worker int) string {
	switch s.dice.IntN(6) {
	case 0:
		s.ledger = s.ledger[:s.synced+s.dice.IntN(len(s.ledger)-s.synced+1)]
		s.table = s.table[:s.tableSynced+s.dice.IntN(len(s.table)-s.tableSynced+1)]
		s.restart(s.dice.IntN(5))
		return "power cut"
	case 1:
		s.synced, s.tableSynced = len(s.ledger), len(s.table)
		s.restart(s.dice.IntN(5))
		return "coordinator killed"
	case 2:
		s.queue = nil
		return "queue emptied"
	case 3:
		s.queue, s.deleted = nil, true
		return "queue deleted"
	}
	s.workers = slices.Delete(s.workers, worker, worker+1)
	s.hire(1 + s.dice.IntN(3))
	return "worker killed"
}

// check compares the answer, and every fact in the ledger, with plain expectimax.
func (s *simulation) check() {
	s.t.Helper()
	g, root := s.game, s.game.problem().Root
	if got, _ := s.plan.Solved(); !got.Equal(g.value(root)) {
		s.t.Fatalf("seed %d: the root is %v, want %v", g.seed, got, g.value(root))
	}
	_, openings := s.plan.Progress()
	for _, o := range openings {
		if want := g.value(o.Move.Next); o.Value == nil && !s.valueOnly || o.Value != nil && !o.Value.Equal(want) || o.Best && !want.Equal(g.value(root)) {
			s.t.Fatalf("seed %d: opening %s is %v, want %v", g.seed, o.Move.Name, o.Value, want)
		}
	}
	for _, f := range s.ledger {
		position, _, err := game.Replay(root, f.Moves)
		if err != nil || position.Key() != f.Key {
			s.t.Fatalf("seed %d: fact %v does not lead to its key: %v", g.seed, f, err)
		}
		order := g.Compare(f.Result.For, g.value(position), f.Result.Value)
		if f.Source != plan.Split && (order < 0 || order > 0 && !f.Result.Floor) {
			s.t.Fatalf("seed %d: fact %v is false: the value is %v", g.seed, f, g.value(position))
		}
	}
	if _, err := recheck.Derive(g.problem(), s.ledger); err != nil {
		s.t.Fatalf("seed %d: %v", g.seed, err)
	}
	if s.restart(0); !s.solved() {
		s.t.Fatalf("seed %d: the ledger does not hold the answer", g.seed)
	}
}
