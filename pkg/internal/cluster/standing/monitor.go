package standing

import (
	"cmp"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/overview"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// Monitor shows the list to other goroutines. Its zero value is ready for use.
type Monitor struct{ latest atomic.Pointer[view] }

type view struct {
	cluster wire.Snapshot
	solves  []overview.Subject
}

func (m *Monitor) view() *view { return cmp.Or(m.latest.Load(), new(view)) }

// Cluster returns every worker, and the sums over the solves, as if they were one solve.
func (m *Monitor) Cluster() wire.Snapshot { return m.view().cluster }

// Solves returns the unfinished solves by their places, and then the others, the latest first.
func (m *Monitor) Solves() []overview.Subject { return m.view().solves }

func addCounters(sum *wire.Snapshot, s wire.Snapshot) {
	sum.Nodes += s.Nodes
	sum.UnlistedNodes += s.UnlistedNodes
	sum.Redeliveries += s.Redeliveries
	sum.Dropped += s.Dropped
	sum.Tasks.Done += s.Tasks.Done - s.Tasks.Resumed
	sum.Tasks.Cancelled += s.Tasks.Cancelled
}

// publish renews what the Monitor shows.
func (k *keeper) publish() {
	v := &view{cluster: k.past}
	c := &v.cluster
	c.Solve, c.Title, c.Progress, c.Fault = overview.Cluster, "Standing cluster", 1, k.link.Cause()
	c.Workers, c.NodesPerSecond = k.crew.describe(time.Now(), k.Lease)
	alive, searched := func(w wire.Worker) bool { return w.Alive }, false
	for i, s := range k.pending() {
		shown := s.snapshot
		// A run that has only just begun has yet to hear from the workers.
		unheard := len(shown.Workers) == 0 && shown.Fault == "" && slices.ContainsFunc(c.Workers, alive)
		shown.Place, shown.Queued = i+1, shown.Queued || s.run == nil || unheard
		if s.unservable && s.run == nil {
			shown.Queued, shown.Refused, shown.Waiting = false, true, "no free worker can serve it, and their logs say why"
		}
		v.solves = append(v.solves, overview.Subject{Snapshot: shown, Problem: s.problem})
		if i == 0 {
			c.Progress, c.SecondsLeft = shown.Progress, shown.SecondsLeft
		}
		if s.run == nil {
			continue
		}
		addCounters(c, shown)
		c.Tasks.Waiting += shown.Tasks.Waiting
		c.Tasks.Queued += shown.Tasks.Queued
		c.Tasks.Running += shown.Tasks.Running
		if !shown.Queued {
			c.Fault, c.Waiting, searched = cmp.Or(c.Fault, shown.Fault), cmp.Or(c.Waiting, shown.Waiting), searched || shown.Waiting == ""
		}
	}
	if searched || c.Fault != "" {
		c.Waiting = c.Fault
	}
	for _, s := range slices.Backward(k.list) {
		if !s.pending() {
			v.solves = append(v.solves, overview.Subject{Snapshot: s.snapshot, Problem: s.problem})
		}
	}
	k.monitor.latest.Store(v)
}
