package cluster

import (
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func TestWorkersShareEntriesAndALateOneCatchesUp(t *testing.T) {
	r := newRig(t)
	c := r.coordinator(small, []string{"--split-depth", "1"})
	blocker := r.worker("blocker", pace(time.Hour))
	r.awaitBusy("blocker")
	finder := r.worker("finder")
	r.watch("all but the blocker's task", func(s wire.Snapshot) bool {
		return s.Tasks.Done == len(s.Openings)-1 && named(s, "finder").EntriesSent > 0
	})
	// Any batch may be lost, so what counts is what the blocker has. It has searched nothing itself.
	var kept uint64
	testkit.Eventually(t, "the finder's entries in the blocker's Badger", func() bool {
		kept = r.entriesOfEldest()
		return kept > 0
	})
	finder.Kill()

	r.worker("late")
	r.watch("the late worker to catch up", func(s wire.Snapshot) bool {
		late := named(s, "late")
		return late.EntriesReceived >= kept && late.MemoEntries > 0 && late.BadgerBytes > 0
	})
	blocker.Signal(syscall.SIGTERM)
	c.agrees(undisturbed(t, small...))
}

// entriesOfEldest counts the first page that a worker who catches up would get.
func (r *rig) entriesOfEldest() (entries uint64) {
	r.t.Helper()
	a := r.announcement()
	reply := ok(r.connect().Request(a.Queue.CatchUp(a.Eldest), nil, testkit.Patience))
	page := ok(wire.OpenBatch(ok(games.Builtin().Open(a.Spec)).MemoID(), reply.Data))
	must(r.t, page.Each(func(_, _ []byte) error {
		entries++
		return nil
	}))
	return entries
}

func TestStragglerIsSplitForAnIdleWorker(t *testing.T) {
	r := newRig(t)
	c := r.coordinator()
	slow := r.worker("slow", pace(time.Hour))
	r.awaitBusy("slow")
	r.worker("quick")
	testkit.Eventually(t, "a result below an opening", func() bool {
		stored := ok(solves.Load(r.state, r.stored().ID))
		return slices.ContainsFunc(stored.Records, func(r solves.Record) bool { return len(r.Moves) > 1 })
	})
	slow.Signal(syscall.SIGTERM)
	if want := undisturbed(t); c.agrees(want).Tasks <= want.Stats.Tasks {
		t.Error("the split made no tasks")
	}
}

func TestTwoSolvesShareABrokerAndItsWorkers(t *testing.T) {
	r := newRig(t).standAlone()
	state := t.TempDir()
	for range 2 {
		tiqtaq(t, pace(time.Millisecond), "worker", "--threads", "1", "--state", state, "--nats", r.address).says("idle: no solve is running")
	}
	games := [][]string{small, small, slices.Concat(small, []string{"--objective", "score"}), gameOf["goff"]}
	var coordinators []*process
	for _, game := range games {
		r.state = t.TempDir()
		coordinators = append(coordinators, r.coordinator(game, manyTasks))
	}
	for i, c := range coordinators {
		c.agrees(undisturbed(t, games[i]...))
	}
	if seats, _ := filepath.Glob(filepath.Join(state, "memo", "*")); len(seats) != 2 {
		t.Errorf("two workers on one state directory have the memos %v", seats)
	}
}

// The test floods a worker with entries at the most that the budget allows.
func TestSharingYieldsOnASlowLink(t *testing.T) {
	testkit.Full(t)
	const twoMegabits = time.Second / (2e6 / 8)
	r := newRig(t)
	c := r.coordinator(small, []string{"--split-depth", "1", "--lease", "10s"})
	a := r.announcement()
	problem := ok(games.Builtin().Open(a.Spec))
	batch := entriesOf(t, problem, 20<<10).Seal(problem.MemoID())
	go func() {
		for ticks := time.Tick(10 * time.Millisecond); t.Context().Err() == nil; <-ticks {
			_, _ = r.conn.Publish(a.Queue.Memo(), batch), r.conn.Publish(a.Queue.Hints(), batch)
		}
	}()
	far := *r
	far.address = newLink(t, r.address, 0, twoMegabits).address
	w := far.worker("far", pace(200*time.Millisecond))
	r.watch("some entries to get through", func(s wire.Snapshot) bool { return named(s, "far").EntriesReceived > 0 })
	r.awaitTasks(5)
	if log := w.Stderr.String(); strings.Contains(log, "lost the broker") {
		t.Fatalf("the worker was cut off: %s", log)
	}
	c.agrees(undisturbed(t, small...))
}

type batchStore struct{ wire.Batch }

func (*batchStore) Get([]byte) []byte { return nil }

func (s *batchStore) Put(key, value []byte) { s.Batch = s.Add(key, value) }

// entriesOf returns a batch of about that size, of true entries.
func entriesOf(t *testing.T, p game.Problem, size int) (batch wire.Batch) {
	var found batchStore
	solver := ok(p.Game.NewSolver(game.SolverConfig{Memory: 64 << 20, Threads: 1, Size: p.Root.Size(), Store: &found}))
	defer solver.Close()
	ok(solver.Solve(t.Context(), p.Root, game.Goal{}))
	if len(found.Batch) == 0 {
		t.Fatal("the search stored no entry")
	}
	for len(batch) < size {
		must(t, found.Each(func(key, value []byte) error {
			if len(batch) < size {
				batch = batch.Add(key, value)
			}
			return nil
		}))
	}
	return batch
}

func TestUplinkDropsWhatItsLinkCannotCarry(t *testing.T) {
	r := newRig(t).standAlone()
	r.connect()
	conn := ok(nats.Connect(newLink(t, r.address, 0, time.Microsecond).address))
	defer conn.Close()
	uplink, batch := wire.Uplink{Conn: conn}, make([]byte, wire.MaxInFlight)
	testkit.Eventually(t, "a batch to be dropped", func() bool { return uplink.Send("a", batch) && !uplink.Send("a", batch) })
	testkit.Eventually(t, "room for another", func() bool { return uplink.Send("a", batch) })
}
