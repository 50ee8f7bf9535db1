package dashboard

import (
	"crypto/rand"
	"slices"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/overview"
)

// Limits of the chart, which keep a solve of any length and size to one small page.
const (
	maxPoints = 900
	maxLines  = 24 // Of workers. Later ones count in the total, and stand in the table.
)

// longestPause is the most seconds between two samples of one run.
const longestPause = 5

// point is the nodes per second at one time. It never changes once it is in a history.
type point struct {
	Time    float64            `json:"time"` // In seconds since 1970.
	Total   float64            `json:"total"`
	Workers map[string]float64 `json:"workers"`
	// AfterGap says that nothing was measured for a while before it, as between two runs.
	AfterGap bool `json:"after_gap,omitempty"`
	// samples is how many it is the mean of.
	samples float64
}

// history covers the whole run, more coarsely as the run gets longer.
type history struct {
	points []point
	lines  []string
	// edition changes when old points do, so that a page must get them again.
	edition string
	// latest is the time of the last sample.
	latest float64
	// resumed says that the points so far are from earlier runs.
	resumed bool
}

func (h *history) add(time float64, activity overview.Activity) {
	if len(h.points) > 0 && time <= h.points[len(h.points)-1].Time {
		return // The clock was set back, and the chart needs times in order.
	}
	if len(h.points) == maxPoints {
		h.thin()
	}
	p := point{Time: time, Total: activity.NodesPerSecond, Workers: map[string]float64{}, samples: 1}
	p.AfterGap = len(h.points) > 0 && (h.resumed || time-h.latest > longestPause)
	h.latest, h.resumed = time, false
	for _, w := range activity.Workers {
		if w.Health == coordinator.Dead || w.Health == coordinator.Left {
			continue
		}
		if len(h.lines) < maxLines && !slices.Contains(h.lines, w.Name) {
			h.lines = append(h.lines, w.Name)
		}
		if slices.Contains(h.lines, w.Name) {
			p.Workers[w.Name] += w.NodesPerSecond
		}
	}
	h.points = append(h.points, p)
}

// thin averages the points over at most maxPoints/2 equal spans of time.
func (h *history) thin() {
	const spans = maxPoints / 2
	first := h.points[0].Time
	width := (h.points[len(h.points)-1].Time - first) / spans
	groups := make([][]point, spans)
	for _, p := range h.points {
		i := min(int((p.Time-first)/width), spans-1)
		groups[i] = append(groups[i], p)
	}
	h.points = nil
	for _, group := range groups {
		if len(group) > 0 {
			h.points = append(h.points, mean(group))
		}
	}
	h.edition = rand.Text()
}

func mean(group []point) point {
	m := point{Workers: map[string]float64{}}
	for _, p := range group {
		m.samples += p.samples
		m.AfterGap = m.AfterGap || p.AfterGap
	}
	for _, p := range group {
		weight := p.samples / m.samples
		m.Time += weight * p.Time
		m.Total += weight * p.Total
		for name, rate := range p.Workers {
			m.Workers[name] += weight * rate
		}
	}
	return m
}
