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
