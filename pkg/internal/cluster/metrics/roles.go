package metrics

import (
	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func (out sink) coordinator(s coordinator.Cluster) {
	for state, n := range map[string]int{
		"waiting": s.Tasks.Waiting, "queued": s.Tasks.Queued, "running": s.Tasks.Running,
		"done": s.Tasks.Done, "cancelled": s.Tasks.Cancelled,
	} {
		out.gauge("tiqtaq_tasks", "Tasks of the solve, by state.", float64(n), label{"state", state})
	}
	out.gauge("tiqtaq_resumed_tasks", "Done tasks that earlier runs finished.", float64(s.Tasks.Resumed))
	out.counter("tiqtaq_task_redeliveries_total", "Tasks that were lost, failed or handed back, and so queued again.",
		s.Redeliveries)

	out.gauge("tiqtaq_solve_progress_ratio", "Estimated share of the solve that is done, from 0 to 1.", s.Progress)
	out.gauge("tiqtaq_solve_remaining_seconds", "Estimated time left, or 0 while there is no estimate.", s.SecondsLeft)
	out.counter("tiqtaq_solve_nodes_total", "Positions that all workers have reported for this run of the solve.", s.Nodes)

	out.gauge("tiqtaq_workers_alive", "Workers that are busy, slow or idle.",
		float64(coordinator.WorkersAlive(s.Activity)))
	workers := map[coordinator.Health]float64{}
	for _, w := range s.Workers {
		workers[coordinator.HealthOf(w)]++
	}
	for _, health := range coordinator.Healths {
		out.gauge("tiqtaq_workers", "Workers that the coordinator knows, by state.",
			workers[health], label{"state", string(health)})
	}
	if s.Stays {
		out.list(s.Solves)
	}
}

func (out sink) list(solves []coordinator.Solve) {
	count := map[coordinator.State]float64{}
	for _, s := range solves {
		count[s.State()]++
	}
	for _, state := range coordinator.ListedStates {
		out.gauge("tiqtaq_listed_solves", "Solves on a standing coordinator's list, by state.",
			count[state], label{"state", string(state)})
	}
}

func (out sink) worker(s wire.WorkerStats) {
	out.counter("tiqtaq_worker_tasks_total", "Tasks that this worker finished.", uint64(s.Tasks))
	out.gauge("tiqtaq_worker_threads", "Search threads.", float64(s.Threads))
	out.gauge("tiqtaq_worker_busy_threads", "Search threads that hold a task.", float64(s.Busy))

	out.counter("tiqtaq_memo_lookups_total", "Lookups in the memo.", s.MemoLookups)
	out.counter("tiqtaq_memo_hits_total", "Lookups that found an entry.", s.MemoHits)
	out.counter("tiqtaq_memo_evictions_total", "Entries pushed out of the memo by others.", s.MemoEvictions)
	out.gauge("tiqtaq_memo_entries", "Entries in the memo.", float64(s.MemoEntries))
	out.gauge("tiqtaq_memo_capacity_entries", "Entries that the memo can hold.", float64(s.MemoCapacity))
	for direction, n := range map[string]uint64{"sent": s.EntriesSent, "received": s.EntriesReceived} {
		out.counter("tiqtaq_memo_shared_entries_total", "Memo entries shared with other workers.",
			n, label{"direction", direction})
	}
	out.counter("tiqtaq_memo_loaded_entries_total", "Memo entries read back from Badger at the start of a solve.",
		s.EntriesLoaded)
	out.counter("tiqtaq_memo_dropped_batches_total", "Batches of memo entries that were not written to disk.",
		s.BatchesDropped)
	out.gauge("tiqtaq_badger_size_bytes", "Disk space that the latest solve's memo takes.", float64(s.BadgerBytes))
}
