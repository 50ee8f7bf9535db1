package standing

import (
	"maps"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

const (
	maxCrew = 4096
	// remembered is how long a worker that has gone is shown.
	remembered = time.Hour
)

// crew is the workers on the broker by their IDs, whichever solve they serve.
type crew map[string]wire.Worker

// hear takes in a report from wire.PresenceSubject, and says whether its worker is new or back.
func (c crew) hear(r wire.Report, now time.Time) bool {
	before, known := c[r.Worker]
	if !known {
		maps.DeleteFunc(c, func(_ string, w wire.Worker) bool { return !w.Alive && w.Name == r.Stats.Name })
		if len(c) >= maxCrew {
			return false
		}
	}
	w := wire.Worker{WorkerStats: r.Stats, LastSeen: now, Alive: r.Role != wire.Leaving, Left: r.Role == wire.Leaving}
	// Reports that were held up come together, and would show a speed that never was.
	if known && w.Nodes > before.Nodes {
		w.NodesPerSecond = float64(w.Nodes-before.Nodes) / max(now.Sub(before.LastSeen).Seconds(), 1)
	}
	c[r.Worker] = w
	return w.Alive && !before.Alive
}

func (c crew) describe(now time.Time, lease time.Duration) (workers []wire.Worker, nodesPerSecond float64) {
	const missed = 3 * time.Second
	for id, w := range c {
		silent := now.Sub(w.LastSeen)
		if w.Alive = w.Alive && silent <= max(lease, missed); !w.Alive || silent > missed {
			w.NodesPerSecond = 0
		}
		if c[id] = w; !w.Alive && silent > remembered {
			delete(c, id)
		}
		workers, nodesPerSecond = append(workers, w), nodesPerSecond+w.NodesPerSecond
	}
	return workers, nodesPerSecond
}
