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
	queue   wire.Queue
	problem game.Problem
	solver  wire.Searcher
	// exchange is nil in a check, whose memo is neither stored nor shared.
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
	defer catchPanic(&err)
	if a.Check {
		err = s.openChecker()
	} else {
		err = s.openSolver(a.Generation)
	}
	s.reporter = &reporter{
		process: p, subject: a.Queue.Reports(), solver: s.solver, totals: p.Monitor.Stats(), role: wire.Preparing,
	}
	return s, budget.Worker.Explain(err)
}

func (s *session) solverConfig() game.SolverConfig {
	return game.SolverConfig{Memory: budget.Worker.Split(s.Memory).Search, Threads: s.Threads, Size: s.problem.Root.Size()}
}

func (s *session) openChecker() (err error) {
	if s.NewChecker == nil {
		return errors.New("this worker has no reference solver")
	}
	s.solver, err = s.NewChecker(s.problem.Game, s.solverConfig())
	return err
}

func (s *session) openSolver(generation string) error {
	config, memoID := s.solverConfig(), s.problem.MemoID()
	// A small solve would spend longer on clearing large buffers than on its search.
	buffers := int64(min(float64(budget.Worker.Split(s.Memory).Buffers), 16<<20+2*config.Size))
	stored := store.New(store.Config{
		Dir: filepath.Join(s.slot, memoID), Memory: buffers, MinFreeDisk: s.MinFreeDisk, MaxDisk: s.MemoDisk,
		Owner: store.Owner{MemoID: memoID, Generation: generation},
		Log:   s.Logger, OnUsage: s.badgerBytes.Store, OnDrop: func() { s.unwritten.Add(1) },
	})
	s.exchange = newExchange(s.process, stored, s.queue, memoID)
	config.Store = s.exchange
	solver, err := s.problem.Game.NewSolver(config)
	s.solver, s.exchange.solver = solver, solver
	if rater, ok := solver.(game.EntryRater); ok {
		stored.Worth = rater.Worth
	}
	return err
}

// follow takes in an announcement of the session's solve, and answers it.
func (s *session) follow(a wire.Announcement) {
	if s.exchange != nil {
		s.exchange.follow(a)
	}
	s.reporter.follow(a.Run)
	s.offer.Store(&a)
	select {
	case s.table.grew <- struct{}{}:
	default:
	}
}

// run serves the solve until ctx ends or the memo fails, and then hands its tasks back.
func (s *session) run(ctx context.Context) error {
	if s.exchange == nil {
		defer s.solver.Close()
		defer s.reporter.retire()
		return s.search(ctx)
	}
	// The store outlives the searches, to take their last entries.
	storeCtx, stopStore := context.WithCancel(context.WithoutCancel(ctx))
	defer stopStore()
	stored := make(chan error, 1)
	go func() {
		stored <- s.exchange.store.Run(storeCtx)
		s.stop()
	}()

	err := s.search(ctx)
	s.reporter.retire()
	s.exchange.flush()
	stopStore()
	s.solver.Close()
	err = errors.Join(err, <-stored)
	s.exchange.store.Close()
	return err
}

func (s *session) search(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	s.subscribe(ctx, group, s.queue.Cancels(s.id), s.cancelTasks)
	group.Go(func() error {
		s.followTable(ctx)
		return nil
	})
	if s.exchange != nil {
		s.subscribe(ctx, group, s.queue.CatchUp(s.id), func(msg *nats.Msg) { s.exchange.sendPage(ctx, msg) })
		group.Go(func() error { return s.exchange.receive(ctx, s.queue.Memo(), true) })
		group.Go(func() error { return s.exchange.receive(ctx, s.queue.Hints(), false) })
		s.prepare(ctx, group)
	}
	group.Go(func() error { return s.pull(ctx) })
	err := group.Wait()
	s.searches.Wait()
	return err
}

func (s *session) subscribe(ctx context.Context, group *errgroup.Group, subject string, handle func(*nats.Msg)) {
	sub, err := s.Conn.SubscribeSync(subject)
	group.Go(func() error {
		if err != nil {
			return fmt.Errorf("subscribe to %s: %w", subject, err)
		}
		listen(ctx, sub, handle)
		return nil
	})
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
		if !s.exchange.store.Fresh {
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
