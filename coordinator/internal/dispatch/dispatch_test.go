package dispatch_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/coordinator/internal/recheck"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func seededGame(seed uint64) *randomGame {
	return &randomGame{seed: seed, zeroSum: seed%2 == 0, depth: 3 + int(seed%5), width: 3 + int(seed%23), choices: 5, layerCount: max(int(seed%7)-3, 0)}
}

func plainGame(depth, choices int) *randomGame {
	return &randomGame{seed: 1, zeroSum: true, depth: depth, width: 1 << 30, choices: choices, plain: true}
}

func (s *simulation) snapshot() (snapshot wire.Snapshot) {
	s.core.Describe(&snapshot)
	return snapshot
}

func (s *simulation) mustSettle() {
	s.t.Helper()
	if err := s.settle(); err != nil {
		s.t.Fatal(err)
	}
}

// work lets one worker take and finish a task.
func (s *simulation) work(w *simulatedWorker) {
	s.t.Helper()
	s.mustSettle()
	for s.take(w) {
	}
	s.mustSettle()
	s.finish(w)
	s.mustSettle()
}

func TestAnswerSurvivesSeededFaults(t *testing.T) {
	wanted := 1000
	if os.Getenv("TIQTAQ_FULL_TESTS") == "1" {
		wanted = 10_000
	}
	// Lost and repeated messages come on top of those that are counted.
	faults, counted := map[string]int{}, 0
	defer func() { t.Logf("%d faults: %v", counted, faults) }()
	for seed := uint64(0); counted < wanted || seed < uint64(wanted*3/10); seed++ {
		s := newSimulation(t, seededGame(seed), int(seed/2%6))
		if s.valueOnly = seed%3 == 0; s.valueOnly {
			s.restart(int(seed / 3 % 4))
			s.storm()
			s.check()
			s.valueOnly, s.workers = false, nil
			s.restart(0)
		}
		s.storm()
		s.check()
		for kind, n := range s.faults {
			if faults[kind] += n; kind != messageFault {
				counted += n
			}
		}
	}
}

func TestSameSeedGivesSameDecisions(t *testing.T) {
	for seed := range uint64(20) {
		a, b := newSimulation(t, seededGame(seed), 0), newSimulation(t, seededGame(seed), 0)
		a.storm()
		b.storm()
		if len(a.trace) == 0 || !slices.Equal(a.trace, b.trace) {
			t.Fatalf("seed %d: two runs made %d and %d decisions, which differ", seed, len(a.trace), len(b.trace))
		}
	}
}

func TestBoundsSpareMostTasks(t *testing.T) {
	s := newSimulation(t, plainGame(5, 8), 4)
	for w := s.hire(1); !s.solved(); {
		s.work(w)
	}
	if done := s.snapshot().Tasks.Done; done > 8*8*8*8/2 {
		t.Errorf("%d of 4096 possible tasks were searched", done)
	}
	s.check()
}

func TestBoundsThroughChanceSpareTasks(t *testing.T) {
	done := map[bool]int{}
	for seed := range uint64(8) {
		for _, unbounded := range []bool{false, true} {
			s := newSimulation(t, &randomGame{seed: seed, zeroSum: true, depth: 6, width: 1 << 30, choices: 5, unbounded: unbounded}, 5)
			for w := s.hire(1); !s.solved(); {
				s.work(w)
			}
			done[unbounded] += s.snapshot().Tasks.Done
			s.check()
		}
	}
	if 20*done[false] > 19*done[true] {
		t.Errorf("%d tasks with bounds through chance, and %d without", done[false], done[true])
	}
}

func TestADeepSplitOpensOnlyWhatItNeeds(t *testing.T) {
	s := newSimulation(t, plainGame(7, 12), 5)
	w := s.hire(16)
	for range 300 {
		s.work(w)
	}
	if positions := s.plan.Positions(); positions > 10*300 {
		t.Errorf("the plan holds %d positions after 300 tasks", positions)
	}
}

func TestResumeRedoesNoTask(t *testing.T) {
	for _, depths := range [][2]int{{3, 3}, {3, 1}, {1, 3}, {2, 0}} {
		s := newSimulation(t, plainGame(4, 6), depths[0])
		w := s.hire(1)
		for range 4 * depths[0] * depths[0] {
			s.work(w)
		}
		finished := slices.Clone(s.ledger)
		s.restart(depths[1])
		s.queue, w.held = nil, nil
		for s.report(w, nil); !s.solved(); s.work(w) {
			for _, task := range s.queue {
				for _, f := range finished {
					within := !f.Result.Floor && len(task.Moves) >= len(f.Moves) && slices.Equal(task.Moves[:len(f.Moves)], f.Moves)
					if f.Source == plan.Searched && (within || f.Key == task.Key && plan.Meets(s.game, f.Result, task.Goal)) {
						t.Fatalf("depths %v: task %v repeats %v", depths, task.Moves, f.Moves)
					}
				}
			}
		}
		s.check()
	}
}

// straggle leaves one worker with the only task that is left, and another idle.
func straggle(t *testing.T, mute bool) (s *simulation, slow, quick *simulatedWorker, straggler wire.Task) {
	s = newSimulation(t, plainGame(5, 6), 0)
	slow, quick = s.hire(1), s.hire(1)
	slow.mute = mute
	s.mustSettle()
	s.take(slow)
	straggler = slow.held[0]
	for s.snapshot().Tasks.Done < 5 {
		s.now += time.Microsecond
		s.work(quick)
	}
	for s.take(slow) { // What waited behind it has gone to the other.
		s.mustSettle()
		s.mustSettle()
	}
	if len(s.queue) > 0 || len(slow.held) != 1 {
		t.Fatalf("the task was split before its time: the queue has %v", s.queue)
	}
	return s, slow, quick, straggler
}

func TestSplitAlongALineKeepsTheWorkerOnIt(t *testing.T) {
	s, slow, quick, straggler := straggle(t, true)
	s.now += 5 * time.Millisecond
	s.mustSettle()
	position, _, _ := game.Replay(s.game.problem().Root, append(straggler.Moves, "4"))
	step := game.Step{Move: "2", Next: []string{"4", "2", "5"}, Proved: map[string]game.Result{"4": {Value: s.game.value(position)}}}
	s.send(slow, wire.Report{Answered: straggler.ID, SearchStates: map[uint64]game.SearchState{straggler.ID: {Line: []game.Step{step}}}})
	s.mustSettle()
	for w, move := range map[*simulatedWorker]string{slow: "2", quick: "5"} {
		if s.take(w); len(w.held) == 0 || !slices.Equal(w.held[0].Moves, append(straggler.Moves, move)) || w.held[0].Goal == (game.Goal{}) {
			t.Errorf("a worker holds %+v, want the move %s with a bound", w.held, move)
		}
	}
	if !slices.ContainsFunc(s.ledger, func(f plan.Fact) bool { return f.Source == plan.Reported && f.Key == position.Key() }) {
		t.Error("what the search had proved is not recorded")
	}
}

func TestAStragglerWithNoLineIsSplitWithItsBestMoveFirst(t *testing.T) {
	s, slow, _, straggler := straggle(t, true)
	for len(slow.held) > 0 && s.now < time.Second {
		s.now += time.Millisecond
		s.mustSettle()
		s.send(slow, wire.Report{Answered: straggler.ID, SearchStates: map[uint64]game.SearchState{straggler.ID: {Lead: "3"}}})
	}
	if s.now < 40*time.Millisecond {
		t.Errorf("it was split after only %v", s.now)
	}
	if len(s.queue) == 0 || !slices.Equal(s.queue[0].Moves, append(straggler.Moves, "3")) {
		t.Fatalf("after the wait the slow worker holds %v and the queue has %v", slow.held, s.queue)
	}
}

func TestLongTaskRecordsWhatItHasProved(t *testing.T) {
	s := newSimulation(t, plainGame(5, 6), 0)
	w := s.hire(1)
	s.mustSettle()
	for s.take(w); s.now < 30*time.Second; s.now += time.Second {
		s.tick()
		s.mustSettle()
	}
	if !slices.ContainsFunc(s.ledger, func(f plan.Fact) bool { return f.Source == plan.Reported }) {
		t.Errorf("after 30 s the ledger has only %v", s.ledger)
	}
}

func TestProgressFollowsTheWorkAndNotTheClock(t *testing.T) {
	s := newSimulation(t, plainGame(4, 6), 0)
	w := s.hire(1)
	s.mustSettle()
	s.take(w)
	last := 0.0
	for tried := 1; tried < 6; tried++ {
		line := []game.Step{{Move: "0", Tried: tried, Moves: 6}}
		s.send(w, wire.Report{SearchStates: map[uint64]game.SearchState{w.held[0].ID: {Line: line}}})
		s.mustSettle()
		now := s.snapshot().Progress
		s.now += time.Second
		if s.mustSettle(); now <= last || s.snapshot().Progress != now {
			t.Fatalf("after %d moves progress went from %v to %v, and in time to %v", tried, last, now, s.snapshot().Progress)
		}
		last = now
	}
}

func TestWorkThatCannotMatterIsCancelled(t *testing.T) {
	s := newSimulation(t, plainGame(4, 6), 3)
	w := s.hire(16)
	for !s.solved() {
		s.work(w)
	}
	if tasks := s.snapshot().Tasks; tasks.Cancelled == 0 || len(w.held) > 0 {
		t.Errorf("tasks %+v, with %d still held", tasks, len(w.held))
	}
	s.check()
}

func TestLeaseLastsWhileTheWorkerReports(t *testing.T) {
	s := newSimulation(t, plainGame(2, 2), 1)
	w := s.hire(2)
	s.mustSettle()
	s.take(w)
	s.take(w)
	for range 100 {
		s.tick()
		s.mustSettle()
	}
	if n := s.snapshot().Redeliveries; n != 0 {
		t.Fatalf("%d redeliveries while the worker reported", n)
	}
	s.workers = nil
	for range 5 {
		s.tick()
	}
	if got := s.snapshot(); got.Redeliveries != 2 || got.Workers[0].Alive {
		t.Fatalf("after its lease: %+v", got)
	}
}

func TestResultsThatDisagreeStopTheSolve(t *testing.T) {
	for name, lie := range map[string]game.Result{
		"exact": {Value: game.Value{Win: exact.Ratio(1, 7)}},
		"floor": {Value: game.Value{Loss: exact.Int(1)}, Floor: true, For: game.Second},
	} {
		s := newSimulation(t, plainGame(3, 4), 1)
		w := s.hire(1)
		s.mustSettle()
		task := s.queue[0]
		s.work(w)
		s.report(w, &wire.Outcome{Task: task.ID, Key: task.Key, Result: &lie})
		var conflict *plan.ConflictError
		if err := s.settle(); !errors.As(err, &conflict) || !slices.Equal(conflict.Moves, task.Moves) {
			t.Fatalf("%s: got %v, want a conflict at %v", name, err, task.Moves)
		}
		if _, err := plan.New(s.game.problem(), plan.Options{}, s.ledger); !errors.As(err, &conflict) {
			t.Errorf("%s: a resume gave %v", name, err)
		}
	}
}

func layeredGame() *randomGame {
	g := plainGame(2, 2)
	g.seed, g.layerCount = 20, 2
	return g
}

func TestBatchesThatDisagreeStopTheSolve(t *testing.T) {
	s := newSimulation(t, layeredGame(), 0)
	w := s.hire(1)
	s.work(w)
	start := s.table[0].Solved[0].Start
	s.report(w, &wire.Outcome{Solved: []game.Solved{{Start: start, Value: game.Value{Loss: exact.Ratio(1, 7)}}}})
	if err := s.settle(); !errors.As(err, new(*plan.ConflictError)) || !strings.Contains(err.Error(), start) {
		t.Errorf("got %v, want a conflict at %s", err, start)
	}
}

func TestABatchThatAlwaysFailsEndsTheSolve(t *testing.T) {
	for want, spoil := range map[string]func(*game.Solved){
		"does not answer":    func(s *game.Solved) { s.Start = "start:1.0" },
		"cannot be a result": func(s *game.Solved) { s.Value.Win = exact.Ratio(9, 8) },
	} {
		s := newSimulation(t, layeredGame(), 0)
		w := s.hire(1)
		err := s.settle()
		for attempt := 0; err == nil && attempt < 20; attempt++ {
			s.take(w)
			outcome := &wire.Outcome{Task: w.held[0].ID}
			for _, start := range w.held[0].Starts {
				outcome.Solved = append(outcome.Solved, game.Solved{Start: start})
			}
			spoil(&outcome.Solved[0])
			w.held = nil
			s.report(w, outcome)
			err = s.settle()
		}
		if err == nil || !strings.Contains(err.Error(), want) || len(s.table) > 0 {
			t.Errorf("got %v and the table %v, want %q", err, s.table, want)
		}
	}
}

func TestAResultIsSurveyedOnlyAlongItsPath(t *testing.T) {
	s := newSimulation(t, plainGame(6, 12), 3)
	w := s.hire(256)
	s.work(w)
	const results = 200
	before := s.plan.Surveyed()
	for range results {
		s.work(w)
	}
	if each, all := (s.plan.Surveyed()-before)/results, s.plan.Positions(); each > all/4 {
		t.Errorf("each result had %d of %d positions surveyed", each, all)
	}
}

func TestAResumeDoesNotTrustAResultThatADerivedFloorRefuted(t *testing.T) {
	s := newSimulation(t, plainGame(3, 4), 2)
	w := s.hire(1)
	s.work(w)
	first := s.ledger[len(s.ledger)-1]
	opening, _, _ := game.Replay(s.game.problem().Root, first.Moves[:1])
	// The second player chooses there, and is now known to get at least the first move's value.
	s.report(w, &wire.Outcome{Key: opening.Key(), Result: &game.Result{Value: game.Value{Win: exact.Int(1)}}})
	if err := s.settle(); !errors.As(err, new(*plan.ConflictError)) {
		t.Fatalf("got %v, want a conflict", err)
	}
	if _, err := plan.New(s.game.problem(), plan.Options{}, s.ledger); !errors.As(err, new(*plan.ConflictError)) {
		t.Errorf("a resume gave %v", err)
	}
}

func TestAFarWorkerGetsTimeToStart(t *testing.T) {
	s := newSimulation(t, plainGame(2, 1), 0)
	w := s.hire(2)
	for attempt := 0; s.snapshot().Tasks.Running == 0; attempt++ {
		if s.mustSettle(); attempt == 5 {
			t.Fatalf("each task is cancelled before it starts: %+v", s.snapshot().Tasks)
		}
		sent := s.queue[len(s.queue)-1]
		s.now += 3 * time.Second
		s.queue, w.held = nil, []wire.Task{sent.Task}
		s.mustSettle()
		s.report(w, nil)
		s.mustSettle()
	}
}

func TestTaskThatAlwaysFailsEndsTheSolve(t *testing.T) {
	floor := game.Result{Floor: true}
	for want, fail := range map[string]func(*simulation, *simulatedWorker, wire.Task){
		"out of luck": func(s *simulation, w *simulatedWorker, task wire.Task) {
			s.report(w, &wire.Outcome{Task: task.ID, Key: task.Key, Error: "out of luck"})
		},
		"does not answer": func(s *simulation, w *simulatedWorker, task wire.Task) {
			s.report(w, &wire.Outcome{Task: task.ID, Key: task.Key, Result: &floor})
		},
		"cannot be a result": func(s *simulation, w *simulatedWorker, task wire.Task) {
			impossible := game.Result{Value: game.Value{Win: exact.Ratio(9, 8)}}
			s.report(w, &wire.Outcome{Task: task.ID, Key: task.Key, Result: &impossible})
		},
		"workers died": func(s *simulation, _ *simulatedWorker, _ wire.Task) {
			s.deliverAll()
			for range 5 {
				s.core.Tick(s.now)
			}
		},
	} {
		s := newSimulation(t, plainGame(2, 1), 1)
		w := s.hire(1)
		err := s.settle()
		for attempt := 0; err == nil && attempt < 20; attempt++ {
			s.take(w)
			task := w.held[0]
			w.held = nil
			fail(s, w, task)
			s.report(w, nil)
			err = s.settle()
		}
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `position "0"`) {
			t.Errorf("got %v, want %q and the position", err, want)
		}
	}
}

func TestRecheckFindsAnAlteredLedger(t *testing.T) {
	s := newSimulation(t, plainGame(3, 4), 2)
	for w := s.hire(1); !s.solved(); {
		s.work(w)
	}
	follows := func(facts []plan.Fact) bool {
		_, err := recheck.Derive(s.game.problem(), facts)
		return err == nil
	}
	for i, f := range s.ledger {
		// A scout's floor is superseded by the result of the second search.
		if f.Source == plan.Split || slices.ContainsFunc(s.ledger[i+1:], func(later plan.Fact) bool { return later.Key == f.Key }) {
			continue
		}
		if without := slices.Delete(slices.Clone(s.ledger), i, i+1); f.Source == plan.Searched && follows(without) {
			t.Errorf("the loss of %v went unnoticed", f)
		}
		altered := slices.Clone(s.ledger)
		altered[i].Result.Value.Win = exact.Ratio(1, 7)
		if f.Source == plan.Aggregated && follows(altered) {
			t.Errorf("a change to %v went unnoticed", f)
		}
	}
}
