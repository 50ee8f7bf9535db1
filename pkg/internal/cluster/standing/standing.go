// Package standing keeps a durable list of solves, and runs a coordinator for the
// first few of them on one broker. Its Client changes the list from any machine.
package standing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/overview"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

const (
	// MaxSolves is the most that the list holds. The oldest finished one makes room for another.
	MaxSolves = 256
	// maxRunning is how many have a queue on the broker, and so can have workers.
	maxRunning = 4
	tick       = 250 * time.Millisecond
)

// Config describes a standing coordinator.
type Config struct {
	// Config is that of every solve, but for its Problem, ValueOnly, Monitor and Rank.
	// If it has a Problem, that is submitted at the start. It needs a Logger and a Lease.
	coordinator.Config
	Games game.Registry
	// OnSolved is told of each solve that it finishes.
	OnSolved func(p game.Problem, valueOnly bool, solution solves.Solution)
}

// Monitor shows the list to other goroutines. Its zero value is ready for use.
type Monitor struct{ latest atomic.Pointer[view] }

type view struct {
	cluster wire.Snapshot
	solves  []overview.Subject
}

func (m *Monitor) view() *view { return cmp.Or(m.latest.Load(), new(view)) }

// Cluster returns every worker, and the sums over the solves, as if they were one solve.
func (m *Monitor) Cluster() wire.Snapshot { return m.view().cluster }

// Solves returns the unfinished solves by their places, and then the others, the latest first.
func (m *Monitor) Solves() []overview.Subject { return m.view().solves }

// keeper is one call of Run. All of it belongs to that goroutine.
type keeper struct {
	Config
	monitor *Monitor
	link    *wire.Fault
	// list is in the order of submission.
	list      []*solve
	submitted uint64
	crew      crew
	// ended gets each solve whose run has returned.
	ended chan *solve
	// past has the counters of those runs.
	past wire.Snapshot
}

// Run works through the list in cfg.State until ctx ends, or the broker or the disk fails for good.
func Run(ctx context.Context, cfg Config, monitor *Monitor) error {
	release, err := disk.Lock(dir(cfg.State))
	if errors.Is(err, disk.ErrInUse) {
		return fmt.Errorf("%w, which is a standing coordinator too: stop it, or pass another --state", err)
	} else if err != nil {
		return err
	}
	defer release()
	k := &keeper{Config: cfg, monitor: monitor, link: &wire.Fault{Conn: cfg.Conn, Log: cfg.Logger}, crew: crew{}, ended: make(chan *solve, maxRunning)}
	if err := k.load(); err != nil {
		return err
	}
	if (Client{cfg.Conn}).reaches(ctx) {
		return errors.New("this broker has a standing coordinator already: give that one the solves with submit, or use another broker")
	}
	if cfg.Problem.Game != nil {
		if _, _, err := k.submit(requestFor(submitting, cfg.Problem, cfg.ValueOnly)); err != nil {
			return err
		}
	}
	err = k.serve(ctx)
	k.stop(k.list...)
	k.publish()
	return err
}

func (k *keeper) serve(ctx context.Context) error {
	inbox := make(chan *nats.Msg, 1<<12)
	for _, subject := range []string{listSubject, wire.StatusSubject, wire.PresenceSubject} {
		sub, err := k.Conn.ChanSubscribe(subject, inbox)
		if err != nil {
			return fmt.Errorf("subscribe to %s: %w", subject, err)
		}
		defer sub.Unsubscribe() //nolint:errcheck // It fails only on a closed connection.
	}
	k.Logger.Info("taking solves from submit", "listed", len(k.list))
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for k.schedule(ctx); ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case msg := <-inbox:
			k.receive(ctx, msg)
		case s := <-k.ended:
			k.retire(s)
			k.schedule(ctx)
		case <-ticker.C:
			// These would fail every solve in turn.
			if err := cmp.Or(k.link.Check("start it again"), disk.CheckFree(k.State, k.MinFreeDisk)); err != nil {
				return err
			}
			k.schedule(ctx)
		}
	}
}

func (k *keeper) receive(ctx context.Context, msg *nats.Msg) {
	switch msg.Subject {
	case listSubject:
		k.answer(ctx, msg)
	case wire.StatusSubject:
		for _, s := range k.monitor.Solves() {
			if s.Snapshot.Place == 0 { // It has ended, and a long list should stay short to send and to read.
				s.Snapshot.Openings, s.Snapshot.Workers = nil, nil
			}
			s.Snapshot.Answer(k.Conn, msg.Reply)
		}
	case wire.PresenceSubject:
		var report wire.Report
		if wire.Decode(msg.Data, &report) != nil {
			k.past.Dropped++
		} else if k.crew.hear(report, time.Now()) {
			for _, s := range k.list {
				s.unservable = false // The newcomer may be able to.
			}
		}
	}
}

// schedule runs the first solves in the order of their ranks, and stops any other.
func (k *keeper) schedule(ctx context.Context) {
	running := 0
	for _, s := range k.list {
		if s.refresh(); s.run != nil {
			running++
		}
	}
	for i, s := range k.pending() {
		switch {
		case i >= maxRunning && s.run != nil:
			s.run.stop()
		case i < maxRunning && s.run == nil && running < maxRunning && ctx.Err() == nil:
			running++
			s.start(ctx, k.Config.Config, k.ended)
		}
	}
	k.publish()
}

func (k *keeper) pending() []*solve {
	pending := slices.DeleteFunc(slices.Clone(k.list), func(s *solve) bool { return !s.pending() })
	slices.SortFunc(pending, func(a, b *solve) int { return cmp.Compare(a.rank.Load(), b.rank.Load()) })
	return pending
}

// stop ends the runs of some solves, and waits for that.
func (k *keeper) stop(some ...*solve) {
	for _, s := range some {
		if s.run != nil {
			s.run.stop()
		}
	}
	for slices.ContainsFunc(some, func(s *solve) bool { return s.run != nil }) {
		k.retire(<-k.ended)
	}
}

// retire takes in how a run has ended.
func (k *keeper) retire(s *solve) {
	run := s.finish()
	addCounters(&k.past, run.monitor.Snapshot())
	switch {
	case s.Finished:
		k.Logger.Info("solved", "solve", s.name())
		k.OnSolved(*s.problem, s.ValueOnly, run.solution)
		if err := k.save(k.list); err != nil {
			k.Logger.Warn("the ledger alone says that the solve is finished", "solve", s.name(), "cause", err)
		}
	case !s.pending():
		k.Logger.Warn("a solve has failed: the others go on, and submit tries it again", "solve", s.name(), "cause", s.snapshot.Failure)
	}
}

func addCounters(sum *wire.Snapshot, s wire.Snapshot) {
	sum.Nodes += s.Nodes
	sum.UnlistedNodes += s.UnlistedNodes
	sum.Redeliveries += s.Redeliveries
	sum.Dropped += s.Dropped
	sum.Tasks.Done += s.Tasks.Done - s.Tasks.Resumed
	sum.Tasks.Cancelled += s.Tasks.Cancelled
}

// publish renews what the Monitor shows.
func (k *keeper) publish() {
	v := &view{cluster: k.past}
	c := &v.cluster
	c.Solve, c.Title, c.Progress, c.Fault = overview.Cluster, "Standing cluster", 1, k.link.Cause()
	c.Workers, c.NodesPerSecond = k.crew.describe(time.Now(), k.Lease)
	alive, searched := func(w wire.Worker) bool { return w.Alive }, false
	for i, s := range k.pending() {
		shown := s.snapshot
		// A run that has only just begun has yet to hear from the workers.
		unheard := len(shown.Workers) == 0 && shown.Fault == "" && slices.ContainsFunc(c.Workers, alive)
		shown.Place, shown.Queued = i+1, shown.Queued || s.run == nil || unheard
		v.solves = append(v.solves, overview.Subject{Snapshot: shown, Problem: s.problem})
		if i == 0 {
			c.Progress, c.SecondsLeft = shown.Progress, shown.SecondsLeft
		}
		if s.run == nil {
			continue
		}
		addCounters(c, shown)
		c.Tasks.Waiting += shown.Tasks.Waiting
		c.Tasks.Queued += shown.Tasks.Queued
		c.Tasks.Running += shown.Tasks.Running
		if !shown.Queued {
			c.Fault, c.Waiting, searched = cmp.Or(c.Fault, shown.Fault), cmp.Or(c.Waiting, shown.Waiting), searched || shown.Waiting == ""
		}
	}
	if searched || c.Fault != "" {
		c.Waiting = c.Fault
	}
	for _, s := range slices.Backward(k.list) {
		if !s.pending() {
			v.solves = append(v.solves, overview.Subject{Snapshot: s.snapshot, Problem: s.problem})
		}
	}
	k.monitor.latest.Store(v)
}
