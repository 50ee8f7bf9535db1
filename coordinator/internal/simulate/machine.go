package main

import (
	"cmp"
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// What a machine is charged beside its nodes. The figures are estimates.
const (
	taskTime  = 150 * time.Microsecond
	batchTime = 10 * time.Microsecond
	entryTime = 200 * time.Nanosecond
	startTime = 10 * time.Microsecond  // To learn a start of the table.
	lineTime  = 150 * time.Microsecond // For each step.
)

// machine does what package worker does, around one real solver that its threads share.
type machine struct {
	*cluster
	id       string
	solver   game.Solver
	up, down link
	outbox   wire.Outbox

	queue   []wire.Task
	running []*thread
	// searched is its nodes, and counted the part of them that the solver has searched.
	searched, counted uint64
	// debt is time that it has spent on other things than nodes. The next thread to run pays it.
	debt time.Duration

	// learnt is its bytes of the table, and wanted how many it is fetching. Blocked threads wait for them.
	learnt, wanted int
	blocked        []*thread
}

func (c *cluster) hire(id string) (m *machine, err error) {
	m = &machine{cluster: c, id: id}
	config := game.SolverConfig{Memory: c.memory, Threads: c.threads, Size: c.problem.Root.Size(), Store: m}
	if m.solver, err = c.problem.Game.NewSolver(config); err != nil {
		return nil, err
	}
	c.members, c.byID[id] = append(c.members, m), m
	interval := wire.ShareInterval(c.machines)
	c.every(time.Duration(c.jitter.Int64N(int64(interval))), interval, m.share)
	m.report(wire.Report{})
	return m, nil
}

func (m *machine) close() {
	for _, t := range m.running {
		t.abandon()
	}
	m.solver.Close()
}

func (m *machine) report(r wire.Report) {
	r.Worker, r.Run, r.Role, r.Term = m.id, run, wire.Serving, 1
	r.Stats = wire.WorkerStats{Name: m.id, Threads: m.threads, Nodes: m.searched}
	for _, t := range m.running {
		r.Holding = append(r.Holding, t.task.ID)
	}
	for _, t := range m.queue {
		r.Queued = append(r.Queued, t.ID)
	}
	bytes := m.size(r)
	m.carry(&m.up, bytes, func() { m.receive(r, bytes) })
}

func (m *machine) announce(table int) {
	r := wire.Report{SearchStates: map[uint64]game.SearchState{}}
	for _, t := range m.running {
		if t.searchState.Nodes > 0 {
			r.SearchStates[t.task.ID] = t.searchState
		}
		t.told = false
	}
	m.report(r)
	m.want(table)
}

func (m *machine) take(t wire.Task) {
	m.queue = append(m.queue, t)
	if len(m.running) < m.threads {
		m.next(nil)
	}
}

func (m *machine) cancel(c wire.Cancel) {
	m.queue = slices.DeleteFunc(m.queue, func(t wire.Task) bool { return slices.Contains(c.Tasks, t.ID) })
	for _, t := range m.running {
		t.cancelled = t.cancelled || slices.Contains(c.Tasks, t.task.ID)
		t.asked = t.asked || slices.Contains(c.Ask, t.task.ID)
	}
}

// next reports the end of one task, if any, together with the start of another.
func (m *machine) next(ended *thread) {
	var r wire.Report
	if ended != nil {
		r.Outcome = ended.outcome
		m.running = slices.DeleteFunc(m.running, func(t *thread) bool { return t == ended })
	}
	if len(m.queue) > 0 {
		t := m.newThread(m.queue[0])
		m.queue = m.queue[1:]
		m.running = append(m.running, t)
		m.blocked = append(m.blocked, t)
		m.want(t.task.Table)
		m.unblock()
	}
	m.report(r)
}

func (m *machine) unblock() {
	m.blocked = slices.DeleteFunc(m.blocked, func(t *thread) bool {
		ready := t.task.Table <= m.learnt
		if ready {
			m.at(m.now+taskTime, t.advance)
		}
		return ready
	})
}

// want fetches the table up to so many bytes.
func (m *machine) want(table int) {
	fetching := m.learnt < m.wanted
	m.wanted = max(m.wanted, table)
	if !fetching {
		m.fetch()
	}
}

func (m *machine) fetch() {
	if m.learnt >= m.wanted {
		return
	}
	request := wire.PageRequest(m.learnt)
	m.carry(&m.up, len(request), func() {
		page := m.dispatcher.Table.Page(run, request)
		m.owed += 2 * messageTime
		m.carry(&m.down, len(page), func() {
			solved, bytes, err := wire.ReadPage(run, page)
			m.err = cmp.Or(m.err, err, game.Teach(m.solver.(game.LayerSolver), solved))
			m.at(m.now+time.Duration(len(solved))*startTime, func() {
				m.learnt += bytes
				m.unblock()
				m.fetch()
			})
		})
	})
}

// Get finds nothing: a simulated machine has no disk.
func (m *machine) Get([]byte) []byte { return nil }

func (m *machine) Put(key, value []byte) { m.PutRanked(key, value, 0) }

func (m *machine) PutRanked(key, value []byte, nodes uint64) { m.outbox.Add(key, value, nodes) }

func (m *machine) Least() uint64 { return m.outbox.LeastHint() }

func (m *machine) share() {
	s := m.outbox.Take(m.machines)
	batch, count := append(s.Costly, s.Hints...), s.Count
	if count == 0 {
		return
	}
	m.carry(&m.up, len(batch), func() {
		for _, other := range m.members {
			if other != m {
				m.carry(&other.down, len(batch), func() {
					if len(other.running) == m.threads { // Otherwise a free core takes them in.
						other.debt += batchTime + time.Duration(count)*entryTime
					}
					m.err = cmp.Or(m.err, batch.Each(other.solver.Absorb))
				})
			}
		}
	})
}
