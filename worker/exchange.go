package worker

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
	"github.com/tiqtaq/tiqtaq/worker/internal/store"
)

const (
	// shareInterval is how long an entry waits for its batch. Meanwhile another
	// worker may search the same position.
	shareInterval = 10 * time.Millisecond
	batchBytes    = 256 << 10
)

// exchange is a solver's game.Store: it passes entries to Badger and to the other workers.
type exchange struct {
	*process
	store  *store.Store
	solver game.Solver
	queue  wire.Queue
	memoID string
	// hasPeers says that another worker serves the solve.
	hasPeers atomic.Bool
	// eldest is the ID of the first worker to join. hasElder is closed once that is another.
	eldest   atomic.Value
	hasElder chan struct{}
	metElder sync.Once

	mu    sync.Mutex
	batch wire.Batch
	count uint64
	due   *time.Timer
}

func newExchange(p *process, disk *store.Store, queue wire.Queue, memoID string) *exchange {
	e := &exchange{process: p, store: disk, queue: queue, memoID: memoID, hasElder: make(chan struct{})}
	e.due = time.AfterFunc(time.Hour, e.flush)
	e.due.Stop()
	return e
}

// follow learns of the other workers.
func (e *exchange) follow(a wire.Announcement) {
	e.eldest.Store(a.Eldest)
	if a.Eldest != "" && a.Eldest != e.id {
		e.metElder.Do(func() { close(e.hasElder) })
		e.hasPeers.Store(true)
	} else if a.Workers > 1 {
		e.hasPeers.Store(true)
	}
}

func (e *exchange) Get(key []byte) []byte { return e.store.Get(key) }

func (e *exchange) Put(key, value []byte) {
	if len(key) == 0 || len(key)+len(value) > wire.MaxEntry {
		return
	}
	e.mu.Lock()
	if e.count++; e.count == 1 {
		e.due.Reset(shareInterval)
	}
	e.batch = e.batch.Add(key, value)
	full := len(e.batch) >= batchBytes
	e.mu.Unlock()
	if full {
		e.flush()
	}
}

func (e *exchange) flush() {
	e.mu.Lock()
	batch, count := e.batch, e.count
	e.batch, e.count = make(wire.Batch, 0, len(batch)), 0
	e.mu.Unlock()
	if count == 0 {
		return
	}
	e.store.Write(batch.Each, len(batch))
	if e.hasPeers.Load() && e.Conn.Publish(e.queue.Memo(), batch.Seal(e.memoID)) == nil {
		e.sent.Add(count)
	}
}

// absorb takes in a batch from another worker, and returns its last key.
func (e *exchange) absorb(data []byte) (last []byte, err error) {
	batch, err := wire.OpenBatch(e.memoID, data)
	var count uint64
	if err == nil {
		err = batch.Each(func(key, value []byte) error {
			if last, count = key, count+1; len(key) == 0 {
				return errors.New("a memo entry has no key")
			}
			return e.solver.Absorb(key, value)
		})
	}
	if err != nil {
		e.drop(err)
		return nil, err
	}
	e.store.Write(batch.Each, len(batch))
	e.received.Add(count)
	return last, nil
}

// load fills the memo from Badger.
func (e *exchange) load(ctx context.Context) {
	refused := 0
	e.store.Scan(ctx, nil, func(key, value []byte) bool {
		if e.solver.Absorb(key, value) == nil {
			e.loaded.Add(1)
		} else {
			refused++
		}
		return true
	})
	if refused > 0 {
		e.Logger.Warn("the memo has damaged entries, which are searched again", "entries", refused)
	}
}

// catchUp copies the memo of the worker that has served the solve the longest.
// It gives up after a few failures, which costs only time.
func (e *exchange) catchUp(ctx context.Context) {
	var cursor []byte
	for failures := 0; failures < 5 && ctx.Err() == nil; {
		eldest := e.eldest.Load().(string)
		if eldest == "" || eldest == e.id {
			return
		}
		request, cancel := context.WithTimeout(ctx, requestTimeout)
		reply, err := e.Conn.RequestWithContext(request, e.queue.CatchUp(eldest), cursor)
		cancel()
		var last []byte
		if err == nil {
			last, err = e.absorb(reply.Data)
		}
		switch {
		case err != nil:
			failures++
			pause(ctx, retryInterval)
		case last == nil:
			return
		default:
			cursor = last
		}
	}
}

// sendPage answers one request of a worker that is catching up.
func (e *exchange) sendPage(ctx context.Context, request *nats.Msg) {
	e.hasPeers.Store(true)
	var page wire.Batch
	var count uint64
	e.store.Scan(ctx, request.Data, func(key, value []byte) bool {
		page, count = page.Add(key, value), count+1
		return len(page) < 2*batchBytes
	})
	if request.Respond(page.Seal(e.memoID)) == nil {
		e.sent.Add(count)
	}
}
