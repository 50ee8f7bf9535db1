package main

import (
	"cmp"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/dispatch"
	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// What the coordinator's one thread is charged. The figures are round ones, which
// come to about the time that the real plan and dispatcher take.
const (
	messageTime  = 15 * time.Microsecond // For each message, in or out,
	byteTime     = 10 * time.Nanosecond  // and for each byte of its JSON.
	threadTime   = 100 * time.Nanosecond // For each decision, times the threads.
	surveyTime   = 200 * time.Nanosecond // For each node that a survey looks at.
	positionTime = 5 * time.Microsecond  // For each position that a split adds.
)

// setting is one simulated cluster.
type setting struct {
	problem    game.Problem
	valueOnly  bool
	splitDepth int
	// machines is how many workers there are, each of so many threads.
	machines, threads int
	layers            []game.Layer
	// starts has the results of those that have been searched, in this cluster or an earlier one.
	starts map[string]game.Result
	// memory is each machine's for its solver, and rate a thread's nodes a second.
	memory    int64
	rate      float64
	delay     time.Duration
	bandwidth float64
	seed      uint64
	// progress prints the gauge at every tick.
	progress bool
}

// outcome is what a simulated solve gave and cost.
type outcome struct {
	// table has the value of the root, and that of each opening unless valueOnly.
	table   string
	elapsed time.Duration
	nodes   uint64
	tasks   int
	// searching and coordinating are the simulated times of all threads, and of the coordinator.
	searching, coordinating time.Duration
	brokerBytes             int64
}

// cluster is the real plan and dispatcher, joined to simulated workers.
type cluster struct {
	setting
	network
	outcome
	plan       *plan.Plan
	gauge      plan.Gauge
	dispatcher *dispatch.Dispatcher
	members    []*machine
	byID       map[string]*machine

	inbox []wire.Report
	// owed is the time that reading the inbox takes.
	owed time.Duration
	// thinking says that the coordinator is busy, and again that it has been woken since.
	thinking, again bool
	wake            time.Duration
	err             error
}

const run = "simulated"

func simulate(s setting) (outcome, error) {
	c := &cluster{setting: s, byID: map[string]*machine{}}
	jitter := rand.New(rand.NewPCG(s.seed, 0))
	c.network = network{clock: new(clock), delay: s.delay, bandwidth: s.bandwidth, jitter: jitter}
	var err error
	options := plan.Options{SplitDepth: s.splitDepth, ValueOnly: s.valueOnly, Patience: plan.DefaultPatience, FirstID: 1}
	if c.plan, err = plan.New(s.problem, options, nil); err != nil {
		return outcome{}, err
	}
	c.plan.RestOn(s.layers, nil)
	c.dispatcher = dispatch.New(c.plan, dispatch.Config{
		Problem: s.problem, Run: run, Lease: time.Minute, Log: slog.New(slog.DiscardHandler),
	})
	for i := range s.machines {
		w, err := c.hire(fmt.Sprintf("%026d", i))
		if err != nil {
			return outcome{}, err
		}
		defer w.close()
	}
	c.every(dispatch.TickInterval, dispatch.TickInterval, c.tick)
	value, solved := c.plan.Solved()
	for ; !solved && c.err == nil; value, solved = c.plan.Solved() {
		c.step()
	}
	snapshot := c.snapshot()
	c.table, c.elapsed, c.tasks, c.brokerBytes = value.String(), c.now, snapshot.Tasks.Done, c.bytes
	for _, o := range snapshot.Openings {
		if !s.valueOnly {
			c.table += fmt.Sprint("\n", o.Move, " ", o.Value)
		}
	}
	return c.outcome, c.err
}

func (c *cluster) snapshot() (s wire.Snapshot) {
	c.dispatcher.Describe(&s)
	return s
}

func (c *cluster) tick() {
	c.dispatcher.Tick(c.now)
	if c.progress {
		left := c.gauge.Read(c.plan, c.nodes)
		fmt.Printf("%.1f s: %d nodes, %.1f%%, %.0f nodes left\n", c.now.Seconds(), c.nodes, 100*c.gauge.Progress, left)
	}
	table := c.dispatcher.Table.Bytes()
	for _, m := range c.members {
		c.carry(&m.down, c.size(wire.Announcement{Spec: c.problem.Spec, Table: table}), func() { m.announce(table) })
	}
}

func (c *cluster) size(message any) int {
	data, err := wire.Encode("worker", message)
	c.err = cmp.Or(c.err, err)
	return len(data)
}

func (c *cluster) receive(r wire.Report, bytes int) {
	c.inbox = append(c.inbox, r)
	c.owed += messageTime + time.Duration(bytes)*byteTime
	c.think()
}

// think reads the inbox and decides. Its messages leave when the time for that has passed.
func (c *cluster) think() {
	c.again = c.thinking
	if c.thinking {
		return
	}
	positions, surveyed := c.plan.Positions(), c.plan.Surveyed()
	for _, r := range c.inbox {
		c.dispatcher.Report(c.now, time.Time{}, r)
	}
	actions, err := c.dispatcher.Next(c.now, true)
	took := c.owed + time.Duration(c.plan.Positions()-positions)*positionTime +
		time.Duration(c.machines*c.threads)*threadTime +
		time.Duration(c.plan.Surveyed()-surveyed)*surveyTime +
		time.Duration(len(actions.Publish)+len(actions.Cancel))*messageTime
	c.inbox, c.owed = c.inbox[:0], 0
	c.thinking, c.wake = true, actions.Wake
	c.err = cmp.Or(c.err, err)
	c.coordinating += took
	c.at(c.now+took, func() {
		c.send(actions)
		c.thinking = false
		if c.again {
			c.think()
		}
	})
	if actions.Wake > 0 {
		c.at(actions.Wake, func() {
			if c.wake == actions.Wake {
				c.think()
			}
		})
	}
}

func (c *cluster) send(actions dispatch.Actions) {
	for _, id := range slices.Sorted(maps.Keys(actions.Cancel)) {
		w, cancel := c.byID[id], actions.Cancel[id]
		c.carry(&w.down, c.size(cancel), func() { w.cancel(cancel) })
	}
	for _, d := range actions.Publish {
		w := c.byID[d.Worker]
		c.carry(&w.down, c.size(d.Task)+envelopeBytes, func() { w.take(d.Task) }) // It is acknowledged too.
	}
}
