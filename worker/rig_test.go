package worker_test

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tiqtaq/tiqtaq/pkg/cli"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
	"github.com/tiqtaq/tiqtaq/worker"
)

// patience bounds every wait. No test asserts a speed.
const patience = time.Minute

// rig is a real worker of one thread and a real broker. The test plays the coordinator.
type rig struct {
	t       *testing.T
	conn    *nats.Conn
	problem game.Problem
	offer   wire.Announcement
	reports chan *nats.Msg
	// id is the worker's, once it has reported.
	id string
	// searches gets a channel as each search begins. The search waits for what to do first, or to be cancelled.
	searches chan chan func()
	// stop returns once the worker has.
	stop context.CancelFunc
}

func ok[T any](value T, err error) T {
	must(err)
	return value
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	broker := ok(server.NewServer(&server.Options{JetStream: true, StoreDir: t.TempDir(), DontListen: true, NoSigs: true}))
	broker.Start()
	t.Cleanup(broker.Shutdown)
	if !broker.ReadyForConnections(patience) {
		t.Fatal("the broker has not started")
	}
	connect := func() *nats.Conn {
		conn := ok(nats.Connect("", nats.InProcessServer(broker), nats.NoEcho()))
		t.Cleanup(conn.Close)
		return conn
	}
	r := &rig{t: t, conn: connect(), reports: make(chan *nats.Msg, 1024), searches: make(chan chan func(), 16)}
	r.problem = ok(cli.Games().Open(game.Spec{Moves: []string{"1", "5"}}))
	r.offer = wire.Announcement{Queue: "q", Run: "first", Spec: r.problem.Spec, RulesID: r.problem.RulesID()}
	queue := r.offer.Queue
	ok(ok(jetstream.New(r.conn)).CreateStream(t.Context(), jetstream.StreamConfig{
		Name: queue.Stream(), Subjects: []string{queue.TasksFor("*")},
		Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage,
	}))
	ok(r.conn.ChanSubscribe(queue.Reports(), r.reports))
	hello := ok(r.conn.SubscribeSync(wire.HelloSubject))
	must(r.conn.Flush())

	cfg := worker.Config{Games: r.games(), Conn: connect(), State: t.TempDir(), Name: "w", Threads: 1, Memory: 256 << 20}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if err := worker.Run(ctx, cfg); err != nil {
			t.Error(err)
		}
	}()
	r.stop = func() {
		cancel()
		<-ended
		// Run does not wait long for Badger, which holds the lock until it has closed.
		for disk.Locked(filepath.Join(cfg.State, "memo", "0")) {
			time.Sleep(time.Millisecond)
		}
	}
	t.Cleanup(r.stop)
	ok(hello.NextMsg(patience))
	return r
}

// games has only the default family, whose searches wait for the test.
func (r *rig) games() game.Registry {
	family := cli.Games()[0]
	held := family
	held.New = func(options map[string]string, played int) (game.Game, error) {
		g, err := family.New(options, played)
		return heldGame{g, r.searches}, err
	}
	return game.Registry{held}
}

type heldGame struct {
	game.Game
	searches chan chan func()
}

func (g heldGame) NewSolver(config game.SolverConfig) (game.Solver, error) {
	solver, err := g.Game.NewSolver(config)
	return heldSolver{solver, g.searches}, err
}

type heldSolver struct {
	game.Solver
	searches chan chan func()
}

func (s heldSolver) Solve(ctx context.Context, p game.Position, goal game.Goal) (game.Result, error) {
	goOn := make(chan func(), 1)
	s.searches <- goOn
	select {
	case first := <-goOn:
		first()
		return s.Solver.Solve(ctx, p, goal)
	case <-ctx.Done():
		return game.Result{}, ctx.Err()
	}
}

func (r *rig) send(subject string, message any) {
	must(r.conn.Publish(subject, ok(wire.Encode("test", message))))
}

// await returns the first report of which holds is true. It announces the solve meanwhile, as a coordinator does.
func (r *rig) await(what string, holds func(wire.Report) bool) wire.Report {
	r.t.Helper()
	ticks, deadline := time.Tick(20*time.Millisecond), time.After(patience)
	for {
		select {
		case msg := <-r.reports:
			report := ok(wire.DecodeReport(msg.Data, ""))
			r.id = report.Worker
			if holds(report) {
				return report
			}
		case <-ticks:
			r.send(wire.AnnounceSubject, r.offer)
		case <-deadline:
			r.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (r *rig) awaitRole(role wire.Role) wire.Report {
	r.t.Helper()
	return r.await(string(role), func(report wire.Report) bool { return report.Role == role })
}

func (r *rig) awaitOutcome() wire.Report {
	r.t.Helper()
	return r.await("an outcome", func(report wire.Report) bool { return report.Outcome != nil })
}

// give has the worker search the root.
func (r *rig) give(ids ...uint64) {
	for _, id := range ids {
		r.send(r.offer.Queue.TasksFor(r.id), wire.Task{Run: r.offer.Run, ID: id, Key: r.problem.Root.Key()})
	}
}
