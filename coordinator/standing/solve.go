package standing

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// solve is one entry of the list, with how it stands.
type solve struct {
	entry
	// problem is nil if this program cannot open the entry.
	problem *game.Problem
	// name is for the log.
	name string
	// size is the game.Position.Size of its root.
	size float64
	// number counts the submissions up to this one.
	number uint64
	// rank is its wire.Announcement.Rank, which its run reads.
	rank atomic.Uint64
	// unservable says that the workers which were free for it could not serve it.
	unservable bool
	// valued says that its ledger had the value and a best move when it was read.
	valued   bool
	snapshot wire.Snapshot
	// stats are those of the run that finished it, if that was in this process.
	stats *solves.Stats
	// run is nil unless its coordinator is running.
	run *run
}

// run is one call of coordinator.Run. Its solution and err are set before the solve is sent on ended.
type run struct {
	stop     context.CancelFunc
	monitor  coordinator.Monitor
	solution solves.Solution
	err      error
}

func (s *solve) pending() bool { return !s.Finished && s.snapshot.Failure == "" }

// readLedger finds out how a solve that is not running stands. It returns the answer if there is one.
func (s *solve) readLedger(state string) (solution solves.Solution, err error) {
	s.snapshot = wire.Snapshot{Solve: s.ID, Title: s.problem.Game.About().Title, Spec: s.Spec, ValueOnly: s.ValueOnly}
	s.size = s.problem.Root.Size()
	stored, err := solves.Open(state, *s.problem)
	if err == nil {
		s.valued, s.snapshot.TotalNodes, s.snapshot.TotalSeconds = stored.Valued, stored.Nodes, stored.Seconds
		s.snapshot.Tasks = wire.TaskCounts{Done: stored.Tasks, Resumed: stored.Tasks}
		if stored.ValueOnly == s.ValueOnly {
			s.snapshot.Progress = stored.Progress
		}
		solution, err = stored.Answer(*s.problem, s.ValueOnly)
	}
	s.Finished = err == nil
	if !errors.Is(err, solves.ErrNotStored) && !errors.Is(err, solves.ErrUnfinished) {
		s.snapshot = coordinator.Ended(s.snapshot, solution, err)
	}
	return solution, err
}

// refresh takes in the latest figures of its run, and ranks it by them.
func (s *solve) refresh() {
	if s.run != nil {
		if latest := s.run.monitor.Snapshot(); latest.Solve != "" {
			s.snapshot = latest
			// Workers that serve other solves get some time to come over.
			const patience = 10
			refused := latest.Refused && (!latest.Queued || latest.Seconds > patience)
			s.unservable = refused || s.unservable && latest.Waiting != ""
		}
	}
	if !s.pending() {
		return
	}
	// Smaller solves go first, but only by steps of four times, so that equals do not
	// take turns. One that was thought too small falls back as its nodes mount.
	const small, last = 1 << 24, 1 << 10
	step := uint64(min(math.Log2(max(s.size, float64(s.snapshot.TotalNodes), small))/2, last))
	if s.unservable {
		step = last + 1
	}
	s.rank.Store(step<<48 | s.number)
}

func (s *solve) start(ctx context.Context, cfg coordinator.Config, ended chan<- *solve) {
	r := new(run)
	ctx, r.stop = context.WithCancel(ctx)
	s.run = r
	cfg.Problem, cfg.ValueOnly, cfg.Monitor, cfg.Rank = *s.problem, s.ValueOnly, &r.monitor, s.rank.Load
	cfg.Logger = cfg.Logger.With("solve", s.name)
	go func() {
		defer func() {
			r.stop()
			if cause := recover(); cause != nil {
				r.err = fmt.Errorf("the game's code has crashed: %v", cause)
			}
			ended <- s
		}()
		r.solution, r.err = coordinator.Run(ctx, cfg)
	}()
}

// finish takes in the end of its run. With waits, the solve has not failed whatever the run returned.
func (s *solve) finish(waits bool) {
	r := s.run
	if latest := r.monitor.Snapshot(); latest.Solve != "" {
		s.snapshot = latest
	}
	s.run, s.Finished = nil, r.err == nil
	s.snapshot = coordinator.Ended(s.snapshot, r.solution, r.err)
	if s.Finished {
		s.stats = &r.solution.Stats
	} else if waits || s.snapshot.Failure == "" {
		// Until its next run, it has only what the ledger has.
		stored := wire.TaskCounts{Done: s.snapshot.Tasks.Done, Resumed: s.snapshot.Tasks.Done}
		s.snapshot.Activity = wire.Activity{Progress: s.snapshot.Progress, Tasks: stored}
		s.snapshot.Seconds = 0
	}
}
