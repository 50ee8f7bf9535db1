package standing

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// Games is set from outside this package, which the program imports.
var Games game.Registry

func newKeeper(t *testing.T) *keeper {
	t.Helper()
	k := &keeper{Config: Config{Games: Games, Config: coordinator.Config{State: t.TempDir(), Logger: slog.New(slog.DiscardHandler)}}}
	k.Name = func(p game.Problem) string { return p.Game.About().Title }
	if err := disk.MakeDir(dir(k.State)); err != nil {
		t.Fatal(err)
	}
	return k
}

func TestAFullListDropsItsOldestFinishedSolveOrRefuses(t *testing.T) {
	k := newKeeper(t)
	for i := range MaxSolves {
		k.list = append(k.list, k.newSolve(entry{ID: fmt.Sprint(i)}))
	}
	problem, err := k.Games.Open(game.Spec{})
	if err != nil {
		t.Fatal(err)
	}
	if _, _, err := k.submit(requestFor(submitting, problem, true)); err == nil || !strings.Contains(err.Error(), "256") || len(k.list) != MaxSolves {
		t.Fatalf("a full list gives %v, and has %d", err, len(k.list))
	}
	k.list[7].Finished, k.list[9].Finished = true, true
	if _, added, err := k.submit(requestFor(submitting, problem, true)); err != nil || !added || k.find("7") != nil || k.find("9") == nil {
		t.Fatalf("with finished solves: %v, %v", added, err)
	}
	if s, added, err := k.submit(requestFor(submitting, problem, false)); err != nil || added || s.ValueOnly || len(k.list) != MaxSolves {
		t.Errorf("asking for every move of a value-only solve: %v, %v", added, err)
	}
}

func TestAListIsReadOrRefusedAndLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 1, "solves": [{"id": "a", "spec": {"game": "goff"}, "value_only": true}, {"id": "b", "spec": {"game": "go"}}]}`: "",
		`{"version": 3, "solves": 5}`:  "has format 3",
		`{"version": 2, "solves": []}`: "damaged",
		`{"version": 1, "sol`:          "damaged",
		``:                             "damaged",
	} {
		k := newKeeper(t)
		if err := os.WriteFile(path(k.State), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		err := k.load()
		if after, _ := os.ReadFile(path(k.State)); err != nil && string(after) != text || (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v, and is now %s", text, err, after)
		}
		if err == nil && (len(k.list) != 2 || !k.list[0].pending() || !k.list[0].ValueOnly || k.list[1].pending()) {
			t.Errorf("%s is read as %+v", text, k.list)
		}
	}
}

func TestASolveThatWaitsItsTurnCountsItsNodesOnce(t *testing.T) {
	s := &solve{snapshot: wire.Snapshot{Solve: "a", TotalNodes: 9}, run: &run{err: context.Canceled}}
	s.snapshot.Activity = wire.Activity{Nodes: 5, Redeliveries: 1, Tasks: wire.TaskCounts{Done: 3}}
	s.finish(false)
	var sum wire.Activity
	addCounters(&sum, s.snapshot.Activity)
	if !s.pending() || s.snapshot.TotalNodes != 9 || sum.Nodes+sum.Redeliveries != 0 || sum.Tasks.Done != 0 {
		t.Errorf("it is left as %+v", s.snapshot)
	}
}

func TestACoordinatorStartsThoughItsOwnSolveDoesNotFit(t *testing.T) {
	k := newKeeper(t)
	for i := range MaxSolves {
		k.list = append(k.list, k.newSolve(entry{ID: fmt.Sprint(i)}))
	}
	var log strings.Builder
	k.Logger = slog.New(slog.NewTextHandler(&log, nil))
	k.Problem, _ = k.Games.Open(game.Spec{})
	if err := k.submitFirst(); err != nil || !strings.Contains(log.String(), "TiqTaqToe Level 2") {
		t.Errorf("got %v, and the log has %q", err, log.String())
	}
}

func TestAFinishedSolveOfEarlierRulesIsSolvedAgain(t *testing.T) {
	k := newKeeper(t)
	old := entry{ID: strings.Repeat("0", 24), Spec: game.Spec{Game: "goff"}, Finished: true}
	if err := k.save([]*solve{{entry: old}}); err != nil {
		t.Fatal(err)
	}
	k.list = nil
	if err := k.load(); err != nil || len(k.pending()) != 1 {
		t.Errorf("got %v, and the list is %+v", err, k.list)
	}
}
