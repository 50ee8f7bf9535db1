package cli_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// late is a position with little left to search. X's move 4 is a poor one there.
const late = "1 5 2-9 e2-7"

// splitAt solves the late position with tasks that many moves below it.
func splitAt(t *testing.T, depth string) (state string, flags []string) {
	t.Helper()
	state = t.TempDir()
	flags = []string{"--state", state, "--moves", late}
	succeed(t, "", with("solve", flags, "--split-depth", depth)...)
	return state, flags
}

func ledgerPath(t *testing.T, state string) string {
	t.Helper()
	return filepath.Join(state, "solves", status(t, state).Solves[0].ID, "ledger")
}

// forge gives a position another value in the ledger, under valid checksums.
func forge(t *testing.T, state, moves string, value game.Value) {
	t.Helper()
	problem, err := games.Builtin().Open(game.Spec{Moves: game.SplitMoves(moves)})
	if err != nil {
		t.Fatal(err)
	}
	path := ledgerPath(t, state)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var forged []byte
	for line := range strings.Lines(string(data)) {
		_, text, _ := strings.Cut(line, " ")
		entry := decode[map[string]map[string]any](t, text)
		if fact := entry["fact"]; fact["key"] == problem.Root.Key() && fact["source"] != "split" {
			fact["result"] = game.Result{Value: value}
			again, _ := json.Marshal(entry) // It was JSON a moment ago.
			line = fmt.Sprintf("%08x %s\n", crc32.Checksum(again, crc32.MakeTable(crc32.Castagnoli)), again)
		}
		forged = append(forged, line...)
	}
	if err := os.WriteFile(path, forged, 0o600); err != nil || string(forged) == string(data) {
		t.Fatalf("the ledger was not altered (%v)", err)
	}
}

var hopeless = game.Value{Win: exact.Ratio(1, 1024), Loss: exact.Ratio(1023, 1024)}

func TestVerifySaysWhatItCovered(t *testing.T) {
	_, flags := splitAt(t, "2")
	contains(t, succeed(t, "", with("verify", flags, "--all")...), "no mismatch", "(100%)")
	contains(t, succeed(t, "", with("verify", flags, "--budget", "1ns")...), "confirmed 0 of", "were not checked")
	contains(t, succeed(t, "", with("verify", flags, "--budget", "1ns", "--json")...), `"ok": true`, `"complete": false`, `"aggregated": true`)
}

func TestVerifyFindsAnAlteredStore(t *testing.T) {
	t.Run("a wrong checksum", func(t *testing.T) {
		state, flags := solved(t, "--moves", late)
		path := ledgerPath(t, state)
		data, err := os.ReadFile(path)
		if err == nil {
			err = os.WriteFile(path, []byte(strings.Replace(string(data), "19/32", "20/32", 1)), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
		contains(t, fail(t, 1, with("verify", flags, "--json"), "damaged", "checksum").Stdout, `"ok": false`)
		contains(t, succeed(t, "", "status", "--state", state), "damaged", "delete: tiqtaq clean")
		succeed(t, "", "clean", status(t, state).Solves[0].ID, "--state", state)
	})
	t.Run("a value that its tasks do not give", func(t *testing.T) {
		state, flags := splitAt(t, "2")
		forge(t, state, late+" 4", hopeless)
		fail(t, 1, with("verify", flags, "--budget", "1ns"), late+` 4"`)
	})
	t.Run("a task's result, which only a search can refute", func(t *testing.T) {
		state, flags := splitAt(t, "1")
		forge(t, state, late+" 4", hopeless)
		out := fail(t, 1, with("verify", flags, "--all", "--json"), `mismatch at --moves "`+late+` 4"`, "1/1024", "reference solver")
		contains(t, out.Stdout, `"ok": false`, `"position": "`+late+` 4"`)
	})
}

// strained is a game whose reference solver runs out of time near the root, and
// whose tuned search may be wrong far from it.
type strained struct {
	game.Game
	shortest int
	wrongAt  func(game.Position) bool
}

func (g strained) Reference(ctx context.Context, moves []string) (game.Value, error) {
	if len(moves) < g.shortest {
		return game.Value{}, context.DeadlineExceeded
	}
	return g.Game.Reference(ctx, moves)
}

func (g strained) NewSolver(config game.SolverConfig) (game.Solver, error) {
	solver, err := g.Game.NewSolver(config)
	return faultySolver{solver, g.wrongAt}, err
}

type faultySolver struct {
	game.Solver
	wrongAt func(game.Position) bool
}

func (s faultySolver) Solve(ctx context.Context, p game.Position, goal game.Goal) (game.Result, error) {
	if s.wrongAt != nil && s.wrongAt(p) {
		return game.Result{Value: hopeless}, nil
	}
	return s.Solver.Solve(ctx, p, goal)
}

func TestVerifyBeyondTheReachOfTheReference(t *testing.T) {
	state, _ := splitAt(t, "1")
	check := func(wrongAt func(game.Position) bool) (verify.Coverage, *verify.Mismatch) {
		problem, err := games.Builtin().Open(game.Spec{Moves: game.SplitMoves(late)})
		if err != nil {
			t.Fatal(err)
		}
		stored, err := coordinator.Load(state, problem.ID())
		if err != nil {
			t.Fatal(err)
		}
		problem.Game = strained{problem.Game, 8, wrongAt}
		config := verify.Config{Budget: 10 * time.Minute, Threads: 2, Memory: 64 << 20, Meter: progress.New(nil, true)}
		answer, err := stored.Solution(problem)
		if err != nil {
			t.Fatal(err)
		}
		covered, err := verify.Check(t.Context(), problem, stored, answer, config)
		mismatch, ok := errors.AsType[*verify.Mismatch](err)
		if err != nil && !ok {
			t.Fatal(err)
		}
		return covered, mismatch
	}

	if c, m := check(nil); m != nil || c.Complete() || c.ByReference != 0 || c.ByTuned != c.Results || c.Below == 0 {
		t.Errorf("a sound solve: %+v, %v", c, m)
	}
	if _, m := check(func(p game.Position) bool { return p.Kind() == game.Chance }); m == nil || !strings.Contains(m.Reason, "the tuned search gives") {
		t.Errorf("a search that is wrong below the ledger: %v", m)
	}
	forge(t, state, late+" 4", hopeless)
	if _, m := check(nil); m == nil || m.Position != late+" 4" {
		t.Errorf("a forged result: %v", m)
	}
}
