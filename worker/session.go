package worker

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/errgroup"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
	"github.com/tiqtaq/tiqtaq/worker/internal/store"
)

// session is a worker's service of one solve, through any restarts of its coordinator.
type session struct {
	*process
	queue    wire.Queue
	problem  game.Problem
	solver   game.Solver
	store    *store.Store
	exchange *exchange
	reporter *reporter
	table    table
	searches sync.WaitGroup
	// offer is the latest announcement.
	offer atomic.Pointer[wire.Announcement]
	stop  context.CancelFunc
	// ended gets the reason, if any, when the session has let go of everything.
	ended chan error
}

func (p *process) newSession(a wire.Announcement, problem game.Problem) (_ *session, err error) {
	s := &session{process: p, queue: a.Queue, problem: problem, ended: make(chan error, 1)}
	s.table.fetching, s.table.grew = make(chan struct{}, 1), make(chan struct{}, 1)
	shares := budget.Worker.Split(p.Memory)
	// A small solve would spend longer on clearing large buffers than on its search.
	buffers := int64(min(float64(shares.Buffers), 16<<20+2*problem.Root.Size()))
	s.store = store.New(store.Config{
		Dir: filepath.Join(p.slot, problem.MemoID()), Memory: buffers, MinFreeDisk: p.MinFreeDisk, MaxDisk: p.MemoDisk,
		Owner: store.Owner{MemoID: problem.MemoID(), Generation: a.Generation},
		Log:   p.Logger, OnUsage: p.badgerBytes.Store, OnDrop: func() { p.unwritten.Add(1) },
	})
	s.exchange = newExchange(p, s.store, a.Queue, problem.MemoID())
	defer catchPanic(&err)
	s.solver, err = problem.Game.NewSolver(game.SolverConfig{Memory: shares.Search, Threads: p.Threads, Size: problem.Root.Size(), Store: s.exchange})
	s.exchange.solver = s.solver
	if rater, ok := s.solver.(game.EntryRater); ok {
		s.store.Worth = rater.Worth
	}
	s.reporter = &reporter{
		process: p, subject: a.Queue.Reports(), solver: s.solver, totals: p.Monitor.Stats(), role: wire.Preparing,
	}
	return s, budget.Worker.Explain(err)
}

// follow takes in an announcement of the session's solve, and answers it.
func (s *session) follow(a wire.Announcement) {
	s.exchange.follow(a)
	s.reporter.follow(a.Run)
	s.offer.Store(&a)
	select {
	case s.table.grew <- struct{}{}:
	default:
	}
}

// run serves the solve until ctx ends or the memo fails, and then hands its tasks back.
func (s *session) run(ctx context.Context) error {
	// The store outlives the searches, to take their last entries.
	storeCtx, stopStore := context.WithCancel(context.WithoutCancel(ctx))
	defer stopStore()
	stored := make(chan error, 1)
	go func() {
		stored <- s.store.Run(storeCtx)
		s.stop()
	}()

	err := s.search(ctx)
	s.reporter.retire()
	s.exchange.flush()
	stopStore()
	s.solver.Close()
	err = errors.Join(err, <-stored)
	s.store.Close()
	return err
}

func (s *session) search(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for subject, handle := range map[string]func(*nats.Msg){
		s.queue.Cancels(s.id): s.cancelTasks,
		s.queue.CatchUp(s.id): func(msg *nats.Msg) { s.exchange.sendPage(ctx, msg) },
	} {
		sub, err := s.Conn.SubscribeSync(subject)
		group.Go(func() error {
			if err != nil {
				return fmt.Errorf("subscribe to %s: %w", subject, err)
			}
			listen(ctx, sub, handle)
			return nil
		})
	}
	group.Go(func() error { return s.exchange.receive(ctx, s.queue.Memo(), true) })
	group.Go(func() error { return s.exchange.receive(ctx, s.queue.Hints(), false) })
	group.Go(func() error {
		s.followTable(ctx)
		return nil
	})
	s.prepare(ctx, group)
	group.Go(func() error { return s.pull(ctx) })
	err := group.Wait()
	s.searches.Wait()
	return err
}

// listen handles messages until ctx ends or the connection is closed.
func listen(ctx context.Context, sub *nats.Subscription, handle func(*nats.Msg)) {
	defer sub.Unsubscribe() //nolint:errcheck // It fails only on a closed connection.
	for {
		if msg, err := sub.NextMsgWithContext(ctx); err == nil {
			handle(msg)
		} else if !errors.Is(err, nats.ErrSlowConsumer) {
			return
		}
	}
}

// prepare fills the memo from Badger and from an elder worker. It waits for
// that no longer than part of what the solve would take, and the rest goes on
// beside the search.
func (s *session) prepare(ctx context.Context, group *errgroup.Group) {
	const perNode, least, most = 10 * time.Nanosecond, 100 * time.Millisecond, 30 * time.Second
	loaded, caughtUp := make(chan struct{}), make(chan struct{})
	group.Go(func() error {
		if !s.store.Fresh {
			s.exchange.load(ctx)
		}
		close(loaded)
		select {
		case <-s.exchange.hasElder:
			s.exchange.catchUp(ctx)
		case <-ctx.Done():
		}
		close(caughtUp)
		return nil
	})
	ready := loaded
	select {
	case <-s.exchange.hasElder:
		ready = caughtUp
	default:
	}
	select {
	case <-ready:
	case <-time.After(least + time.Duration(min(s.problem.Root.Size()*float64(perNode), float64(most)))):
	}
}

func (s *session) cancelTasks(msg *nats.Msg) {
	var c wire.Cancel
	if err := wire.Decode(msg.Data, &c); err != nil {
		s.drop(err)
		return
	}
	s.reporter.cancel(c)
}
