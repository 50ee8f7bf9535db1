package cli_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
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
	altered := false
	testkit.EditLedger(t, ledgerPath(t, state), func(line string) string {
		entry := decode[map[string]map[string]any](t, line)
		if fact := entry["fact"]; fact["key"] == problem.Root.Key() && fact["source"] != "split" {
			fact["result"], altered = game.Result{Value: value}, true
			again, _ := json.Marshal(entry) // It was JSON a moment ago.
			return string(again)
		}
		return line
	})
	if !altered {
		t.Fatal("the ledger was not altered")
	}
}

var hopeless = game.Value{Win: exact.Ratio(1, 1024), Loss: exact.Ratio(1023, 1024)}

// unconfirmed runs verify with no time to confirm anything.
func unconfirmed(t *testing.T, flags []string, more ...string) string {
	t.Helper()
	return fail(t, 3, with("verify", flags, append(more, "--budget", "1ns")...), "not finished").Stdout
}

func TestVerifyRecordsAndSaysWhatItCovered(t *testing.T) {
	state, flags := splitAt(t, "2")
	says := func(want string) {
		t.Helper()
		contains(t, succeed(t, "", "status", "--state", state), want)
		contains(t, succeed(t, "", with("report", flags, "--no-line")...), want)
	}
	says("not checked this solve yet")
	version := strings.Fields(succeed(t, "", "version"))[1]
	contains(t, succeed(t, "", "status", "--state", state), "made by version: "+version)
	contains(t, unconfirmed(t, flags), late+": only 0 of", "were not checked")
	contains(t, unconfirmed(t, flags, "--json"), `"ok": true`, `"complete": false`, `"aggregated": true`)
	says("not checked this solve yet")

	contains(t, succeed(t, "", with("verify", flags, "--all", "--memory", "64MiB")...), late+": confirmed in full")
	says("stored results, with the value and all")
	contains(t, succeed(t, "", "status", "--state", state, "--json"), `"complete": true`)
	contains(t, succeed(t, "", with("report", flags, "--no-line", "--json")...), `"complete": true`)

	// A finished check is made again, and what it confirmed stands meanwhile.
	contains(t, succeed(t, "", with("verify", flags, "--all", "--json")...), `"complete": true`, `"earlier": 0`)
	contains(t, unconfirmed(t, flags), "only 0 of")
	says("stored results, with the value and all")

	contains(t, unconfirmed(t, flags, "--afresh"), "only 0 of")
	says("not checked this solve yet")
	contains(t, succeed(t, "", with("verify", flags, "--budget", "10m")...), "confirmed in full")
	succeed(t, "", with("clean", flags)...)
	if left, _ := filepath.Glob(filepath.Join(state, "verified", "*")); len(left) > 0 {
		t.Errorf("clean left %v", left)
	}
}

func TestVerifyAllTakesEveryKindOfSolve(t *testing.T) {
	for _, flags := range []string{
		"--level 5 --board 2x2 --line 2", "--moves 1-2,3-4,5,6,7,8,9", "--moves start:xxx/oo./...:o",
		"--game goff --moves 1-2,2-3,3-4,1-4", "--game quantum-nim --heaps 1,2", "--game quantum-chess --fen 3/3/KQk --turns 3",
	} {
		_, named := solved(t, strings.Fields(flags)...)
		contains(t, succeed(t, "", with("verify", named, "--all")...), "confirmed in full")
	}
}

func TestAConfirmationFollowsTheLedger(t *testing.T) {
	state := t.TempDir()
	flags := []string{"--state", state, "--moves", late}
	says := func(want string) {
		t.Helper()
		contains(t, succeed(t, "", "status", "--state", state), want)
	}
	succeed(t, "", with("solve", flags, "--value-only", "--split-depth", "1")...)
	contains(t, succeed(t, "", with("verify", flags, "--all")...), "confirmed in full", "the value and the 1 opening")
	succeed(t, "", with("solve", flags, "--split-depth", "1")...)
	contains(t, succeed(t, "", with("verify", flags, "--all")...), "confirmed in full", "the value and all")

	record := filepath.Join(solves.ChecksDir(state, status(t, state).Solves[0].ID), solves.ChecksName)
	for text, want := range map[string]string{"{": "is damaged", `{"version": 3}`: "has format 3"} {
		if err := os.WriteFile(record, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		says(want)
		fail(t, 1, with("verify", flags), want)
	}
}

func TestVerifyGoesOnWithoutARecordThatItCannotWrite(t *testing.T) {
	state, flags := solved(t, "--moves", late)
	if err := os.WriteFile(filepath.Join(state, "verified"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	contains(t, succeed(t, "", with("verify", flags, "--all")...), "confirmed in full", "not recorded")
}

func TestVerifyAllOnACluster(t *testing.T) {
	_, flags := solved(t, "--moves", "1 5")
	fail(t, 2, with("verify", flags, "--listen", "127.0.0.1:0"), "only --all")
	states := []string{t.TempDir(), t.TempDir()}
	checkOnce := func() (logs string) {
		check := testkit.Start(t, testkit.Command(t, with("verify", flags, "--all", "--listen", "127.0.0.1:0")...))
		var workers []*testkit.Process
		for _, state := range states {
			args := []string{"--nats", check.Broker(), "--threads", "1", "--memory", "128MiB", "--state", state}
			workers = append(workers, testkit.Start(t, testkit.Command(t, with("worker", args)...)))
		}
		check.Exits(0)
		contains(t, check.Stdout.String(), "confirmed in full")
		contains(t, check.Stderr.String(), "takes roughly")
		for _, w := range workers {
			w.Signal(os.Interrupt)
			w.Wait()
			logs += w.Stderr.String()
		}
		return logs
	}
	checkOnce()
	contains(t, checkOnce(), "of an earlier check")
}

func TestVerifyAllResumesAfterAKill(t *testing.T) {
	testkit.Full(t)
	state, flags := solved(t, "--level", "2", "--threads", "1")
	first := testkit.Start(t, testkit.Command(t, with("verify", flags, "--all", "--threads", "1")...))
	testkit.Eventually(t, "a task is finished", func() bool {
		ledgers, _ := solves.List(solves.ChecksDir(state, status(t, state).Solves[0].ID))
		return len(ledgers) > 0 && ledgers[0].Tasks > 0 || !first.Running()
	})
	first.Kill()
	contains(t, succeed(t, "", with("verify", flags, "--all")...), "confirmed in full", "all 11 openings", "Earlier runs")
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
		stored, err := solves.Load(state, problem.ID())
		if err != nil {
			t.Fatal(err)
		}
		problem.Game = strained{problem.Game, 8, wrongAt}
		config := verify.Config{Budget: 10 * time.Minute, Threads: 2, Memory: 64 << 20, Meter: progress.New(nil, true)}
		answer, err := stored.Answer(problem, false)
		if err != nil {
			t.Fatal(err)
		}
		covered, err := verify.Check(t.Context(), verify.Solve{State: t.TempDir(), Problem: problem, Stored: stored, Answer: answer}, config)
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
