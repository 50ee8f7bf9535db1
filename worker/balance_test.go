package worker

import (
	"errors"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func solveOf(rank uint64, workers int) *offer {
	return &offer{Announcement: wire.Announcement{Rank: rank, Workers: workers}}
}

func sated(o *offer) *offer {
	o.Sated = true
	return o
}

func silent(o *offer) *offer {
	o.silent = quietTicks + 1
	return o
}

func TestAFreeWorkerJoinsTheNeediestSolve(t *testing.T) {
	for name, all := range map[string]offers{
		"fewest workers":     {solveOf(1, 2), solveOf(2, 1)},
		"lowest rank":        {solveOf(2, 1), solveOf(1, 1)},
		"one that has tasks": {sated(solveOf(1, 0)), solveOf(2, 5)},
		"one that is heard":  {silent(solveOf(1, 0)), solveOf(2, 5)},
		"one it can serve":   {{refusal: errors.New("no such game")}, solveOf(2, 5)},
	} {
		if got := all.neediest(); got != all[1] {
			t.Errorf("%s: it joins %+v", name, got)
		}
	}
}

// The worker serves the first solve of each case. Moves that go by chance are left out.
func TestAWorkerLeavesOnlyForASolveThatNeedsItMore(t *testing.T) {
	for name, c := range map[string]struct {
		all          offers
		busy, leaves bool
	}{
		"alone, though silent":    {offers{silent(solveOf(1, 1))}, true, false},
		"silent beside another":   {offers{silent(solveOf(1, 1)), solveOf(2, 9)}, true, true},
		"nearly even":             {offers{solveOf(2, 2), solveOf(1, 1)}, true, false},
		"a later place has none":  {offers{solveOf(1, 1), solveOf(2, 0)}, true, false},
		"an earlier one has none": {offers{solveOf(2, 1), solveOf(1, 0)}, true, true},
		"sated and idle":          {offers{sated(solveOf(1, 1)), solveOf(2, 1)}, false, true},
		"sated but searching":     {offers{sated(solveOf(1, 1)), solveOf(2, 1)}, true, false},
		"both sated":              {offers{sated(solveOf(2, 9)), sated(solveOf(1, 0))}, false, false},
	} {
		if got := c.all.shouldLeave(c.all[0], c.busy); got != c.leaves {
			t.Errorf("%s: it leaves: %v", name, got)
		}
	}
}
