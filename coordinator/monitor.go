package coordinator

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// Cluster is all that a coordinator knows at one moment. The dashboard, the metrics,
// status and the bar of progress show nothing else. Its slices are shared: do not change them.
type Cluster struct {
	// Stays says that the coordinator is a standing one. Any other has a list of one solve.
	Stays   bool
	Started bool
	// Solves has the unfinished ones by their places, and then the others, the latest first.
	Solves []Solve
	// Activity has the sums over the solves, the progress of the first, and every worker.
	wire.Activity
}

// Solve is a snapshot with what it solves. Problem is nil if this program cannot open that.
type Solve struct {
	wire.Snapshot
	Problem *game.Problem
}

// Monitor shows a Cluster to other goroutines. Its zero value is ready for use.
type Monitor struct {
	latest atomic.Pointer[Cluster]
}

// Show replaces what the monitor shows.
func (m *Monitor) Show(c Cluster) { m.latest.Store(&c) }

// ShowOnly shows a list of one solve.
func (m *Monitor) ShowOnly(s wire.Snapshot, problem *game.Problem) {
	if s.Finished { // It has let its workers go, but is finished only at End, once its answer is stored.
		s.Finished, s.Queued, s.Refused = false, false, false
	}
	m.Show(Cluster{Started: s.Solve != "", Solves: []Solve{{s, problem}}, Activity: s.Activity})
}

// Cluster returns the cluster as it was at most half a second ago, or as it ended.
func (m *Monitor) Cluster() Cluster {
	if c := m.latest.Load(); c != nil {
		return *c
	}
	return Cluster{}
}

// Snapshot returns the first solve of the Cluster, or the zero value if there is none yet.
func (m *Monitor) Snapshot() wire.Snapshot {
	if list := m.Cluster().Solves; len(list) > 0 {
		return list[0].Snapshot
	}
	return wire.Snapshot{}
}

// End shows how the coordinator has ended, given what it returned.
func (m *Monitor) End(solution solves.Solution, err error) {
	c := m.Cluster()
	c.Activity = halted(c.Activity, err)
	c.Solves = slices.Clone(c.Solves)
	for i, s := range c.Solves {
		if !s.Finished && !s.Stopped {
			c.Solves[i].Snapshot = Ended(s.Snapshot, solution, err)
		}
	}
	m.Show(c)
}

// Ended returns the last snapshot of a run, given what the run returned.
func Ended(s wire.Snapshot, solution solves.Solution, err error) wire.Snapshot {
	const maxBest = 32
	s.Activity = halted(s.Activity, err)
	s.Finished, s.Queued = err == nil, false
	if err != nil {
		return s
	}
	s.Value, s.Openings = &solution.Value, nil
	for _, m := range solution.Moves {
		opening := wire.Opening{Move: m.Name, Label: m.Label, Progress: 1, Value: &m.Value, Best: m.Best}
		s.Openings = append(s.Openings, opening)
		if m.Best && len(s.Best) < maxBest {
			s.Best = append(s.Best, m.Name)
		}
	}
	return s
}

func halted(a wire.Activity, err error) wire.Activity {
	a.NodesPerSecond, a.SecondsLeft = 0, 0
	a.Waiting, a.Fault = "", ""
	a.Tasks.Waiting += a.Tasks.Queued + a.Tasks.Running
	a.Tasks.Queued, a.Tasks.Running = 0, 0
	a.Workers = slices.Clone(a.Workers)
	for i := range a.Workers {
		w := &a.Workers[i]
		w.NodesPerSecond, w.Busy, w.Idle = 0, 0, "the run has ended"
	}
	a.Stopped = err != nil
	if err == nil {
		a.Progress, a.Tasks.Waiting = 1, 0
	} else if !errors.Is(err, context.Canceled) {
		a.Failure = fmt.Sprintf("%.1000s", err)
	}
	return a
}

// AnswerStatus replies to each request on wire.StatusSubject with every solve, until stop is called.
func (m *Monitor) AnswerStatus(conn *nats.Conn) (stop func(), err error) {
	sub, err := conn.Subscribe(wire.StatusSubject, func(msg *nats.Msg) {
		for _, s := range m.Cluster().Solves {
			if s.Finished || s.Stopped { // A long list should stay short to send and to read.
				s.Openings, s.Workers = nil, nil
			}
			s.Answer(conn, msg.Reply)
		}
	})
	if err != nil {
		return nil, fmt.Errorf("subscribe to %s: %w", wire.StatusSubject, err)
	}
	return func() { _ = sub.Unsubscribe() }, nil // It fails only on a closed connection.
}
