package worker

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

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
	worker  *worker
	store   *store.Store
	queue   wire.Queue
	rulesID string
	// company says that another worker serves the solve.
	company atomic.Bool

	mu    sync.Mutex
	batch wire.Batch
	count uint64
	due   *time.Timer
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
	e.store.Write(batch)
	if e.company.Load() && e.worker.Conn.Publish(e.queue.Memo(), batch.Seal(e.rulesID)) == nil {
		e.worker.sent.Add(count)
	}
}

// absorb takes in a batch from another worker, and returns its last key.
func (s *session) absorb(data []byte) (last []byte, err error) {
	batch, err := wire.OpenBatch(s.rulesID, data)
	var count uint64
	if err == nil {
		err = batch.Each(func(key, value []byte) error {
			if last, count = key, count+1; len(key) == 0 {
				return errors.New("a memo entry has no key")
			}
			return s.solver.Absorb(key, value)
		})
	}
	if err != nil {
		s.worker.drop(err)
		return nil, err
	}
	s.store.Write(batch)
	s.worker.received.Add(count)
	return last, nil
}

// load fills the memo from Badger.
func (s *session) load(ctx context.Context) {
	refused := 0
	s.store.Scan(ctx, nil, func(key, value []byte) bool {
		if s.solver.Absorb(key, value) == nil {
			s.worker.loaded.Add(1)
		} else {
			refused++
		}
		return true
	})
	if refused > 0 {
		s.worker.Logger.Warn("the memo has damaged entries, which are searched again", "entries", refused)
	}
}

// catchUp copies the memo of the worker that has served the solve the longest.
// It gives up after a few failures, which costs only time.
func (s *session) catchUp(ctx context.Context) {
	var cursor []byte
	for failures := 0; failures < 5 && ctx.Err() == nil; {
		eldest := s.offer.Load().Eldest
		if eldest == "" || eldest == s.worker.id {
			return
		}
		request, cancel := context.WithTimeout(ctx, requestTimeout)
		reply, err := s.worker.Conn.RequestWithContext(request, s.queue.CatchUp(eldest), cursor)
		cancel()
		var last []byte
		if err == nil {
			last, err = s.absorb(reply.Data)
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
func (s *session) sendPage(ctx context.Context, request *nats.Msg) {
	s.company.Store(true)
	var page wire.Batch
	var count uint64
	s.store.Scan(ctx, request.Data, func(key, value []byte) bool {
		page, count = page.Add(key, value), count+1
		return len(page) < 2*batchBytes
	})
	if request.Respond(page.Seal(s.rulesID)) == nil {
		s.worker.sent.Add(count)
	}
}
