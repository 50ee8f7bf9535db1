package dispatch

import (
	"fmt"
	"maps"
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

	// cost is the total, of which latest is the part in its latest term of service (wire.Report.Term).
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
		m.still++
		if rate > 0 {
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

// Roster is every worker that has been heard from, by a run or on wire.PresenceSubject. The zero Roster is empty.
type Roster struct {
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
func (c *Roster) Served(now time.Duration) time.Duration {
	if slices.ContainsFunc(c.members, (*member).involved) {
		c.served += now - c.clocked
	}
	c.clocked = now
	return c.served
}

// Release says that the solve is ending, so that a worker which leaves it has not stopped.
func (c *Roster) Release() { c.released = true }

// HearPresence takes in a report from wire.PresenceSubject, and says whether its worker is new or back.
func (c *Roster) HearPresence(r wire.Report, wall time.Time) (arrived bool) {
	m := c.memberOf(r)
	wasAlive := m.alive
	m.tasks += max(r.Stats.Tasks-m.stats.Tasks, 0)
	c.update(m, r, wall)
	return m.alive && !wasAlive
}

func (c *Roster) memberOf(r wire.Report) *member {
	if c.byID == nil {
		c.byID = map[string]*member{}
	}
	if c.byID[r.Worker] == nil {
		c.byID[r.Worker] = &member{id: r.Worker}
		c.members = append(c.members, c.byID[r.Worker])
	}
	return c.byID[r.Worker]
}

func (c *Roster) update(m *member, r wire.Report, wall time.Time) {
	m.role, m.stats = r.Role, r.Stats
	m.alive = r.Role != wire.Leaving
	m.silent, m.lastSeen = 0, wall
	ever := memoUse{r.Stats.MemoHits, r.Stats.MemoLookups}
	if r.Term > m.term {
		m.term, m.latest, m.memoEver = r.Term, cost{}, ever
	}
	if r.Term == 0 || r.Term != m.term {
		return
	}
	m.useMemo(ever)
	now := cost{nodes: max(r.Stats.Nodes, m.latest.nodes), cpu: max(r.Stats.CPUSeconds, m.latest.cpu)}
	m.add(cost{nodes: now.nodes - m.latest.nodes, cpu: now.cpu - m.latest.cpu})
	if r.Stats.HTTP == "" {
		c.unlistedNodes += now.nodes - m.latest.nodes
	}
	m.latest = now
}

// age marks a tick. A worker that is silent for more than leaseTicks is lost, and then dead.
func (c *Roster) age(now time.Duration, leaseTicks int, lost func(*member)) {
	for _, m := range c.members {
		m.measure(now)
		m.silent++
		if m.alive && m.silent > leaseTicks {
			lost(m)
			m.alive = false
		}
	}
	c.forgetDead()
}

// Age marks a wire.PresenceInterval. A worker that has been gone for an hour is forgotten.
func (c *Roster) Age(now time.Duration, leaseTicks int) {
	const remembered = int(time.Hour / wire.PresenceInterval)
	maps.DeleteFunc(c.byID, func(_ string, m *member) bool { return !m.alive && m.silent > remembered })
	c.age(now, leaseTicks, func(*member) {})
}

// hear updates a worker from its report, and tells of any change.
func (d *Dispatcher) hear(r wire.Report, wall time.Time) *member {
	if d.released && r.Role == wire.Leaving {
		r.Role = wire.Elsewhere
	}
	m := d.memberOf(r)
	wasInvolved, wasUnable := m.involved(), m.role == wire.Unable
	d.update(m, r, wall)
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
func (c *Roster) available() (workers []plan.Worker) {
	for _, m := range c.members {
		if m.responsive() {
			workers = append(workers, plan.Worker{ID: m.id, Threads: m.stats.Threads, RoundTrip: m.roundTrip})
		}
	}
	return workers
}

// noneHasAQueue reports whether no worker serves, and one would if the broker let it.
func (c *Roster) noneHasAQueue() bool {
	return !slices.ContainsFunc(c.members, (*member).responsive) &&
		slices.ContainsFunc(c.members, func(m *member) bool { return m.involved() && m.stats.Fault != "" })
}

func (c *Roster) someoneIs(role wire.Role) bool {
	return slices.ContainsFunc(c.members, func(m *member) bool { return m.alive && m.role == role })
}

// waiting says why no worker can search, or is empty.
func (c *Roster) waiting() string {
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
func (c *Roster) Headcount() (count int, eldest string) {
	for _, m := range slices.Backward(c.members) {
		if m.involved() {
			count, eldest = count+1, m.id
		}
	}
	return count, eldest
}

// Searching reports whether a worker has nodes that it has yet to report.
func (c *Roster) Searching() bool {
	return slices.ContainsFunc(c.members, func(m *member) bool { return m.responsive() && m.stats.Busy > 0 })
}

// forgetDead folds a dead worker into a later one of its name, and keeps the list short.
func (c *Roster) forgetDead() {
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
			successors[m.stats.Name] = m
			if !m.alive {
				dead++
			}
			continue
		}
		delete(c.byID, m.id)
	}
	c.members = slices.DeleteFunc(c.members, func(m *member) bool { return c.byID[m.id] == nil })
}

// Workers describes them all, and sums their speeds.
func (c *Roster) Workers() (workers []wire.Worker, nodesPerSecond float64) {
	members := slices.Clip(c.members)
	if c.forgotten != (cost{}) {
		earlier := &member{stats: wire.WorkerStats{Name: "(earlier workers)"}, role: wire.Leaving, cost: c.forgotten}
		members = append(members, earlier)
	}
	workers = make([]wire.Worker, len(members))
	for i, m := range members {
		w := wire.Worker{WorkerStats: m.stats, LastSeen: m.lastSeen, Alive: m.alive, Left: m.role == wire.Leaving}
		w.Nodes, w.Tasks, w.CPUSeconds = m.nodes, m.tasks, m.cpu
		w.MemoHits, w.MemoLookups = m.memo.hits, m.memo.lookups
		if m.role == wire.Elsewhere && !c.released {
			w.MemoEntries, w.MemoCapacity = 0, 0
		}
		if m.serving() {
			w.NodesPerSecond = m.rate
		} else {
			w.Busy = 0
		}
		workers[i] = w
		nodesPerSecond += w.NodesPerSecond
	}
	return workers, nodesPerSecond
}

// markSlow compares the workers of one solve. Those of several cannot be compared, as games differ in speed.
func markSlow(workers []wire.Worker) {
	// A worker is slow below slowShare of the median speed of a thread. Before warmUp CPU seconds, speed says little.
	const slowShare, warmUp = 0.5, 2
	speeds := map[int]float64{}
	for i, w := range workers {
		// To be short of tasks is no fault of a worker's own.
		if w.Alive && w.Threads > 0 && w.Busy >= w.Threads && w.CPUSeconds >= warmUp {
			speeds[i] = w.NodesPerSecond / float64(w.Threads)
		}
	}
	sorted := slices.Sorted(maps.Values(speeds))
	for i, speed := range speeds {
		// Of two middle speeds this takes the higher, so that one of two workers can be slow.
		workers[i].Slow = speed < slowShare*sorted[len(sorted)/2]
	}
}
