package dispatch

import (
	"fmt"
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// maxDead is how many dead workers are listed by name. Earlier ones share a row.
const maxDead = 64

// A worker's speed is a moving average over about smoothingTicks, and 0 after stillTicks with no node.
const smoothingTicks, stillTicks = 5, 3

// cost is a worker's share of a run.
type cost struct {
	nodes uint64
	cpu   float64
	tasks int
}

func (c *cost) add(more cost) {
	*c = cost{c.nodes + more.nodes, c.cpu + more.cpu, c.tasks + more.tasks}
}

type memoUse struct{ hits, lookups uint64 }

// member is one worker process.
type member struct {
	id    string
	role  wire.Role
	stats wire.WorkerStats
	held  []*assignment
	alive bool
	// silent counts the ticks since its last report.
	silent   int
	lastSeen time.Time
	// roundTrip is the usual time from a task to the report that it has begun.
	roundTrip time.Duration

	// cost is the total, of which latest is the part in its latest term of service (wire.Report.Stint).
	cost
	term   int
	latest cost

	// memo is its use of the memo for this run, and memoEver its totals over every solve at the last report.
	memo, memoEver memoUse

	rate          float64
	measured      time.Duration
	measuredNodes uint64
	measuredCPU   float64
	// still counts the ticks since its nodes last rose.
	still int
	// unused counts the ticks for which it has served and been given no task.
	unused int
}

func (m *member) serving() bool { return m.alive && m.role == wire.Serving }

// responsive reports whether it serves, and has missed no more than one report.
func (m *member) responsive() bool { return m.serving() && m.silent <= 2 }

func (m *member) timeRoundTrip(took time.Duration) {
	m.roundTrip += (took - m.roundTrip) / smoothingTicks
}

// useMemo takes in the totals of a report, which may be a late one.
func (m *member) useMemo(ever memoUse) {
	if ever.hits < m.memoEver.hits || ever.lookups < m.memoEver.lookups {
		return
	}
	m.memo.hits += ever.hits - m.memoEver.hits
	m.memo.lookups += ever.lookups - m.memoEver.lookups
	m.memoEver = ever
}

// involved reports whether it works for this solve, or is about to.
func (m *member) involved() bool { return m.serving() || m.alive && m.role == wire.Preparing }

func (m *member) measure(now time.Duration) {
	if m.measured > 0 && now > m.measured {
		seconds := (now - m.measured).Seconds()
		// Reports that were held up come together, with more CPU time than a tick has room for.
		if worked := (m.cpu - m.measuredCPU) / float64(max(m.stats.Threads, 1)); worked > 2*seconds {
			seconds = worked
		}
		rate := float64(m.nodes-m.measuredNodes) / seconds
		if m.still++; rate > 0 {
			m.still = 0
		}
		// A report that is one tick late is not a stop.
		if m.rate > 0 && m.still < stillTicks {
			rate = m.rate + (rate-m.rate)/smoothingTicks
		}
		m.rate = rate
	}
	m.measured, m.measuredNodes, m.measuredCPU = now, m.nodes, m.cpu
}

// roster is every worker that a run has heard from.
type roster struct {
	// members are in the order in which they were first heard.
	members []*member
	byID    map[string]*member
	// forgotten is the cost of the dead who are no longer members.
	forgotten cost
	// unlistedNodes is wire.Snapshot.UnlistedNodes.
	unlistedNodes uint64
	// served is how long some worker has been involved, up to the time clocked.
	served, clocked time.Duration
	// released says that the workers have been told of the solve's end.
	released bool
}

// Served returns how long the run has had a worker.
func (c *roster) Served(now time.Duration) time.Duration {
	if slices.ContainsFunc(c.members, (*member).involved) {
		c.served += now - c.clocked
	}
	c.clocked = now
	return c.served
}

// Release says that the solve is ending, so that a worker which leaves it has not stopped.
func (c *roster) Release() { c.released = true }

// hear updates a worker from its report.
func (d *Dispatcher) hear(r wire.Report, wall time.Time) *member {
	m := d.byID[r.Worker]
	if m == nil {
		m = &member{id: r.Worker}
		d.byID[m.id], d.members = m, append(d.members, m)
	}
	if d.released && r.Role == wire.Leaving {
		r.Role = wire.Elsewhere
	}
	wasInvolved, wasUnable := m.involved(), m.role == wire.Unable
	m.role, m.stats, m.alive, m.silent, m.lastSeen = r.Role, r.Stats, r.Role != wire.Leaving, 0, wall
	ever := memoUse{r.Stats.MemoHits, r.Stats.MemoLookups}
	if r.Stint > m.term {
		m.term, m.latest, m.memoEver = r.Stint, cost{}, ever
	}
	if r.Stint > 0 && r.Stint == m.term {
		m.useMemo(ever)
		now := cost{nodes: max(r.Stats.Nodes, m.latest.nodes), cpu: max(r.Stats.CPUSeconds, m.latest.cpu)}
		m.add(cost{nodes: now.nodes - m.latest.nodes, cpu: now.cpu - m.latest.cpu})
		if r.Stats.HTTP == "" {
			d.unlistedNodes += now.nodes - m.latest.nodes
		}
		m.latest = now
	}
	d.actions.Announce = d.actions.Announce || wasInvolved != m.involved()
	switch _, solved := d.plan.Solved(); {
	case solved:
	case m.involved() && !wasInvolved:
		d.Log.Info("a worker joined", "worker", m.stats.Name, "threads", m.stats.Threads)
	case wasInvolved && r.Role == wire.Leaving:
		d.Log.Info("a worker left", "worker", m.stats.Name)
	case r.Role == wire.Unable && !wasUnable:
		d.Log.Warn("a worker cannot serve this solve", "worker", m.stats.Name, "cause", m.stats.Idle)
	}
	return m
}

// available lists the workers that can be given tasks.
func (c *roster) available() (workers []plan.Worker) {
	for _, m := range c.members {
		if m.responsive() {
			workers = append(workers, plan.Worker{ID: m.id, Threads: m.stats.Threads, RoundTrip: m.roundTrip})
		}
	}
	return workers
}

// noneHasAQueue reports whether no worker serves, and one would if the broker let it.
func (c *roster) noneHasAQueue() bool {
	return !slices.ContainsFunc(c.members, (*member).responsive) &&
		slices.ContainsFunc(c.members, func(m *member) bool { return m.involved() && m.stats.Fault != "" })
}

func (c *roster) someoneIs(role wire.Role) bool {
	return slices.ContainsFunc(c.members, func(m *member) bool { return m.alive && m.role == role })
}

// waiting says why no worker can search, or is empty.
func (c *roster) waiting() string {
	reason := "waiting for a worker"
	for _, m := range c.members {
		switch {
		case !m.alive:
		case m.silent > starvedTicks:
			reason = fmt.Sprintf("worker %q is silent", m.stats.Name)
		case m.serving():
			return ""
		default:
			reason = fmt.Sprintf("worker %q: %.500s", m.stats.Name, m.stats.Idle)
		}
	}
	return reason
}

// Headcount returns how many workers are part of the solve, and the ID of the first of them.
func (c *roster) Headcount() (count int, eldest string) {
	for _, m := range slices.Backward(c.members) {
		if m.involved() {
			count, eldest = count+1, m.id
		}
	}
	return count, eldest
}

// Searching reports whether a worker has nodes that it has yet to report.
func (c *roster) Searching() bool {
	return slices.ContainsFunc(c.members, func(m *member) bool { return m.responsive() && m.stats.Busy > 0 })
}

// forgetDead folds a dead worker into a later one of its name, and keeps the list short.
func (c *roster) forgetDead() {
	successors := map[string]*member{}
	dead := 0
	for _, m := range slices.Backward(c.members) {
		successor := successors[m.stats.Name]
		switch {
		case !m.alive && successor != nil:
			successor.add(m.cost)
			successor.measuredNodes += m.nodes
			successor.measuredCPU += m.cpu
		case !m.alive && dead >= maxDead:
			c.forgotten.add(m.cost)
		default:
			if successors[m.stats.Name] = m; !m.alive {
				dead++
			}
			continue
		}
		delete(c.byID, m.id)
	}
	c.members = slices.DeleteFunc(c.members, func(m *member) bool { return c.byID[m.id] == nil })
}

func (c *roster) describeWorkers() []wire.Worker {
	members := slices.Clip(c.members)
	if c.forgotten != (cost{}) {
		members = append(members, &member{stats: wire.WorkerStats{Name: "(earlier workers)"}, role: wire.Leaving, cost: c.forgotten})
	}
	workers := make([]wire.Worker, len(members))
	for i, m := range members {
		w := wire.Worker{WorkerStats: m.stats, LastSeen: m.lastSeen, Alive: m.alive, Left: m.role == wire.Leaving}
		w.MemoHits, w.MemoLookups = m.memo.hits, m.memo.lookups
		if m.role == wire.Elsewhere && !c.released {
			w.MemoEntries, w.MemoCapacity = 0, 0
		}
		if w.Nodes, w.Tasks, w.CPUSeconds = m.nodes, m.tasks, m.cpu; m.serving() {
			w.NodesPerSecond = m.rate
		} else {
			w.Busy = 0
		}
		workers[i] = w
	}
	return workers
}
