package cluster

import (
	"bytes"
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

const steady = 20 * time.Millisecond

// gameOf has a quick solve of each family, with tasks enough to be killed in the middle.
var gameOf = map[string][]string{
	"tiqtaqtoe":         small,
	"online":            {"--game", "online", "--quantumness", "3", "--moves", "1-5 2-5 9 3-7"},
	"goff":              {"--game", "goff", "--moves", "1-2 4-5"},
	"quantum-tictactoe": {"--game", "quantum-tictactoe", "--turns", "2"},
	"quantum-nim":       {"--game", "quantum-nim", "--heaps", "2,3,4"},
	"quantum-chess":     {"--game", "quantum-chess", "--fen", "k2/3/3/K1R w", "--turns", "3"},
}

func TestKilledClusterOfEachFamilyResumes(t *testing.T) {
	for _, family := range games.Builtin() {
		t.Run(family.Name, func(t *testing.T) {
			r, game := newRig(t), gameOf[family.Name]
			if game == nil {
				t.Fatal("add this family to gameOf")
			}
			c := r.coordinator(game, manyTasks)
			a, b := r.worker("a", pace(10*steady)), r.worker("b", pace(10*steady))
			r.awaitTasks(2)
			c.Kill()
			a.Kill()
			b.Kill()
			r.worker("c")
			r.resumes(func() *process { return c.again() }, undisturbed(t, game...))
		})
	}
}

func TestWorkersOutliveTheirCoordinator(t *testing.T) {
	for name, standAlone := range map[string]bool{"embedded broker": false, "stand-alone broker": true} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			if r.worker("a", pace(steady)).says("waiting for the broker"); standAlone {
				r.standAlone()
			}
			r.worker("b", pace(steady))
			c := r.coordinator(small, manyTasks)
			r.awaitTasks(10)
			c.Kill()
			r.resumes(func() *process { return c.again("--split-depth", "1") }, undisturbed(t, small...))
		})
	}
}

func TestBrokerComesBackEmpty(t *testing.T) {
	r := newRig(t).standAlone()
	r.worker("a", pace(steady))
	r.worker("b", pace(steady))
	c := r.coordinator(small, manyTasks)
	for range 2 {
		r.awaitTasks(5)
		r.broker.Kill()
		r.standAlone()
	}
	c.agrees(undisturbed(t, small...))
	c.says("the broker is back")
}

func TestDeadWorkersTaskGoesToAnother(t *testing.T) {
	r := newRig(t)
	c := r.coordinator(small, []string{"--split-depth", "1"})
	doomed := r.worker("doomed", pace(time.Hour))
	r.awaitBusy("doomed")
	doomed.Kill()
	r.worker("heir")
	c.agrees(undisturbed(t, small...))
	c.says("lost a worker", "doomed")
}

func TestLongTaskKeepsItsLeaseUntilItIsHandedBack(t *testing.T) {
	r := newRig(t)
	c := r.coordinator(small, []string{"--split-depth", "1"})
	slow := r.worker("slow", pace(time.Hour))
	r.awaitBusy("slow")
	since := r.watch("the time", func(wire.Snapshot) bool { return true }).Seconds
	if s := r.watch("two leases to pass", func(s wire.Snapshot) bool { return s.Seconds > since+6 }); s.Redeliveries > 0 || s.Tasks.Running != 1 {
		t.Fatalf("the task was taken away: %+v", s)
	}
	slow.Signal(syscall.SIGTERM)
	slow.exits(130, "handed its tasks back")
	r.worker("heir")
	c.agrees(undisturbed(t, small...))
	if c.says("a worker left"); strings.Contains(c.Stderr.String(), "lost a worker") {
		t.Error("the coordinator waited for the lease")
	}
}

// lateResult lets a paused worker answer a task that another has since finished.
func lateResult(r *rig, late string) (coordinator, blocker *process) {
	coordinator = r.coordinator(small, []string{"--split-depth", "1"})
	paused := r.worker("paused", fault(late))
	r.awaitBusy("paused")
	blocker = r.worker("blocker", pace(time.Hour))
	r.awaitBusy("blocker")
	paused.Signal(syscall.SIGSTOP)
	r.worker("other")
	r.watch("all but the blocker's task", func(s wire.Snapshot) bool { return s.Tasks.Done == len(s.Openings)-1 })
	paused.Signal(syscall.SIGCONT)
	return coordinator, blocker
}

func TestLateResultIsHarmless(t *testing.T) {
	r := newRig(t)
	c, blocker := lateResult(r, "late-truth")
	r.watch("the late result", func(s wire.Snapshot) bool { w := named(s, "paused"); return w.Alive && w.Busy == 0 })
	blocker.Signal(syscall.SIGTERM)
	c.agrees(undisturbed(t, small...))
}

func TestResultsThatDisagreeStopTheSolve(t *testing.T) {
	r := newRig(t)
	c, _ := lateResult(r, "late-lie")
	c.exits(1, `two results disagree at the position "1-5 `, "win 1/7")
	c.again().exits(1, "two results disagree")
}

func TestTaskThatAlwaysFailsEndsTheSolve(t *testing.T) {
	r := newRig(t)
	w := r.worker("broken", fault("panic"))
	r.coordinator(small).exits(1, `at the position "1-5 `, "the search is broken")
	if !w.Running() {
		t.Error("the panic ended the worker")
	}
	r.solve(fault("panic")).exits(1, `at the position "1-5 `, "the search is broken")
}

// announcement waits for a coordinator to announce itself.
func (r *rig) announcement() (a wire.Announcement) {
	r.t.Helper()
	sub, err := r.connect().SubscribeSync(wire.AnnounceSubject)
	must(r.t, err)
	msg, err := sub.NextMsg(testkit.Patience)
	must(r.t, err)
	must(r.t, wire.Decode(msg.Data, &a))
	return a
}

func TestWorkerOfAnOlderWireVersionIsTheReasonForWaiting(t *testing.T) {
	r := newRig(t)
	c := r.coordinator(small)
	ok(r.connect().Subscribe(wire.AnnounceSubject, func(msg *nats.Msg) {
		_ = msg.Respond([]byte(`{"wire": 1, "from": "old", "body": {"role": "unable"}}`))
	}))
	r.watch("the old worker", func(s wire.Snapshot) bool { return s.Refused })
	c.says("a worker cannot serve this solve", "worker=old")
	status := tiqtaq(t, "status", "--nats", r.address)
	status.exits(0)
	if shown := status.Stdout.String(); !strings.Contains(shown, `Held up: worker "old": it speaks wire version 1`) {
		t.Errorf("status gave %s", shown)
	}
}

func TestMalformedReportsAreCountedAndDropped(t *testing.T) {
	r := newRig(t)
	c := r.coordinator(small)
	queue := r.announcement().Queue
	junk := [][]byte{
		[]byte("\x00\xff"), []byte(`{}`), fmt.Appendf(nil, `{"wire": %d, "body": 7}`, wire.Version),
		bytes.Repeat([]byte(" "), wire.MaxMessage+1),
	}
	for _, data := range junk {
		must(t, r.connect().Publish(queue.Reports(), data))
	}
	r.watch("the count", func(s wire.Snapshot) bool { return s.Dropped == uint64(len(junk)) })
	r.worker("w")
	c.agrees(undisturbed(t, small...))
}
