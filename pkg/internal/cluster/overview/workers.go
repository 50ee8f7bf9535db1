package overview

import (
	"cmp"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// Health says how a worker is doing.
type Health string

// The healths of a worker.
const (
	Dead Health = "dead" // It fell silent and its lease ran out.
	Slow Health = "slow"
	Busy Health = "busy"
	Idle Health = "idle"
	Left Health = "left" // It stopped in good order.
)

// Healths lists them all, in the order in which they deserve attention.
var Healths = []Health{Dead, Slow, Busy, Idle, Left}

const (
	// slowShare is the share of the median speed of a thread below which a worker is slow.
	slowShare = 0.5
	// warmUp is the CPU seconds before which a worker's speed says little.
	warmUp = 2
)

// Worker is one row of the table of workers.
type Worker struct {
	// Name and Reason are untrusted text.
	Name   string `json:"name"`
	Health Health `json:"state"`
	// Reason says why it is idle.
	Reason         string   `json:"reason,omitempty"`
	Threads        int      `json:"threads"`
	BusyThreads    int      `json:"busy_threads"`
	Nodes          uint64   `json:"nodes"`
	NodesPerSecond float64  `json:"nodes_per_second"`
	Tasks          int      `json:"tasks"`
	MemoHitRate    *float64 `json:"memo_hit_rate"`
}

// Workers lists a snapshot's workers in the order of Healths, and then by name.
func Workers(s wire.Snapshot) []Worker {
	var speeds []float64
	for _, w := range s.Workers {
		// Games differ in their speeds, so only the workers of one solve are compared.
		if speed, ok := threadSpeed(w); ok && s.Solve != Cluster {
			speeds = append(speeds, speed)
		}
	}
	slices.Sort(speeds)

	list := make([]Worker, len(s.Workers))
	for i, w := range s.Workers {
		row := Worker{Name: w.Name, Threads: w.Threads, Nodes: w.Nodes, Tasks: w.Tasks, MemoHitRate: ratio(w.MemoHits, w.MemoLookups)}
		if w.Alive {
			row.BusyThreads, row.NodesPerSecond = w.Busy, w.NodesPerSecond
		}
		speed, judged := threadSpeed(w)
		switch {
		case w.Left:
			row.Health = Left
		case !w.Alive:
			row.Health = Dead
		case w.Busy == 0:
			row.Health, row.Reason = Idle, w.Idle
		// Of two middle speeds this takes the higher, so that one of two workers can be slow.
		case judged && len(speeds) > 0 && speed < slowShare*speeds[len(speeds)/2]:
			row.Health = Slow
		default:
			row.Health = Busy
		}
		list[i] = row
	}
	slices.SortStableFunc(list, func(a, b Worker) int {
		return cmp.Or(slices.Index(Healths, a.Health)-slices.Index(Healths, b.Health), cmp.Compare(a.Name, b.Name))
	})
	return list
}

// threadSpeed is not ok for a worker that is short of tasks, which is no fault of its own.
func threadSpeed(w wire.Worker) (speed float64, ok bool) {
	if !w.Alive || w.Threads == 0 || w.Busy < w.Threads || w.CPUSeconds < warmUp {
		return 0, false
	}
	return w.NodesPerSecond / float64(w.Threads), true
}
