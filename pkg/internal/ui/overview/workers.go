package overview

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// Worker is one row of the table of workers.
type Worker struct {
	// Name and Reason are untrusted text.
	Name   string             `json:"name"`
	Health coordinator.Health `json:"state"`
	// Reason says why it is idle.
	Reason         string   `json:"reason,omitempty"`
	Threads        int      `json:"threads"`
	BusyThreads    int      `json:"busy_threads"`
	Nodes          uint64   `json:"nodes"`
	NodesPerSecond float64  `json:"nodes_per_second"`
	Tasks          int      `json:"tasks"`
	MemoHitRate    *float64 `json:"memo_hit_rate"`
}

// Column is one figure in the table of workers.
type Column struct {
	Title string `json:"title"`
	// Wide leaves it out on a phone.
	Wide   bool `json:"wide"`
	figure func(Worker) string
}

// Columns are those of the table of workers, in status and on the dashboard.
var Columns = []Column{
	{"Nodes/s", false, func(w Worker) string { return words.Large(math.Round(w.NodesPerSecond)) }},
	{"Threads", true, func(w Worker) string { return fmt.Sprintf("%d/%d", w.BusyThreads, w.Threads) }},
	{"Nodes", true, func(w Worker) string { return words.Large(float64(w.Nodes)) }},
	{"Tasks", false, func(w Worker) string { return words.Whole(w.Tasks) }},
	{"Memo hits", true, func(w Worker) string { return words.Fraction(w.MemoHitRate) }},
}

// Figures has one for each of the Columns.
func (w Worker) Figures() (figures []string) {
	for _, column := range Columns {
		figures = append(figures, column.figure(w))
	}
	return figures
}

// workers lists them in the order of coordinator.Healths, and then by name.
func workers(from []wire.Worker) []Worker {
	list := make([]Worker, len(from))
	for i, w := range from {
		list[i] = Worker{
			Name: w.Name, Health: coordinator.HealthOf(w), Threads: w.Threads, BusyThreads: w.Busy, Nodes: w.Nodes,
			NodesPerSecond: w.NodesPerSecond, Tasks: w.Tasks, MemoHitRate: ratio(w.MemoHits, w.MemoLookups),
		}
		if list[i].Health == coordinator.Idle {
			list[i].Reason = w.Idle
		}
	}
	rank := func(w Worker) int { return slices.Index(coordinator.Healths, w.Health) }
	slices.SortStableFunc(list, func(a, b Worker) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Name, b.Name)) })
	return list
}
