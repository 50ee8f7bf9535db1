package coordinator

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// queue is a solve's JetStream work queue. It only hands tasks out: the ledger
// is the record, and leases are the coordinator's, so the queue may lose anything.
type queue struct {
	name wire.Queue
	conn *nats.Conn
	js   jetstream.JetStream
	log  *slog.Logger
}

const (
	requestTimeout = 2 * time.Second
	retryInterval  = 250 * time.Millisecond
	// maxQueued is a backstop: the plan keeps far fewer tasks in the queue.
	maxQueued = 1 << 16
	// maxWait clears away the tasks of workers that have gone.
	maxWait = time.Minute
)

// rebuild leaves the queue there and empty. It tries until that works or ctx ends,
// but for no longer than patience if the broker shows no sign of JetStream.
func (q queue) rebuild(ctx context.Context, patience time.Duration) error {
	start, warned := time.Now(), time.Now()
	for {
		err := q.create(ctx)
		absent := errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) ||
			errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount)
		switch {
		case err == nil || ctx.Err() != nil:
			return ctx.Err()
		case absent && time.Since(start) > patience:
			return fmt.Errorf("the broker has no JetStream (%w): start it with -js, and enable JetStream for this account", err)
		case time.Since(warned) > 5*time.Second && q.conn.IsConnected():
			q.log.Warn("the broker cannot make the task queue; trying again", "cause", err)
			warned = time.Now()
		}
		select {
		case <-ctx.Done():
		case <-time.After(retryInterval):
		}
	}
}

func (q queue) create(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	stream, err := q.js.Stream(ctx, q.name.Stream())
	switch {
	case err == nil && slices.Equal(stream.CachedInfo().Config.Subjects, q.subjects()):
		return stream.Purge(ctx)
	case err == nil: // Another wire version left it.
		err = q.js.DeleteStream(ctx, q.name.Stream())
	case errors.Is(err, jetstream.ErrStreamNotFound):
		err = nil
	}
	if err == nil {
		_, err = q.createStream(ctx)
	}
	return err
}

// subjects has one for each worker, which makes a consumer of its own for it.
func (q queue) subjects() []string { return []string{q.name.TasksFor("*")} }

func (q queue) createStream(ctx context.Context) (jetstream.Stream, error) {
	config := jetstream.StreamConfig{
		Name:      q.name.Stream(),
		Subjects:  q.subjects(),
		Retention: jetstream.WorkQueuePolicy,
		Storage:   jetstream.MemoryStorage,
		MaxAge:    maxWait,
		MaxMsgs:   maxQueued,
		MaxBytes:  32 << 20,
	}
	if q.conn.ConnectedClusterName() != "" {
		replicated := config
		replicated.Replicas = 3
		// The broker refuses if it has fewer than three servers.
		if stream, err := q.js.CreateStream(ctx, replicated); !errors.As(err, new(*jetstream.APIError)) {
			return stream, err
		}
	}
	return q.js.CreateStream(ctx, config)
}

// remove deletes the queue if it quickly can. One left behind is reused by a resume.
func (q queue) remove() {
	ctx, cancel := context.WithTimeout(context.Background(), farewellTime)
	defer cancel()
	_ = q.js.DeleteStream(ctx, q.name.Stream())
}
