package coordinator

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/dispatch"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

const (
	// announceGap keeps workers that join together from each causing a round of reports.
	announceGap = 20 * time.Millisecond
	// farewellTime bounds each step of an orderly end, so that Ctrl-C stays quick.
	farewellTime = 150 * time.Millisecond
	// totalsTicks is how often the totals are recorded for status.
	totalsTicks = 4
	inboxSize   = 1 << 14
)

// server joins the dispatcher to NATS, the ledger and the clock.
type server struct {
	*run
	inbox chan *nats.Msg
	// opened says that the queue has existed, so that workers may be called.
	opened        bool
	reconnects    uint64
	ticks, losses int
	announced     time.Duration
	announceDue   bool
	dropped       wire.Drops
	// recorded is behind the latest totals. It keeps the ledger from growing while nothing moves.
	recorded wire.Snapshot
}

// serve runs the solve until it is solved or must stop.
func (r *run) serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{
		run: r, inbox: make(chan *nats.Msg, inboxSize), reconnects: r.Conn.Stats().Reconnects, announced: -announceGap,
	}
	if r.Rank == nil {
		stopAnswering, err := r.Monitor.AnswerStatus(r.Conn)
		if err != nil {
			return err
		}
		defer stopAnswering()
	}
	for _, subject := range []string{r.queue.name.Reports(), wire.HelloSubject} {
		sub, err := r.Conn.ChanSubscribe(subject, s.inbox)
		if err != nil {
			return fmt.Errorf("subscribe to %s: %w", subject, err)
		}
		defer sub.Unsubscribe() //nolint:errcheck // It fails only on a closed connection.
	}
	served.Store(r.queue.name, true)
	defer served.Delete(r.queue.name)
	s.rebuild(ctx)
	err := s.loop(ctx)
	stop()
	s.farewell()
	return err
}

func (s *server) loop(ctx context.Context) error {
	ticker, wake := time.NewTicker(dispatch.TickInterval), time.NewTimer(time.Hour)
	defer ticker.Stop()
	s.observe()
	if err := s.recordTotals(); err != nil {
		return err
	}
	for {
		if err := s.act(ctx, wake); err != nil {
			return err
		}
		if _, solved := s.plan.Solved(); solved {
			return nil
		}
		var err error
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case msg := <-s.inbox:
			s.receive(msg)
			for range len(s.inbox) {
				s.receive(<-s.inbox)
			}
		case err = <-s.rebuilt:
			s.rebuilt, s.opened, s.announceDue = nil, true, true
		case <-ticker.C:
			err = s.tick(ctx)
		case <-wake.C:
		}
		if err != nil {
			return err
		}
	}
}

// act carries out what the dispatcher asks, and sets wake for when it wants to be asked again.
func (s *server) act(ctx context.Context, wake *time.Timer) error {
	actions, failure := s.dispatch.Next(s.now(), s.rebuilt == nil)
	if err := s.recordBatches(actions.Batches); err != nil {
		return err
	}
	if failure != nil {
		return cmp.Or(s.ledger.Append(actions.Facts, nil), failure)
	}
	for worker, cancel := range actions.Cancel {
		failure = cmp.Or(failure, s.publish(s.queue.name.Cancels(worker), "", cancel))
	}
	for _, delivery := range actions.Publish {
		failure = cmp.Or(failure, s.publish(s.queue.name.TasksFor(delivery.Worker), "", delivery.Task))
	}
	if actions.Rebuild && s.rebuilt == nil {
		s.losses++
		// The log names the first, the second, the fourth and so on.
		if s.losses&(s.losses-1) == 0 {
			s.Logger.Warn("tasks do not reach the workers: the queue is made anew", "times", s.losses)
		}
		s.rebuild(ctx)
	}
	s.announceDue = s.announceDue || actions.Announce
	if s.announceDue && s.opened {
		if due := s.announced + announceGap; s.now() >= due {
			failure = cmp.Or(failure, s.announce(false))
		} else if actions.Wake == 0 || due < actions.Wake {
			actions.Wake = due
		}
	}
	if actions.Wake > 0 {
		wake.Reset(actions.Wake - s.now())
	}
	return cmp.Or(s.record(actions.Facts), failure)
}

func (s *server) announce(ended bool) error {
	h := s.header
	a := wire.Announcement{
		Queue: s.queue.name, Run: s.id, Title: h.Title, Spec: h.Spec,
		RulesID: h.RulesID, RulesVersion: h.RulesVersion, Ended: ended,
	}
	a.Generation, a.Check = s.generation, s.Check != nil
	a.Workers, a.Eldest = s.dispatch.Headcount()
	a.Table = s.dispatch.Table.Bytes()
	a.Sated = s.dispatch.Sated()
	if s.Rank != nil {
		a.Rank = s.Rank()
	}
	s.announced, s.announceDue = s.now(), false
	return s.publish(wire.AnnounceSubject, s.queue.name.Reports(), a)
}

func (s *server) rebuild(ctx context.Context) {
	if s.rebuilt != nil {
		return
	}
	s.dispatch.QueueEmptied()
	rebuilt := make(chan error, 1)
	s.rebuilt = rebuilt
	go func() { rebuilt <- s.queue.rebuild(ctx) }()
}

func (s *server) tick(ctx context.Context) error {
	const advice = "start it again, or stop this coordinator and run it with --listen HOST:PORT in place of --nats"
	if err := s.link.Check(advice); err != nil {
		return err
	}
	if s.Conn.IsConnected() {
		if reconnects := s.Conn.Stats().Reconnects; reconnects != s.reconnects {
			s.reconnects = reconnects
			s.rebuild(ctx)
		}
		s.dispatch.Tick(s.now())
		s.announceDue = true
	}
	s.observe()
	if err := cmp.Or(s.ledger.Check(), s.checkTable(), disk.CheckFree(s.dir, s.MinFreeDisk)); err != nil {
		return err
	}
	s.ticks++
	unchanged := s.snapshot.Nodes == s.recorded.Nodes && s.snapshot.Waiting == s.recorded.Waiting
	if s.ticks%totalsTicks != 0 || unchanged {
		return nil
	}
	return s.recordTotals()
}

func (s *server) recordTotals() error {
	s.recorded = s.snapshot
	return s.ledger.Append(nil, s.totals())
}

func (s *server) receive(msg *nats.Msg) {
	switch {
	case msg.Subject == wire.HelloSubject:
		s.announceDue = true
	case len(msg.Data) == 0 && msg.Reply != "":
		_ = msg.Respond(nil) // Otherwise the asker deletes the queue, which is then made again.
	case msg.Reply != "":
		_ = msg.Respond(s.dispatch.Table.Page(s.id, msg.Data)) // Otherwise the worker asks again.
	case len(msg.Data) == 0 && msg.Header.Get("Status") != "":
		// The broker says that no worker heard an announcement.
	default:
		if report, err := wire.DecodeReport(msg.Data, s.id); err != nil {
			s.dropped.Note(s.Logger, err)
			s.snapshot.Dropped = s.dropped.Load()
		} else {
			s.dispatch.Report(s.now(), time.Now(), report)
		}
	}
}

// farewell releases the workers, and gives those still searching a moment to report their nodes.
func (s *server) farewell() {
	if !s.opened || !s.Conn.IsConnected() || s.announce(true) != nil {
		return
	}
	defer s.queue.remove()
	s.dispatch.Release()
	for deadline := time.After(farewellTime); s.dispatch.Searching(); {
		select {
		case msg := <-s.inbox:
			s.receive(msg)
		case <-deadline:
			return
		}
	}
}
