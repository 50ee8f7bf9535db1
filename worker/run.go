package worker

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// stopTime bounds the wait for Badger when the worker stops, so that Ctrl-C
// stays quick. Badger recovers from being cut short as it does from a kill.
const stopTime = 500 * time.Millisecond

type worker struct {
	Config
	id   string
	seat string
	js   jetstream.JetStream

	sent, received, loaded, dropped atomic.Uint64
	badgerBytes                     atomic.Int64

	// offers are the solves heard of lately, oldest first. Like serving, the
	// session that has yet to end, they belong to Run's goroutine.
	offers  []*offer
	serving *session
	// strangers are the reply subjects of coordinators of other versions.
	strangers map[string]time.Time

	mu sync.Mutex
	// active is the session whose solver is open, if any.
	active *session
	// totals are those of the sessions before it.
	totals wire.WorkerStats
	stints int
	idle   string
}

// Run serves one solve after another until ctx ends. It then hands its tasks
// back and returns nil.
func Run(ctx context.Context, cfg Config) error {
	if err := cfg.complete(); err != nil {
		return err
	}
	w := &worker{Config: cfg, id: rand.Text(), strangers: map[string]time.Time{}}
	var err error
	if w.js, err = jetstream.New(cfg.Conn); err != nil {
		return fmt.Errorf("use JetStream: %w", err)
	}
	seat, release, err := takeSeat(cfg.State, cfg.Solo)
	if err != nil {
		return err
	}
	w.seat = seat
	read := func() wire.WorkerStats {
		w.mu.Lock()
		defer w.mu.Unlock()
		return w.stats()
	}
	w.Monitor.source.Store(&read)

	if err = disk.CheckFree(seat, cfg.MinFreeDisk); err == nil {
		err = w.serve(ctx)
	}
	stopped := make(chan struct{})
	go func() {
		if s := w.serving; s != nil {
			s.stop()
			<-s.ended
		}
		release()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(stopTime):
		// A search that is slow to stop must not keep its task until the lease runs out.
		w.mu.Lock()
		if s := w.active; s != nil {
			s.role = wire.Leaving
			s.report(nil)
		}
		w.mu.Unlock()
	}
	if !w.Solo && w.Conn.IsConnected() {
		_ = w.Conn.FlushTimeout(stopTime / 2) // Otherwise the leases run out.
	}
	return err
}

func (w *worker) serve(ctx context.Context) error {
	announcements := make(chan *nats.Msg, 256)
	sub, err := w.Conn.ChanSubscribe(wire.AnnounceSubject, announcements)
	if err != nil {
		return fmt.Errorf("subscribe to %s: %w", wire.AnnounceSubject, err)
	}
	defer sub.Unsubscribe()                    //nolint:errcheck // It fails only on a closed connection.
	_ = w.Conn.Publish(wire.HelloSubject, nil) // Otherwise the next announcement will do.
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for err == nil {
		w.explainIdle()
		var ended chan error
		if w.serving != nil {
			ended = w.serving.ended
		}
		select {
		case <-ctx.Done():
			return nil
		case msg := <-announcements:
			err = w.hear(ctx, msg)
		case err = <-ended:
			if w.serving = nil; err == nil {
				err = w.choose(ctx)
			}
		case <-ticker.C:
			if w.Conn.IsClosed() {
				return fmt.Errorf("the broker has closed the connection (%v): check the token or credentials", w.Conn.LastError())
			}
			w.forgetSilent()
			err = w.choose(ctx)
		}
	}
	return err
}

// retire takes the last totals from a session whose searches have ended.
func (w *worker) retire(s *session) {
	w.mu.Lock()
	defer w.mu.Unlock()
	s.role = wire.Leaving
	s.report(nil)
	w.totals, w.active = w.stats(), nil
}

// stats needs w.mu.
func (w *worker) stats() wire.WorkerStats {
	t := w.totals
	t.Name, t.HTTP, t.Threads, t.Busy, t.Idle, t.CPUSeconds = w.Name, w.HTTP, w.Threads, 0, w.idle, cpuSeconds()
	t.EntriesSent, t.EntriesReceived, t.EntriesLoaded = w.sent.Load(), w.received.Load(), w.loaded.Load()
	t.Dropped, t.BadgerBytes = w.dropped.Load(), w.badgerBytes.Load()
	t.MemoEntries, t.MemoCapacity = 0, 0
	s := w.active
	if s == nil {
		return t
	}
	search := s.solver.Stats()
	t.Nodes += search.Nodes
	t.MemoLookups += search.MemoLookups
	t.MemoHits += search.MemoHits
	t.MemoEvictions += search.MemoEvictions
	t.MemoEntries, t.MemoCapacity, t.BadgerBytes = search.MemoEntries, search.MemoCapacity, s.store.Bytes()
	switch t.Busy = len(s.held); {
	case t.Busy > 0:
		t.Idle = ""
	case s.role == wire.Preparing:
		t.Idle = "filling its memo"
	case t.Idle == "":
		t.Idle = "no task is waiting"
	}
	return t
}

// send publishes a report that may be lost, as any may.
func (w *worker) send(subject string, r wire.Report) {
	r.Worker = w.id
	data, err := wire.Encode(w.Name, r)
	if err != nil && r.Outcome != nil {
		r.Outcome.Result, r.Outcome.Error = nil, err.Error()
		data, err = wire.Encode(w.Name, r)
	}
	if err == nil {
		_ = w.Conn.Publish(subject, data)
	}
}

func (w *worker) drop(cause error) {
	// The log names the first, the second, the fourth and so on.
	if n := w.dropped.Add(1); n&(n-1) == 0 {
		w.Logger.Warn("dropped a message", "cause", fmt.Sprintf("%.200s", cause), "dropped", n)
	}
}
