package coordinator

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"slices"
	"sync"
	"syscall"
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
	// fault is why it cannot be made.
	fault *wire.Fault
}

const (
	requestTimeout = 2 * time.Second
	retryInterval  = 250 * time.Millisecond
	// maxQueued is a backstop: the plan keeps far fewer tasks in the queue.
	maxQueued = 1 << 16
	// maxWait clears away the tasks of workers that have gone.
	maxWait = time.Minute
)

// queueName names the solve in dir on a broker. A restart keeps the name, so that workers keep their memos,
// and a copy of the ledger, here or on another machine, gets another.
func queueName(ledgerName, dir string) wire.Queue {
	// Any of these may be missing, as the others still tell most copies apart.
	host, _ := os.Hostname()
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	var file syscall.Stat_t
	_ = syscall.Stat(dir, &file)
	digest := sha256.Sum256(fmt.Append(nil, ledgerName, host, boot, file.Dev, file.Ino))
	return wire.Queue(hex.EncodeToString(digest[:12]))
}

// rebuild leaves the queue there and empty. It tries until that works, the broker refuses for good, or ctx ends.
func (q queue) rebuild(ctx context.Context) error {
	for {
		err := q.create(ctx)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
			return q.fault.Note(nil)
		case q.conn.IsConnected():
			if refusal := q.fault.Note(fmt.Errorf("the broker cannot make the task queue (%w)", err)); refusal != nil {
				return refusal
			}
		}
		select {
		case <-ctx.Done():
		case <-time.After(retryInterval):
		}
	}
}

// ask makes one request of the broker.
func ask(ctx context.Context, request func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return request(ctx)
}

func (q queue) create(ctx context.Context) error {
	err := ask(ctx, q.purge)
	if err == nil || errors.Is(err, nats.ErrNoResponders) && q.conn.ConnectedClusterName() == "" {
		return err
	}
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		// Its only server may be dead. The others then delete it, but may not say so.
		_ = q.delete(ctx, q.name)
	}
	q.reclaimOrphans(ctx)
	return ask(ctx, q.createStream)
}

func (q queue) purge(ctx context.Context) error {
	stream, err := q.js.Stream(ctx, q.name.Stream())
	if err != nil {
		return err
	}
	if !slices.Equal(stream.CachedInfo().Config.Subjects, q.subjects()) {
		return errors.New("another wire version left it")
	}
	return stream.Purge(ctx)
}

func (q queue) delete(ctx context.Context, name wire.Queue) error {
	return ask(ctx, func(ctx context.Context) error { return q.js.DeleteStream(ctx, name.Stream()) })
}

// served has the queues of this process, which may not hear its own requests.
var served sync.Map

var streamName = regexp.MustCompile(`^` + wire.Queue("").Stream() + `([0-9A-Za-z]+)$`)

// reclaimOrphans deletes the queues of coordinators that were killed, as each holds
// some of the broker's memory. One that is only slow to answer makes its queue again.
func (q queue) reclaimOrphans(ctx context.Context) {
	var others []wire.Queue
	_ = ask(ctx, func(ctx context.Context) error { // Those that are not listed can wait.
		for stream := range q.js.StreamNames(ctx, jetstream.WithStreamListSubject("tiqtaq.solve.>")).Name() {
			if match := streamName.FindStringSubmatch(stream); match != nil {
				others = append(others, wire.Queue(match[1]))
			}
		}
		return nil
	})
	var probes sync.WaitGroup
	for _, name := range others {
		probes.Go(func() {
			if _, ours := served.Load(name); ours || ask(ctx, func(ctx context.Context) error {
				_, err := q.conn.RequestWithContext(ctx, name.Reports(), nil)
				return err
			}) == nil {
				return
			}
			if q.delete(ctx, name) == nil {
				q.log.Info("deleted the queue of a coordinator that has gone", "stream", name.Stream())
			}
		})
	}
	probes.Wait()
}

// subjects has one for each worker, which makes a consumer of its own for it.
func (q queue) subjects() []string { return []string{q.name.TasksFor("*")} }

// createStream asks for one replica. With more, each worker's consumer would need as many, and a queue that is
// lost with its server is made again at no cost.
func (q queue) createStream(ctx context.Context) error {
	_, err := q.js.CreateStream(ctx, jetstream.StreamConfig{
		Name:      q.name.Stream(),
		Subjects:  q.subjects(),
		Retention: jetstream.WorkQueuePolicy,
		Storage:   jetstream.MemoryStorage,
		MaxAge:    maxWait,
		MaxMsgs:   maxQueued,
		MaxBytes:  32 << 20,
	})
	return err
}

// remove deletes the queue if it quickly can. One left behind is reused by a resume, or reclaimed.
func (q queue) remove() {
	ctx, cancel := context.WithTimeout(context.Background(), farewellTime)
	defer cancel()
	_ = q.delete(ctx, q.name)
}
