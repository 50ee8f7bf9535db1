package dispatch_test

import (
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func TestASolvesUseOfTheMemoLeavesOutThatOfOtherSolves(t *testing.T) {
	s := newSimulation(t, plainGame(3, 2), 0)
	for _, r := range []struct {
		term          int
		hits, lookups uint64
	}{{2, 900, 1000}, {2, 910, 1100}, {2, 905, 1050}, {4, 5000, 6000}, {4, 5010, 6100}} {
		stats := wire.WorkerStats{Threads: 1, MemoHits: r.hits, MemoLookups: r.lookups}
		s.core.Report(s.now, time.Time{}, wire.Report{Worker: "w", Run: s.run(), Role: wire.Serving, Term: r.term, Stats: stats})
	}
	if w := s.snapshot().Workers[0]; w.MemoHits != 20 || w.MemoLookups != 200 {
		t.Errorf("%d hits in %d lookups, want 20 in 200", w.MemoHits, w.MemoLookups)
	}
}
