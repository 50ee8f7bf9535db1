package release

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// chompState returns a state directory in which the pinned commit has solved and confirmed its example of an own game.
func chompState(t *testing.T) string {
	state, pinned := t.TempDir(), fixture(pinnedCommit, "chomp")
	if *remake {
		runProgram(t, "chomp", "solve", "--game", "chomp", "--state", state)
		runProgram(t, "chomp", "verify", "--all", "--game", "chomp", "--state", state)
		for _, path := range []string{only(t, state, "solves", "*", "ledger"), only(t, state, "verified", "*", "record.json")} {
			write(t, filepath.Join(pinned, strings.TrimPrefix(path, state)), read(t, path))
		}
		t.SkipNow()
	}
	must(t, os.CopyFS(state, os.DirFS(pinned)))
	return state
}

func TestSolveOfAnOwnGameIsKeptUnlessItsRulesHaveChanged(t *testing.T) {
	t.Parallel()
	state := chompState(t)
	testkit.Full(t)
	source, edited := fixture("programs", "chomp", "main.go"), filepath.Join(t.TempDir(), "main.go")
	write(t, edited, strings.Replace(read(t, source), "b.lastEater.Other()", "b.lastEater", 1))
	source, err := filepath.Abs(source)
	must(t, err)

	// The edit comes first, when nothing but the stored results can show it.
	for i, program := range []string{edited, source, source, edited} {
		var status struct {
			Solves []struct {
				ID, Status string
				Confirmed  struct{ Complete bool }
			}
		}
		must(t, json.Unmarshal([]byte(runIn(t, sourceDir(t), "go", "run", program, "status", "--json", "--state", state)), &status))
		want := map[string]string{source: "finished", edited: "outdated"}[program]
		if s := status.Solves; len(s) != 1 || s[0].Status != want || s[0].Confirmed.Complete != (program == source) {
			t.Fatalf("run %d: got %+v, want one solve that is %s", i, s, want)
		}
		// If this changes, so does the ID of every stored solve of an own game.
		if id := status.Solves[0].ID; i > 0 && id != "68e5511f89e37e4f2a1b0130" {
			t.Errorf("its ID is now %s", id)
		}
	}
	answer := runProgram(t, "chomp", "solve", "--json", "--game", "chomp", "--state", state)
	if statsOf(t, answer).Nodes != 0 {
		t.Errorf("it was solved again: %s", answer)
	}
}
