package dispatch

import (
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func TestReportsThatWereHeldUpShowNoSpike(t *testing.T) {
	const speed, tick = 1000, 500 * time.Millisecond
	m, now := member{stats: wire.WorkerStats{Threads: 1}}, time.Duration(0)
	// The seconds of work that each tick hears of.
	for _, seconds := range []float64{0.5, 0.5, 0.5, 0, 0, 0, 0, 0, 3, 0.5} {
		now += tick
		m.add(cost{nodes: uint64(speed * seconds), cpu: seconds})
		m.measure(now)
		if m.rate > speed {
			t.Errorf("at %v the speed is %v", now, m.rate)
		}
	}
	if m.rate != speed {
		t.Errorf("the speed ends as %v", m.rate)
	}
}

func TestAWorkerIsSlowBesideTheMedianOfBusyThreads(t *testing.T) {
	working := func(name string, busy, threads int, rate float64) wire.Worker {
		stats := wire.WorkerStats{Name: name, Busy: busy, Threads: threads, CPUSeconds: 60}
		return wire.Worker{WorkerStats: stats, NodesPerSecond: rate, Alive: true}
	}
	usual, young := working("usual", 1, 1, 100), working("young", 1, 1, 0)
	young.CPUSeconds = 0.1
	for _, workers := range [][]wire.Worker{
		{usual, working("slow", 1, 1, 49)},
		{usual, working("slower than usual", 1, 1, 51)},
		{usual, working("large", 64, 64, 6400)},
		{usual, usual, working("swift", 1, 1, 900)},
		{usual, working("starved", 1, 8, 100), young},
		{usual, usual, usual, working("slow", 2, 2, 0)},
	} {
		markSlow(workers)
		for _, w := range workers {
			if w.Slow != (w.Name == "slow") {
				t.Errorf("%s is slow: %v, among %+v", w.Name, w.Slow, workers)
			}
		}
	}
}

func TestPresenceShowsAWorkersWholeLife(t *testing.T) {
	var roster Roster
	hear := func(second int) bool {
		stats := wire.WorkerStats{Name: "w", Threads: 1, Busy: 1, Nodes: 5000 + 100*uint64(second), Tasks: 7 + second}
		return roster.HearPresence(wire.Report{Worker: "id", Role: wire.Serving, Term: 1, Stats: stats}, time.Time{})
	}
	for second := 1; second <= 3; second++ {
		if arrived := hear(second); arrived != (second == 1) {
			t.Errorf("at second %d, arrived is %v", second, arrived)
		}
		roster.Age(time.Duration(second)*time.Second, 1)
	}
	if workers, speed := roster.Workers(); speed != 100 || workers[0].Nodes != 5300 || workers[0].Tasks != 10 {
		t.Errorf("%v nodes a second, from %+v", speed, workers)
	}
	roster.Age(4*time.Second, 1)
	if workers, speed := roster.Workers(); speed != 0 || workers[0].Alive || !hear(5) {
		t.Errorf("after its lease: %v nodes a second, from %+v", speed, workers)
	}
	for now := 5 * time.Second; now < time.Hour+time.Minute; now += time.Second {
		roster.Age(now, 1)
	}
	if workers, _ := roster.Workers(); len(workers) > 0 {
		t.Errorf("after an hour it still has %+v", workers)
	}
}
