package dashboard

import (
	"math"
	"strconv"
	"testing"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/overview"
)

func TestALongHistoryStaysSmallEvenAndTrue(t *testing.T) {
	const day = 86400
	var h history
	for second := range day {
		h.add(float64(second), overview.Activity{NodesPerSecond: float64(second % 2 * 10)})
	}
	if len(h.points) > maxPoints || h.points[len(h.points)-1].Time != day-1 {
		t.Fatalf("%d points, the last at %v", len(h.points), h.points[len(h.points)-1].Time)
	}
	var nodes, previous float64
	for _, p := range h.points {
		if gap := p.Time - previous; gap <= 0 || gap > day/100 {
			t.Fatalf("a gap of %v s before %v", gap, p.Time)
		}
		nodes, previous = nodes+p.Total*p.samples, p.Time
	}
	if math.Abs(nodes-5*day) > 1 {
		t.Errorf("the points add up to %v nodes, want %v", nodes, 5*day)
	}
}

func TestOnlySoManyWorkersGetALine(t *testing.T) {
	var solve overview.Activity
	for i := range 1000 {
		solve.Workers = append(solve.Workers, overview.Worker{Name: strconv.Itoa(i), Health: coordinator.Busy})
	}
	var h history
	h.add(1, solve)
	if lines := len(h.points[0].Workers); lines != maxLines {
		t.Errorf("%d lines, want %d", lines, maxLines)
	}
}

func TestNoLineCrossesATimeWithoutSamples(t *testing.T) {
	var h history
	for _, time := range []float64{1, 2, 3, 60, 61} {
		h.add(time, overview.Activity{})
	}
	for i, p := range h.points {
		if p.AfterGap != (i == 3) {
			t.Errorf("point %d is %+v", i, p)
		}
	}
}
