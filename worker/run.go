package worker

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
	"github.com/tiqtaq/tiqtaq/worker/internal/store"
)

// stopTime bounds the wait for Badger when the worker stops, so that Ctrl-C
// stays quick. Badger recovers from being cut short as it does from a kill.
const stopTime = 500 * time.Millisecond

// worker chooses which solve to serve. All of it belongs to Run's goroutine.
type worker struct {
	*process
	// link is what is wrong with the connection.
	link *wire.Fault
	// release unlocks its slot.
	release func()
	// offers are the solves heard of lately, oldest first.
	offers offers
	// serving is the session that has yet to end, if any.
	serving *session
	// turnedAway has the reply subjects of coordinators of other versions.
	turnedAway map[string]time.Time
}

// Run serves one solve after another until ctx ends. It then hands its tasks
// back and returns nil.
func Run(ctx context.Context, cfg Config) error {
	if err := cfg.complete(); err != nil {
		return err
	}
	w := &worker{process: &process{Config: cfg, id: rand.Text()}, turnedAway: map[string]time.Time{}}
	w.link = &wire.Fault{Conn: cfg.Conn, Log: cfg.Logger}
	var err error
	if w.js, err = jetstream.New(cfg.Conn); err != nil {
		return fmt.Errorf("use JetStream: %w", err)
	}
	if w.slot, w.release, err = store.TakeSlot(cfg.State, cfg.Solo); err != nil {
		return err
	}
	w.Monitor.latest.Store(&reporter{process: w.process})
	if err = disk.CheckFree(w.slot, cfg.MinFreeDisk); err == nil {
		err = w.serve(ctx)
	}
	stopped := make(chan struct{})
	go func() {
		if s := w.serving; s != nil {
			s.stop()
			<-s.ended
		}
		w.release()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(stopTime):
		// A search that is slow to stop must not keep its task until the lease runs out.
		if w.serving != nil {
			w.serving.reporter.become(wire.Leaving)
		}
	}
	w.present(wire.Leaving)
	if !w.Solo && w.Conn.IsConnected() {
		_ = w.Conn.FlushTimeout(stopTime / 2) // Otherwise the leases run out.
	}
	return err
}

func (w *worker) present(role wire.Role) {
	if !w.Solo {
		w.send(wire.PresenceSubject, wire.Report{Role: role, Term: 1, Stats: w.Monitor.Stats()})
	}
}

func (w *worker) serve(ctx context.Context) error {
	announcements := make(chan *nats.Msg, 256)
	sub, err := w.Conn.ChanSubscribe(wire.AnnounceSubject, announcements)
	if err != nil {
		return fmt.Errorf("subscribe to %s: %w", wire.AnnounceSubject, err)
	}
	defer sub.Unsubscribe()                    //nolint:errcheck // It fails only on a closed connection.
	_ = w.Conn.Publish(wire.HelloSubject, nil) // Otherwise the next announcement will do.
	ticker := time.NewTicker(wire.PresenceInterval)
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
			w.serving = nil
			if err == nil {
				err = w.choose(ctx)
			}
		case <-ticker.C:
			if err := w.link.Check("start it, or the coordinator that ran it, again"); err != nil {
				return err
			}
			w.forgetSilent()
			w.present(wire.Serving)
			err = w.choose(ctx)
		}
	}
	return err
}
