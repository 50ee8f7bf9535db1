package worker_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func (r *rig) awaitHolding(running, queued []uint64) {
	r.t.Helper()
	r.await(fmt.Sprint(running, " running and ", queued, " queued"), func(report wire.Report) bool {
		if report.Outcome != nil {
			r.t.Errorf("no task was to end, yet: %+v", report.Outcome)
		}
		return slices.Equal(report.Holding, running) && slices.Equal(report.Queued, queued)
	})
}

func TestATaskGivesWhatItsSolverDoes(t *testing.T) {
	r := newRig(t)
	solver := ok(r.problem.Game.NewSolver(game.SolverConfig{Memory: 64 << 20, Threads: 1, Size: r.problem.Root.Size()}))
	defer solver.Close()
	want := ok(solver.Solve(t.Context(), r.problem.Root, game.Goal{}))

	r.awaitRole(wire.Serving)
	r.give(7)
	<-r.searches <- func() {}
	report := r.awaitOutcome()
	if o := report.Outcome; o.Task != 7 || o.Result == nil || !o.Result.Value.Equal(want.Value) {
		t.Errorf("got %+v, want %v", o, want.Value)
	}
	if report.Stats.Tasks != 1 || report.Stats.Nodes == 0 || len(report.Holding) > 0 {
		t.Errorf("it then reports %+v", report)
	}
}

func TestTasksAreHeldOnceAndDroppedAsTheCoordinatorSays(t *testing.T) {
	r := newRig(t)
	r.awaitRole(wire.Serving)
	r.give(1, 2, 1, 3, 2, 4)
	r.awaitHolding([]uint64{1}, []uint64{2, 3, 4})
	r.send(r.offer.Queue.Cancels(r.id), wire.Cancel{Tasks: []uint64{1, 2}})
	r.awaitHolding([]uint64{3}, []uint64{4})

	r.send(r.offer.Queue.Cancels(r.id), wire.Cancel{Ask: []uint64{3}})
	r.await("the answer for a search that gives no line", func(report wire.Report) bool { return report.Answered == 3 })

	r.offer.Run = "second"
	r.awaitHolding(nil, nil)
}

func TestAFaultyTaskFailsAndTheWorkerGoesOn(t *testing.T) {
	r := newRig(t)
	r.awaitRole(wire.Serving)
	r.give(1)
	<-r.searches <- func() { panic("the search is broken") }
	if o := r.awaitOutcome().Outcome; o.Result != nil || !strings.Contains(o.Error, "the search is broken") {
		t.Errorf("a panic gives %+v", o)
	}
	r.send(r.offer.Queue.TasksFor(r.id), wire.Task{Run: r.offer.Run, ID: 2, Key: "of another position"})
	if o := r.awaitOutcome().Outcome; o.Result != nil || !strings.Contains(o.Error, "disagree on the position") {
		t.Errorf("a wrong key gives %+v", o)
	}
}

func TestAWorkerThatStopsHandsItsTaskBack(t *testing.T) {
	r := newRig(t)
	r.awaitRole(wire.Serving)
	r.give(1)
	<-r.searches
	r.stop()
	r.awaitRole(wire.Leaving)
}

func TestASolveOfOtherRulesOrGamesIsRefused(t *testing.T) {
	for cause, change := range map[string]func(*wire.Announcement){
		"other rules": func(a *wire.Announcement) { a.RulesID = "newer" },
		"has no game": func(a *wire.Announcement) { a.Spec.Game = "goff" },
	} {
		t.Run(cause, func(t *testing.T) {
			r := newRig(t)
			change(&r.offer)
			report := r.await("a report", func(wire.Report) bool { return true })
			if report.Role != wire.Unable || !strings.Contains(report.Stats.Idle, cause) {
				t.Errorf("it reports %+v", report)
			}
		})
	}
}

func TestACoordinatorOfAnotherWireVersionIsToldSo(t *testing.T) {
	r := newRig(t)
	future := []byte(`{"wire": 99, "from": "future", "body": ["of", "another", "shape"]}`)
	reply := ok(r.conn.Request(wire.AnnounceSubject, future, patience))
	if !bytes.HasPrefix(reply.Data, fmt.Appendf(nil, `{"wire":%d,"from":"w"`, wire.Version)) {
		t.Errorf("it replies %s", reply.Data)
	}
}

func TestMalformedMessagesAreCountedAndDropped(t *testing.T) {
	r := newRig(t)
	r.awaitRole(wire.Serving)
	junk := [][]byte{
		[]byte("\x00\xff"), []byte(`{}`), fmt.Appendf(nil, `{"wire": %d, "body": 7}`, wire.Version),
		bytes.Repeat([]byte(" "), wire.MaxMessage+1),
	}
	var dropped uint64
	for _, data := range junk {
		for _, subject := range []string{wire.AnnounceSubject, r.offer.Queue.TasksFor(r.id), r.offer.Queue.Cancels(r.id)} {
			must(r.conn.Publish(subject, data))
			dropped++
		}
	}
	r.await("the count", func(report wire.Report) bool { return report.Stats.Dropped == dropped })
	// A batch of entries may be lost, so it is sent until it is counted.
	r.await("a batch to be counted", func(report wire.Report) bool {
		must(r.conn.Publish(r.offer.Queue.Memo(), wire.Batch(nil).Add([]byte("key"), nil).Seal("other rules")))
		return report.Stats.Dropped > dropped
	})
	r.give(1)
	<-r.searches <- func() {}
	if report := r.awaitOutcome(); report.Outcome.Result == nil || report.Stats.EntriesReceived > 0 {
		t.Errorf("it then reports %+v", report)
	}
}
