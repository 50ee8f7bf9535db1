package cli_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// tabled is a solve with a table of rounds. It is too small to store one itself, so the test does that.
type tabled struct {
	state   string
	flags   []string
	problem game.Problem
	layers  []game.Layer
	table   []game.Solved
}

func newTabled(t *testing.T) (s tabled) {
	t.Helper()
	s.state, s.flags = solved(t, "--level", "3", "--board", "1x5", "--objective", "score")
	options := map[string]string{"level": "3", "board": "1x5", "objective": "score"}
	var err error
	if s.problem, err = games.Builtin().Open(game.Spec{Options: options}); err != nil {
		t.Fatal(err)
	}
	if s.layers, err = s.problem.Game.(game.Layered).Layers(t.Context(), s.problem.Root); err != nil {
		t.Fatal(err)
	}
	solver, err := s.problem.Game.NewSolver(game.SolverConfig{Memory: 64 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer solver.Close()
	for _, layer := range s.layers {
		found, _, err := game.SolveStarts(t.Context(), solver.(game.LayerSolver), layer.Starts)
		if err != nil {
			t.Fatal(err)
		}
		s.table = append(s.table, found...)
	}
	return s
}

func (s tabled) store(t *testing.T, table []game.Solved) {
	t.Helper()
	if err := solves.BeginTable(s.state, s.problem, table); err != nil {
		t.Fatal(err)
	}
}

func TestASolveIsNotConfirmedUntilItsTableIs(t *testing.T) {
	s := newTabled(t)
	says := func(want string) {
		t.Helper()
		contains(t, succeed(t, "", "status", "--state", s.state), want)
	}
	succeed(t, "", with("verify", s.flags, "--all")...)
	says("Confirmed in full")
	s.store(t, s.table)
	says("Confirmed only in part")
	unconfirmed(t, s.flags)
	contains(t, succeed(t, "", with("verify", s.flags, "--all", "--json")...), `"twins_by_reference": true`)
	says("Confirmed in full")
	contains(t, succeed(t, "", with("verify", s.flags, "--budget", "10m")...), "confirmed in full", "table of rounds")
}

func TestVerifyFindsAWrongEntryInEachLayer(t *testing.T) {
	s := newTabled(t)
	if len(s.layers) < 3 {
		t.Fatalf("only %d layers", len(s.layers))
	}
	for _, layer := range s.layers {
		wrong := slices.Clone(s.table)
		i := slices.IndexFunc(wrong, func(round game.Solved) bool { return round.Start == layer.Starts[0] })
		wrong[i].Value = hopeless
		s.store(t, wrong)
		// The second run must not overlook the table, which the first has set aside.
		for range 2 {
			fail(t, 1, with("verify", s.flags, "--all"), `mismatch at --moves "`+wrong[i].Start+`"`, "1/1024")
		}
		contains(t, succeed(t, "", "status", "--state", s.state), "refuted:")
		if left := solves.Table(s.state, s.problem); len(left) > 0 {
			t.Errorf("%d rounds of a refuted solve are still in use", len(left))
		}
		s.store(t, s.table)
		succeed(t, "", with("verify", s.flags, "--all")...)
	}
}

// confused is a game whose tuned search takes one start for the twin of another.
type confused struct {
	game.Game
	game.Layered
	twins map[string]string
}

func (g confused) NewSolver(config game.SolverConfig) (game.Solver, error) {
	solver, err := g.Game.NewSolver(config)
	if err != nil {
		return nil, err
	}
	return confusedSolver{solver.(game.LayerSolver), g.twins}, nil
}

type confusedSolver struct {
	game.LayerSolver
	twins map[string]string
}

func (s confusedSolver) SolveStart(ctx context.Context, start string) (game.Result, error) {
	if twin, ok := s.twins[start]; ok {
		start = twin
	}
	return s.LayerSolver.SolveStart(ctx, start)
}

func TestVerifyFindsAWrongTwin(t *testing.T) {
	const won, drawn = "start:oxx.o:x", "start:oxx.o:o"
	s := newTabled(t)
	s.store(t, slices.DeleteFunc(s.table, func(round game.Solved) bool { return round.Start == drawn }))
	stored, err := solves.Open(s.state, s.problem)
	if err != nil {
		t.Fatal(err)
	}
	answer, err := stored.Answer(s.problem, false)
	if err != nil {
		t.Fatal(err)
	}
	s.problem.Game = confused{s.problem.Game, s.problem.Game.(game.Layered), map[string]string{drawn: won}}
	solve := verify.Solve{State: s.state, Problem: s.problem, Stored: stored, Answer: answer}
	config := verify.Config{Budget: 10 * time.Minute, Threads: 2, Memory: 64 << 20, Meter: progress.New(nil, true)}
	covered, err := verify.Check(t.Context(), solve, config)
	mismatch, found := errors.AsType[*verify.Mismatch](err)
	if !found || mismatch.Position != drawn || covered.ByReference != covered.Results || covered.Complete() {
		t.Fatalf("got %+v, %v", covered, err)
	}
	contains(t, succeed(t, "", "status", "--state", s.state), "refuted:", "twin")
}

func TestVerifyFindsAWrongFloor(t *testing.T) {
	state, flags := splitAt(t, "2")
	wins := [2]game.Value{{Win: exact.Int(1)}, {Loss: exact.Int(1)}}
	stored, err := solves.Load(state, status(t, state).Solves[0].ID)
	if err != nil {
		t.Fatal(err)
	}
	testkit.EditLedger(t, ledgerPath(t, state), func(line string) string {
		entry := decode[map[string]map[string]any](t, line)
		text, _ := json.Marshal(entry["fact"]["result"]) // It was JSON a moment ago.
		result := decode[game.Result](t, string(text))
		key, _ := entry["fact"]["key"].(string)
		// The ledger itself would contradict the floor of a position that also has its value.
		if _, valued := stored.Value(key); valued || !result.Floor {
			return line
		}
		result.Value = wins[result.For]
		entry["fact"]["result"] = result
		text, _ = json.Marshal(entry)
		return string(text)
	})
	fail(t, 1, with("verify", flags, "--all"), "gets at least", "but the reference solver gives")
}
