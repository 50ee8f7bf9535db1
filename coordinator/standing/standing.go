// Package standing keeps a durable list of solves, and runs a coordinator for the
// first few of them on one broker. Its Client changes the list from any machine.
package standing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/coordinator/internal/dispatch"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

const (
	// MaxSolves is the most that the list holds. The oldest finished one makes room for another.
	MaxSolves = 256
	// maxRunning is how many have a queue on the broker, and so can have workers.
	maxRunning = 4
	tick       = 250 * time.Millisecond
)

var errFull = fmt.Errorf("the list is full, with %d unfinished solves: wait for one, or cancel one", MaxSolves)

var errNotAlone = errors.New("this broker has a standing coordinator already: " +
	"give that one the solves with submit, or use another broker")

// Config describes a standing coordinator.
type Config struct {
	// Config is that of every solve, but for its Problem, ValueOnly and Rank. If it has a Problem, that
	// is submitted at the start. It needs a Logger, a Lease and a Monitor, which shows the whole list.
	coordinator.Config
	Games game.Registry
	// Name says what the log calls a solve.
	Name func(game.Problem) string
	// OnSolved is told of each solve that it finishes.
	OnSolved func(p game.Problem, valueOnly bool, solution solves.Solution)
}

// keeper is one call of Run. All of it belongs to that goroutine.
type keeper struct {
	Config
	link *wire.Fault
	// list is in the order of submission.
	list      []*solve
	submitted uint64
	// roster has the workers on the broker, whichever solve they serve.
	roster dispatch.Roster
	// ended gets each solve whose run has returned.
	ended chan *solve
	// past has the counters of those runs.
	past    wire.Activity
	dropped wire.Drops
	// room is maxRunning, unless the broker has refused that many queues.
	room int
	// refusal is why it cannot go on at all.
	refusal error
	// refuted is the solves.LastRefuted that the list has been held against.
	refuted time.Time
	started time.Time
}

// Run works through the list in cfg.State until ctx ends, or the broker or the disk fails for good.
func Run(ctx context.Context, cfg Config) error {
	release, err := disk.Lock(dir(cfg.State))
	if errors.Is(err, disk.ErrInUse) {
		return fmt.Errorf("%w, which is a standing coordinator too: stop it, or pass another --state", err)
	} else if err != nil {
		return err
	}
	defer release()
	k := &keeper{
		Config: cfg, link: &wire.Fault{Conn: cfg.Conn, Log: cfg.Logger},
		ended: make(chan *solve, maxRunning), room: maxRunning, started: time.Now(),
		refuted: solves.LastRefuted(cfg.State),
	}
	if err := k.load(); err != nil {
		return err
	}
	if (Client{cfg.Conn}).reaches(ctx) {
		return errNotAlone
	}
	if cfg.Problem.Game != nil {
		if err := k.submitFirst(); err != nil {
			return err
		}
	}
	err = k.serve(ctx)
	k.stop(k.list...)
	k.publish()
	return err
}

// submitFirst adds the Config's own solve. A full list is all the more reason to start.
func (k *keeper) submitFirst() error {
	_, _, err := k.submit(requestFor(submitting, k.Problem, k.ValueOnly))
	if errors.Is(err, errFull) {
		k.Logger.Warn("a solve could not be added", "solve", k.Name(k.Problem), "cause", err)
		return nil
	}
	return err
}

func (k *keeper) serve(ctx context.Context) error {
	stopAnswering, err := k.Monitor.AnswerStatus(k.Conn)
	if err != nil {
		return err
	}
	defer stopAnswering()
	inbox := make(chan *nats.Msg, 1<<12)
	for _, subject := range []string{listSubject, wire.PresenceSubject} {
		sub, err := k.Conn.ChanSubscribe(subject, inbox)
		if err != nil {
			return fmt.Errorf("subscribe to %s: %w", subject, err)
		}
		defer sub.Unsubscribe() //nolint:errcheck // It fails only on a closed connection.
	}
	k.schedule(ctx)
	k.Logger.Info("taking solves from submit", "listed", len(k.list))
	ticks, presences := time.Tick(tick), time.Tick(wire.PresenceInterval)
	for k.refusal == nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case msg := <-inbox:
			k.receive(ctx, msg)
		case s := <-k.ended:
			k.retire(s)
			k.schedule(ctx)
		case <-presences:
			k.roster.Age(time.Since(k.started), max(int(k.Lease/wire.PresenceInterval), 3))
		case <-ticks:
			// These would fail every solve in turn.
			if err := cmp.Or(k.link.Check("start it again"), disk.CheckFree(k.State, k.MinFreeDisk)); err != nil {
				return err
			}
			k.claim()
			k.withdrawRefuted()
			k.schedule(ctx)
		}
	}
	return k.refusal
}

func (k *keeper) receive(ctx context.Context, msg *nats.Msg) {
	switch msg.Subject {
	case listSubject:
		k.answer(ctx, msg)
	case wire.PresenceSubject:
		if report, err := wire.DecodeReport(msg.Data, ""); err != nil {
			k.dropped.Note(k.Logger, err)
		} else if k.roster.HearPresence(report, time.Now()) {
			k.offerAgain()
		}
	}
}

// withdrawRefuted fails the solves that verify has refuted since it last looked.
func (k *keeper) withdrawRefuted() {
	latest := solves.LastRefuted(k.State)
	if latest.Equal(k.refuted) {
		return
	}
	k.refuted = latest
	for _, s := range k.list {
		if s.snapshot.Failure != "" {
			continue
		}
		if _, err := solves.Open(k.State, *s.problem); errors.Is(err, solves.ErrWrong) {
			k.stop(s)
			_, _ = s.readLedger(k.State) // Its snapshot has the fault.
			k.logFailure(s)
		}
	}
}

// offerAgain gives the unservable solves their places back, as a worker has come free that may be able.
func (k *keeper) offerAgain() {
	for _, s := range k.list {
		s.unservable = false
	}
}

// schedule runs the first solves in the order of their ranks, and stops any other.
func (k *keeper) schedule(ctx context.Context) {
	for _, s := range k.list {
		s.refresh()
	}
	for i, s := range k.pending() {
		switch {
		case i >= k.room && s.run != nil:
			s.run.stop()
		case i < k.room && s.run == nil && running(k.list) < k.room && ctx.Err() == nil:
			s.start(ctx, k.Config.Config, k.ended)
		}
	}
	k.publish()
}

func running(some []*solve) (count int) {
	for _, s := range some {
		if s.run != nil {
			count++
		}
	}
	return count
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
	for running(some) > 0 {
		k.retire(<-k.ended)
	}
}

// retire takes in how a run has ended.
func (k *keeper) retire(s *solve) {
	run, last := s.run, s.run.monitor.Snapshot()
	// What the broker refuses is no fault of this solve.
	refused := last.Fault != "" && run.err != nil && !errors.Is(run.err, context.Canceled)
	s.finish(refused)
	last.Tasks.Waiting, last.Tasks.Queued, last.Tasks.Running = 0, 0, 0
	addCounters(&k.past, last.Activity)
	switch {
	case refused && running(k.list) == 0:
		k.room, k.refusal = 0, run.err
	case refused:
		k.room = running(k.list)
		k.Logger.Warn("fewer solves run at once from now on", "solves", k.room, "cause", run.err)
	case s.Finished:
		k.offerAgain()
		k.Logger.Info("solved", "solve", s.name)
		k.OnSolved(*s.problem, s.ValueOnly, run.solution)
		if err := k.save(k.list); err != nil {
			k.Logger.Warn("the ledger alone says that the solve is finished", "solve", s.name, "cause", err)
		}
	case !s.pending():
		k.logFailure(s)
	}
}

func (k *keeper) logFailure(s *solve) {
	k.Logger.Warn("a solve has failed: the others go on, and submit tries it again",
		"solve", s.name, "cause", s.snapshot.Failure)
}
