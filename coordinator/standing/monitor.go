package standing

import (
	"cmp"
	"slices"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func addCounters(sum *wire.Activity, run wire.Activity) {
	sum.Nodes += run.Nodes
	sum.UnlistedNodes += run.UnlistedNodes
	sum.Redeliveries += run.Redeliveries
	sum.Dropped += run.Dropped
	sum.Tasks.Done += run.Tasks.Done - run.Tasks.Resumed
	sum.Tasks.Cancelled += run.Tasks.Cancelled
	sum.Tasks.Waiting += run.Tasks.Waiting
	sum.Tasks.Queued += run.Tasks.Queued
	sum.Tasks.Running += run.Tasks.Running
}

// publish renews what the Monitor shows.
func (k *keeper) publish() {
	c := coordinator.Cluster{Stays: true, Started: true, Activity: k.past}
	c.Dropped += k.dropped.Load()
	c.Progress, c.Fault = 1, k.link.Cause()
	c.Workers, c.NodesPerSecond = k.roster.Workers()
	hasWorkers, searching := coordinator.WorkersAlive(c.Activity) > 0, false
	for i, s := range k.pending() {
		shown := s.inPlace(i+1, hasWorkers)
		c.Solves = append(c.Solves, shown)
		if i == 0 {
			c.Progress, c.SecondsLeft = shown.Progress, shown.SecondsLeft
		}
		if s.run == nil {
			continue
		}
		addCounters(&c.Activity, shown.Activity)
		if !shown.Queued {
			c.Fault = cmp.Or(c.Fault, shown.Fault)
			c.Waiting = cmp.Or(c.Waiting, shown.Waiting)
			searching = searching || shown.Waiting == ""
		}
	}
	if searching || c.Fault != "" {
		c.Waiting = c.Fault
	}
	for _, s := range slices.Backward(k.list) {
		if !s.pending() {
			c.Solves = append(c.Solves, coordinator.Solve{Snapshot: s.snapshot, Problem: s.problem})
		}
	}
	k.Monitor.Show(c)
}

// inPlace returns an unfinished solve as the list shows it.
func (s *solve) inPlace(place int, hasWorkers bool) coordinator.Solve {
	shown := coordinator.Solve{Snapshot: s.snapshot, Problem: s.problem}
	shown.Place = place
	switch {
	case s.run == nil && s.unservable:
		shown.Queued, shown.Refused = false, true
		shown.Waiting = "no free worker can serve it, and their logs say why"
	case s.run == nil:
		shown.Queued = true
	case len(shown.Workers) == 0 && shown.Fault == "" && hasWorkers:
		shown.Queued = true // It has only just begun, and has yet to hear from them.
	}
	return shown
}
