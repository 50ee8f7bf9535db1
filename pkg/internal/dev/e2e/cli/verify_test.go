package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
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
	contains(t, succeed(t, "", with("report", flags, "--no-line")...), "made by tiqtaq, version "+version)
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
	check := testkit.Start(t, testkit.Command(t, with("verify", flags, "--all", "--listen", "127.0.0.1:0")...))
	for range 2 {
		args := []string{"--nats", check.Broker(), "--threads", "1", "--memory", "256MiB", "--state", t.TempDir()}
		testkit.Start(t, testkit.Command(t, with("worker", args)...))
	}
	check.Exits(0)
	contains(t, check.Stdout.String(), "confirmed in full")
}

func TestVerifyAllResumesAfterAKill(t *testing.T) {
	testkit.Full(t)
	state, flags := solved(t, "--level", "3", "--threads", "1")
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
