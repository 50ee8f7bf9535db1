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

// exchange is a solver's game.RankingStore: it passes entries to Badger and to the other workers.
type exchange struct {
	*process
	store  *store.Store
	solver game.Solver
	queue  wire.Queue
	memoID string
	uplink wire.Uplink
	// workers is how many serve the solve.
	workers   atomic.Int64
	leastHint atomic.Uint64
	// eldest is the ID of the first worker to join. hasElder is closed once that is another.
	eldest   atomic.Value
	hasElder chan struct{}
	metElder sync.Once

	mu     sync.Mutex
	outbox wire.Outbox
	// waiting says that the outbox has entries, and so that due is set.
	waiting bool
	due     *time.Timer
}

func newExchange(p *process, disk *store.Store, queue wire.Queue, memoID string) *exchange {
	e := &exchange{process: p, store: disk, queue: queue, memoID: memoID, hasElder: make(chan struct{})}
	e.uplink.Conn = p.Conn
	e.due = time.AfterFunc(time.Hour, e.flush)
	e.due.Stop()
	return e
}

// follow learns of the other workers.
func (e *exchange) follow(a wire.Announcement) {
	e.eldest.Store(a.Eldest)
	if a.Eldest != "" && a.Eldest != e.id {
		e.metElder.Do(func() { close(e.hasElder) })
		a.Workers = max(a.Workers, 2) // It may not have been counted yet.
	}
	e.workers.Store(int64(a.Workers))
}

func (e *exchange) Get(key []byte) []byte { return e.store.Get(key) }

func (e *exchange) Put(key, value []byte) { e.PutRanked(key, value, 0) }

func (e *exchange) PutRanked(key, value []byte, nodes uint64) {
	if len(key) == 0 || len(key)+len(value) > wire.MaxEntry {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.outbox.Add(key, value, nodes)
	if !e.waiting {
		e.waiting = true
		e.due.Reset(wire.ShareInterval(int(e.workers.Load())))
	}
}

func (e *exchange) Least() uint64 { return e.leastHint.Load() }

// flush gives the costly entries to Badger, and as many as the budget allows to the other workers.
func (e *exchange) flush() {
	e.mu.Lock()
	s := e.outbox.Take(int(e.workers.Load()))
	e.leastHint.Store(e.outbox.LeastHint())
	e.waiting = false
	e.mu.Unlock()
	e.store.Write(s.Kept.Each, len(s.Kept))
	e.share(e.queue.Memo(), s.Costly)
	e.share(e.queue.Hints(), s.Hints)
}

func (e *exchange) share(subject string, batch wire.Batch) {
	if len(batch) == 0 || !e.uplink.Send(subject, batch.Seal(e.memoID)) {
		return
	}
	_ = batch.Each(func(_, _ []byte) error { // The outbox made it, so it is well formed.
		e.sent.Add(1)
		return nil
	})
}

// receive takes in the other workers' batches on a subject until ctx ends.
func (e *exchange) receive(ctx context.Context, subject string, keep bool) error {
	return wire.Receive(ctx, e.Conn, subject, func(data []byte) {
		_, _ = e.absorb(data, keep) // It counts its own errors.
	})
}

// absorb takes in a batch from another worker, for Badger too if keep, and returns its last key.
func (e *exchange) absorb(data []byte, keep bool) (last []byte, err error) {
	batch, err := wire.OpenBatch(e.memoID, data)
	var count uint64
	if err == nil {
		err = batch.Each(func(key, value []byte) error {
			last = key
			count++
			if len(key) == 0 {
				return errors.New("a memo entry has no key")
			}
			return e.solver.Absorb(key, value)
		})
	}
	if err != nil {
		e.drop(err)
		return nil, err
	}
	if keep {
		e.store.Write(batch.Each, len(batch))
	}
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
			last, err = e.absorb(reply.Data, true)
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
	e.workers.CompareAndSwap(1, 2) // The announcement of the newcomer may be on its way.
	var page wire.Batch
	var count uint64
	e.store.Scan(ctx, request.Data, func(key, value []byte) bool {
		page = page.Add(key, value)
		count++
		return len(page) < wire.MaxInFlight
	})
	if request.Respond(page.Seal(e.memoID)) == nil {
		e.sent.Add(count)
		_ = e.Conn.Flush() // One page at a time is on its way.
	}
}
