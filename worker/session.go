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

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
	"github.com/tiqtaq/tiqtaq/worker/internal/store"
)

// session is a worker's service of one solve, through any restarts of its coordinator.
type session struct {
	*exchange
	problem game.Problem
	solver  game.Solver
	// offer is the latest announcement.
	offer atomic.Pointer[wire.Announcement]
	// elder is closed when there is first an elder worker to catch up with.
	elder    chan struct{}
	metElder sync.Once
	stop     context.CancelFunc
	// ended gets the reason, if any, when the session has let go of everything.
	ended chan error

	// The rest is guarded by worker.mu.
	role  wire.Role
	held  map[uint64]context.CancelFunc
	leads map[uint64]string
	// stint counts from the solver's nodes and the process's time at its start.
	stint      int
	stintNodes uint64
	stintCPU   float64
}

func (w *worker) newSession(a wire.Announcement, problem game.Problem) (_ *session, err error) {
	// A small solve would spend longer on clearing large buffers than on its search.
	buffers := int64(min(float64(bufferMemory(w.Memory)), 16<<20+2*problem.Root.Size()))
	memo := store.New(store.Config{Dir: filepath.Join(w.seat, a.RulesID), Memory: buffers, MinFreeDisk: w.MinFreeDisk, Log: w.Logger})
	s := &session{
		exchange: &exchange{worker: w, store: memo, queue: a.Queue, rulesID: a.RulesID},
		problem:  problem, elder: make(chan struct{}), ended: make(chan error, 1),
		role: wire.Preparing, held: map[uint64]context.CancelFunc{}, leads: map[uint64]string{},
	}
	s.due = time.AfterFunc(time.Hour, s.flush)
	s.due.Stop()
	defer catchPanic(&err)
	s.solver, err = problem.Game.NewSolver(game.SolverConfig{Memory: solverMemory(w.Memory), Threads: w.Threads, Size: problem.Root.Size(), Store: s.exchange})
	return s, explainMemory(w.Memory, err)
}

// follow takes in an announcement of the session's solve. The caller holds worker.mu.
func (s *session) follow(a wire.Announcement) {
	if old := s.offer.Swap(&a); old == nil || old.Run != a.Run {
		for id, cancel := range s.held {
			cancel()
			delete(s.held, id)
		}
		s.worker.stints++
		s.stint, s.stintNodes, s.stintCPU = s.worker.stints, s.solver.Stats().Nodes, cpuSeconds()
	}
	if a.Eldest != "" && a.Eldest != s.worker.id {
		s.metElder.Do(func() { close(s.elder) })
		s.company.Store(true)
	} else if a.Workers > 1 {
		s.company.Store(true)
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
	s.worker.retire(s)
	s.flush()
	stopStore()
	s.solver.Close()
	err = errors.Join(err, <-stored)
	s.store.Close()
	s.worker.badgerBytes.Store(s.store.Bytes())
	return err
}

func (s *session) search(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	id := s.worker.id
	for subject, handle := range map[string]func(*nats.Msg){
		s.queue.Cancels(id): s.cancelTasks,
		s.queue.CatchUp(id): func(msg *nats.Msg) { s.sendPage(ctx, msg) },
		s.queue.Memo():      func(msg *nats.Msg) { _, _ = s.absorb(msg.Data) }, // It counts its own errors.
	} {
		sub, err := s.worker.Conn.SubscribeSync(subject)
		if err == nil {
			err = sub.SetPendingLimits(-1, int(max(s.store.Memory/8, 2*wire.MaxMessage)))
		}
		group.Go(func() error {
			if err != nil {
				return fmt.Errorf("subscribe to %s: %w", subject, err)
			}
			listen(ctx, sub, handle)
			return nil
		})
	}
	s.prepare(ctx, group)
	for range s.worker.Threads {
		group.Go(func() error {
			s.pull(ctx)
			return nil
		})
	}
	return group.Wait()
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
			s.load(ctx)
		}
		close(loaded)
		select {
		case <-s.elder:
			s.catchUp(ctx)
		case <-ctx.Done():
		}
		close(caughtUp)
		return nil
	})
	ready := loaded
	select {
	case <-s.elder:
		ready = caughtUp
	default:
	}
	select {
	case <-ready:
	case <-time.After(least + time.Duration(min(s.problem.Root.Size()*float64(perNode), float64(most)))):
	}
	s.worker.mu.Lock()
	defer s.worker.mu.Unlock()
	s.role = wire.Serving
	s.report(nil)
}

func (s *session) cancelTasks(msg *nats.Msg) {
	var c wire.Cancel
	if err := wire.Decode(msg.Data, &c); err != nil {
		s.worker.drop(err)
		return
	}
	s.worker.mu.Lock()
	defer s.worker.mu.Unlock()
	for _, id := range c.Tasks {
		if cancel := s.held[id]; cancel != nil {
			cancel()
		}
	}
}

// report tells the coordinator how things stand. The caller holds worker.mu,
// which keeps reports in the order of the changes that they show.
func (s *session) report(outcome *wire.Outcome) {
	r := wire.Report{Run: s.offer.Load().Run, Role: s.role, Stint: s.stint, Stats: s.worker.stats(), Leads: s.leads, Outcome: outcome}
	r.Stats.Nodes, r.Stats.CPUSeconds = s.solver.Stats().Nodes-s.stintNodes, cpuSeconds()-s.stintCPU
	for id := range s.held {
		r.Holding = append(r.Holding, id)
	}
	s.worker.send(s.queue.Reports(), r)
}
