package overview

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// maxBest is how many best moves a snapshot names.
const maxBest = 32

// Ended returns the last snapshot of a run, given what the run returned.
func Ended(s wire.Snapshot, solution solves.Solution, err error) wire.Snapshot {
	s.Finished, s.Stopped = err == nil, err != nil
	s.NodesPerSecond, s.SecondsLeft, s.Waiting, s.Fault, s.Queued = 0, 0, "", "", false
	s.Tasks.Waiting, s.Tasks.Queued, s.Tasks.Running = s.Tasks.Waiting+s.Tasks.Queued+s.Tasks.Running, 0, 0
	s.Workers = slices.Clone(s.Workers)
	for i := range s.Workers {
		w := &s.Workers[i]
		w.NodesPerSecond, w.Busy, w.Idle = 0, 0, "the run has ended"
	}
	if err != nil {
		if !errors.Is(err, context.Canceled) {
			s.Failure = fmt.Sprintf("%.1000s", err)
		}
		return s
	}
	s.Progress, s.Tasks.Waiting, s.Value, s.Openings = 1, 0, &solution.Value, nil
	for _, m := range solution.Moves {
		s.Openings = append(s.Openings, wire.Opening{Move: m.Name, Label: m.Label, Progress: 1, Value: &m.Value, Best: m.Best})
		if m.Best && len(s.Best) < maxBest {
			s.Best = append(s.Best, m.Name)
		}
	}
	return s
}
