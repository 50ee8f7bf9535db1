package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

const (
	requestTimeout = 2 * time.Second
	retryInterval  = 100 * time.Millisecond
	// consumerLife is how long the broker keeps the consumer of a worker that has gone.
	consumerLife = 30 * time.Second
	// asideTime is how long the broker may fail to give it a queue before it stands aside.
	asideTime = 5 * time.Second
	// fetchSize is the most tasks of one request. The coordinator sends few at a time.
	fetchSize = 256
)

// pull takes this worker's tasks from the queue as they come. The worker serves
// the solve for as long as it can do so. It fails if the broker refuses for good.
func (s *session) pull(ctx context.Context) error {
	var consumer jetstream.Consumer
	serving, worked := false, time.Now()
	fault := wire.Fault{Conn: s.Conn, Log: s.Logger}
	for ctx.Err() == nil {
		// A broker that restarts forgets the request, so it is renewed often.
		request, cancel := context.WithTimeout(ctx, requestTimeout)
		var err error
		if consumer == nil {
			consumer, err = s.js.CreateOrUpdateConsumer(request, s.queue.Stream(), jetstream.ConsumerConfig{
				Durable: wire.Consumer + "-" + s.id, FilterSubject: s.queue.TasksFor(s.id), AckPolicy: jetstream.AckExplicitPolicy,
				// A task is acknowledged on receipt, so AckWait covers only the way here.
				AckWait: requestTimeout, InactiveThreshold: consumerLife, MemoryStorage: true,
			})
		}
		if err == nil && !serving {
			serving = true
			s.reporter.become(wire.Serving)
		}
		if err == nil {
			err = s.fetch(ctx, request, consumer)
		}
		// A lost connection is not the queue's fault, and is named elsewhere.
		cancel()
		if err == nil || ctx.Err() != nil || !s.Conn.IsConnected() {
			worked = time.Now()
			_ = fault.Note(nil) // Success is never refused.
		} else if refusal := fault.Note(fmt.Errorf("the broker gives this worker no queue (%w)", err)); refusal != nil {
			return refusal
		} else if !serving || time.Since(worked) > asideTime {
			serving = false
			s.reporter.standAside(fault.Cause())
		}
		if err != nil {
			consumer = nil
			pause(ctx, retryInterval)
		}
	}
	return nil
}

// fetch receives tasks until the request ends. It fails if the consumer has gone.
func (s *session) fetch(ctx, request context.Context, consumer jetstream.Consumer) error {
	// The broker may allow fewer.
	size := min(fetchSize, cmp.Or(consumer.CachedInfo().Config.MaxRequestBatch, fetchSize))
	batch, err := consumer.Fetch(size, jetstream.FetchContext(request))
	if err != nil {
		return err
	}
	received := false
	for msg := range batch.Messages() {
		// From here on the coordinator's lease guards the task. If this is lost,
		// the queue hands it out again and the coordinator cancels the copy.
		_ = msg.Ack()
		received = true
		s.receive(ctx, msg.Data())
	}
	if err := batch.Error(); err != nil && !errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, nats.ErrTimeout) {
		return err
	}
	if received || s.reporter.stats().Busy == s.Threads {
		return nil
	}
	// Silence is also what a consumer gives that the broker has lost.
	check, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	_, err = consumer.Info(check)
	return err
}

func (s *session) receive(ctx context.Context, data []byte) {
	var task wire.Task
	if err := wire.Decode(data, &task); err != nil {
		s.drop(err)
		return
	}
	// A restarted coordinator's first task may overtake its announcement.
	for waited := 0; task.Run != s.offer.Load().Run && waited < 10; waited++ {
		pause(ctx, retryInterval/10)
	}
	if j := s.reporter.take(ctx, task); j != nil {
		s.searches.Go(func() { s.work(j) })
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
