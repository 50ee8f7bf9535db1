package coordinator

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"math"
	mathrand "math/rand/v2"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/dispatch"
	"github.com/tiqtaq/tiqtaq/coordinator/internal/ledger"
	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// Run solves cfg.Problem, going on from whatever its ledger holds. When ctx
// ends, it returns ctx's error with every finished task recorded.
func Run(ctx context.Context, cfg Config) (solves.Solution, error) {
	if err := cfg.complete(); err != nil {
		return solves.Solution{}, err
	}
	r := &run{Config: cfg, id: rand.Text(), start: time.Now()}
	var err error
	if r.dir, err = ledger.Dir(cfg.State, cfg.Problem.ID()); err != nil {
		return solves.Solution{}, err
	}
	release, err := disk.Lock(r.dir)
	if errors.Is(err, disk.ErrInUse) {
		return solves.Solution{}, fmt.Errorf("%w, which runs the same solve: wait for it, or pass another --state", err)
	} else if err != nil {
		return solves.Solution{}, err
	}
	defer release()
	if err := r.open(ctx); err != nil {
		return solves.Solution{}, err
	}
	if _, solved := r.plan.Solved(); !solved {
		err = r.serve(ctx)
	}
	step, conflict := r.plan.Next(r.now(), nil)
	r.observe()
	totals := r.totals()
	if conflict != nil {
		conflict = plan.FromStart(r.Problem, conflict)
		totals.Conflict = conflict.Error()
		err = fmt.Errorf("%w. A worker, its memo or the ledger is faulty: "+
			"mend that, then clean this solve and start again", conflict)
	}
	failed := cmp.Or(r.closeTable(step.Batches), r.ledger.Append(step.Facts, totals), r.ledger.Close())
	if conflict != nil {
		failed = cmp.Or(failed, solves.RefuteByID(r.State, r.Problem.ID(), conflict))
	}
	if failed != nil || err != nil || r.Check != nil {
		return solves.Solution{}, cmp.Or(failed, err)
	}
	// The answer is read back, so that it is the one that every later reader gets.
	stored, err := solves.Open(r.State, r.Problem)
	if err != nil {
		return solves.Solution{}, err
	}
	solution, err := stored.Answer(r.Problem, r.ValueOnly)
	solution.Stats = r.stats()
	return solution, err
}

func (c *Config) complete() error {
	switch {
	case c.Problem.Game == nil || c.Conn == nil || c.State == "":
		return errors.New("coordinator.Config needs Problem, Conn and State")
	case c.SplitDepth < 0 || c.Lease < 0 || c.Patience < 0:
		return errors.New("coordinator.Config has a negative SplitDepth, Lease or Patience")
	}
	c.ValueOnly = c.ValueOnly && c.Problem.Root.Kind() == game.Decision
	c.Lease = cmp.Or(c.Lease, DefaultLease)
	c.Patience = cmp.Or(c.Patience, plan.DefaultPatience)
	c.MinFreeDisk = cmp.Or(c.MinFreeDisk, disk.MinFree)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	c.Monitor = cmp.Or(c.Monitor, new(Monitor))
	return nil
}

// run is one call of Run. All of it belongs to that goroutine.
type run struct {
	Config
	id    string
	start time.Time
	dir   string

	header ledger.Header
	// generation is the solves.Generation of the rules.
	generation string
	ledger     *ledger.Writer
	// table is nil unless the solve rests on layers.
	table *ledger.TableWriter
	// earlier are the totals of earlier runs.
	earlier ledger.Totals
	// compactAt is the count of lines or positions at which the ledger is compacted.
	compactAt int

	plan     *plan.Plan
	gauge    plan.Gauge
	dispatch *dispatch.Dispatcher
	queue    queue
	// rebuilt is not nil while the queue is being rebuilt.
	rebuilt chan error
	// link is what is wrong with the connection.
	link *wire.Fault

	snapshot wire.Snapshot
}

func (r *run) now() time.Duration { return time.Since(r.start) }

// open reads or makes the ledger, and restores the plan from it.
func (r *run) open(ctx context.Context) error {
	p := r.Problem
	stored, err := ledger.Read(r.dir)
	fresh := errors.Is(err, solves.ErrNotStored)
	if err != nil && !fresh {
		return err
	}
	if err := disk.CheckFree(r.dir, r.MinFreeDisk); err != nil {
		return err
	}
	options := plan.Options{
		ValueOnly: r.ValueOnly, SplitDepth: r.SplitDepth, Patience: r.Patience, FirstID: mathrand.Uint64() >> 12,
	}
	options.LayersOnly = r.Check != nil
	if r.plan, err = ledger.Restore(r.dir, p, options, stored); err != nil {
		return err
	}
	r.generation = solves.Generation(r.State, p.RulesID())
	if _, solved := r.plan.Solved(); !solved || r.Check != nil {
		if err := r.openLayers(ctx); err != nil {
			return err
		}
	}
	js, err := jetstream.New(r.Conn)
	if err != nil {
		return fmt.Errorf("use JetStream: %w", err)
	}
	r.header, r.earlier = stored.Header, stored.Totals
	if fresh {
		about := p.Game.About()
		r.header = ledger.Header{
			ID: p.ID(), RulesID: p.RulesID(), RulesVersion: about.RulesVersion, Title: about.Title, Spec: p.Spec,
			Queue: rand.Text(),
		}
		if r.Check != nil {
			r.header.Title = "Check of " + about.Title
		}
		r.ledger, err = ledger.Create(r.dir, r.header)
	} else {
		if stored.Torn {
			r.Logger.Warn("the ledger's last line was cut short, as by a crash, and is dropped", "ledger", ledger.Path(r.dir))
		}
		r.ledger, err = ledger.Resume(r.dir, stored)
	}
	r.gauge.LayerNodes = r.earlier.LayerNodes
	if r.earlier.ValueOnly == r.ValueOnly { // Otherwise it was a share of other work.
		r.gauge.Progress = r.earlier.Progress
	}
	r.compactAt = compactLimit
	// Under another name, workers do not go on with the memo that they hold.
	name := queueName(r.header.Queue+r.generation, r.dir)
	r.queue = queue{name, r.Conn, js, r.Logger, &wire.Fault{Conn: r.Conn, Log: r.Logger}}
	r.link = &wire.Fault{Conn: r.Conn, Log: r.Logger}
	r.dispatch = dispatch.New(r.plan, dispatch.Config{
		Problem: p, Run: r.id, Lease: r.Lease, Resumed: r.earlier.Tasks, Log: r.Logger, OnTask: r.OnTask,
	})
	r.snapshot = wire.Snapshot{Solve: p.ID(), Title: r.header.Title, Spec: p.Spec, ValueOnly: r.ValueOnly}
	return err
}

// compactLimit bounds the ledger's lines and the positions in memory.
var compactLimit = 40_000

func (r *run) record(facts []plan.Fact) error {
	if err := r.ledger.Append(facts, nil); err != nil || max(r.ledger.Lines(), r.plan.Positions()) < r.compactAt {
		return err
	}
	r.observe()
	kept := r.plan.Compact(compactLimit / 4)
	// What is being worked on is kept even if it is over the limit.
	r.compactAt = max(compactLimit, 2*len(kept), 2*r.plan.Positions())
	return r.ledger.Replace(kept, r.totals())
}

// observe renews the snapshot.
func (r *run) observe() {
	s := &r.snapshot
	r.dispatch.Describe(s)
	s.Seconds, s.SecondsLeft = r.now().Seconds(), 0
	s.TotalSeconds, s.TotalNodes = r.earlier.Seconds+r.dispatch.Served(r.now()).Seconds(), r.earlier.Nodes+s.Nodes
	_, s.Finished = r.plan.Solved()
	if s.Finished {
		s.Progress, s.Waiting, s.Fault = 1, "", ""
	} else {
		s.Fault = cmp.Or(r.link.Cause(), r.queue.fault.Cause())
		if r.rebuilt != nil {
			s.Waiting = "waiting for the broker to make the task queue"
		}
		s.Waiting = cmp.Or(s.Fault, s.Waiting)
		left := r.gauge.Read(r.plan, s.TotalNodes)
		if s.NodesPerSecond > 0 {
			s.SecondsLeft = left / s.NodesPerSecond
		}
		s.Progress = r.gauge.Progress
	}
	r.Monitor.ShowOnly(*s, &r.Problem)
}

func (r *run) totals() *ledger.Totals {
	s, t := r.snapshot, r.earlier
	if s.TotalNodes > t.Nodes {
		t.Credit(r.Program)
	}
	t.Nodes, t.LayerNodes, t.Seconds = s.TotalNodes, r.gauge.LayerNodes, s.TotalSeconds
	t.Speed = ledger.Speed{At: time.Now().UnixMilli(), NodesPerSecond: math.Round(s.NodesPerSecond)}
	for _, w := range s.Workers {
		t.CPUSeconds += w.CPUSeconds
	}
	t.Tasks, t.Progress, t.ValueOnly = s.Tasks.Done, s.Progress, r.ValueOnly
	t.Command, t.Waiting = r.Command, s.Waiting
	t.Valued, t.Finished = t.Valued || s.Finished, t.Finished || s.Finished && !r.ValueOnly
	return &t
}

func (r *run) stats() solves.Stats {
	s := r.snapshot
	stats := solves.Stats{
		Nodes: s.Nodes, Seconds: s.Seconds, Tasks: s.Tasks.Done, TasksResumed: s.Tasks.Resumed,
		Workers: []solves.WorkerCost{},
	}
	stats.EarlierNodes, stats.EarlierSeconds = r.earlier.Nodes, r.earlier.Seconds
	for _, w := range s.Workers {
		if w.Nodes > 0 || w.Tasks > 0 || w.CPUSeconds > 0 {
			stats.Workers = append(stats.Workers, solves.WorkerCost{
				Name: w.Name, Nodes: w.Nodes, Tasks: w.Tasks, CPUSeconds: w.CPUSeconds,
			})
		}
	}
	return stats
}

// publish sends a message that may be lost, as any may.
func (r *run) publish(subject, reply string, message any) error {
	data, err := wire.Encode("coordinator", message)
	if err != nil {
		return err
	}
	err = r.Conn.PublishMsg(&nats.Msg{Subject: subject, Reply: reply, Data: data})
	if errors.Is(err, nats.ErrMaxPayload) {
		return fmt.Errorf("the broker refuses a message of %d bytes: raise its max_payload to 1MB", len(data))
	}
	return nil
}
