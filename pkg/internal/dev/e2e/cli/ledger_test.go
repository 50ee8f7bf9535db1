package cli_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

func place(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// levelOne returns the ID and the ledger of a finished Level 1 solve.
func levelOne(t *testing.T) (id string, ledger []byte) {
	t.Helper()
	state, _ := solved(t, "--level", "1")
	id = status(t, state).Solves[0].ID
	ledger, err := os.ReadFile(filepath.Join(state, "solves", id, "ledger"))
	if err != nil {
		t.Fatal(err)
	}
	return id, ledger
}

func TestOnlyOurOwnFilesAreDeleted(t *testing.T) {
	state, flags := solved(t, "--level", "1")
	solve := status(t, state).Solves[0].ID
	memos, _ := filepath.Glob(filepath.Join(state, "memo/0/*/MANIFEST"))
	memo := "memo/0/" + filepath.Base(filepath.Dir(memos[0]))
	_, ledger := levelOne(t)
	foreign := []string{
		"memo/2024/taxes/return", "memo/2024/taxes/MANIFEST", "memo/drafts/a", "memo/0/photos/000001.sst", memo + "/notes", memo + ".damaged/notes",
		"solves/taxes/ledger", "solves/backup/ledger", "solves/" + solve + "/ledger.bak", "broker/" + solve + "/notes", "broker/" + solve + "/jetstream/notes",
	}
	for _, name := range foreign {
		place(t, filepath.Join(state, name), []byte("mine"))
	}
	place(t, filepath.Join(state, "solves/backup/ledger"), ledger)

	// A damaged memo is set aside, and the broker tidies up after itself.
	place(t, memos[0], []byte("not a manifest"))
	if err := os.Remove(filepath.Join(state, "solves", solve, "ledger")); err != nil {
		t.Fatal(err)
	}
	contains(t, testkit.Run(t, "", with("solve", flags)...).Stderr, "set aside")
	succeed(t, "", "clean", "--memo", "--state", state)
	contains(t, succeed(t, "", "clean", "--all", "--state", state), "Left solves/backup alone")

	var left []string
	_ = fs.WalkDir(os.DirFS(state), ".", func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && path != "memo/0/lock" {
			left = append(left, path)
		}
		return nil
	})
	slices.Sort(left)
	if slices.Sort(foreign); !slices.Equal(left, foreign) {
		t.Errorf("left are\n%q, want\n%q", left, foreign)
	}
}

func TestNoCommandUsesALedgerWhoseResultsDisagree(t *testing.T) {
	id, ledger := levelOne(t)
	want := succeed(t, "", "analyze", "--level", "1", "--json")
	opening := regexp.MustCompile(`(?m)^\S+ (\{"fact":\{"source":"\w+","moves":\["1-5"\],"key":"[^"]+"),"result":`).FindSubmatch(ledger)
	if opening == nil {
		t.Fatalf("no result for 1-5 in %s", ledger)
	}
	const wrong = `"value":{"win":"7/8","loss":"1/8"}`
	for name, result := range map[string]string{"exact": wrong, "floor": wrong + `,"floor":true,"for":1`} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			state, fact := t.TempDir(), fmt.Sprintf(`%s,"result":{%s}}}`, opening[1], result)
			flags := []string{"--level", "1", "--state", state}
			place(t, filepath.Join(state, "solves", id, "ledger"),
				fmt.Appendf(slices.Clip(ledger), "%08x %s\n", crc32.Checksum([]byte(fact), crc32.MakeTable(crc32.Castagnoli)), fact))
			const conflict = `two results disagree at the position "1-5"`
			for _, verb := range []string{"solve", "report", "verify"} {
				fail(t, 1, with(verb, flags), conflict)
			}
			contains(t, succeed(t, "", "status", "--state", state), "damaged", conflict)
			contains(t, testkit.Run(t, "hint\nquit\n", with("play", flags)...).Stderr, conflict)
			got := fail(t, 0, with("analyze", flags, "--json"), conflict).Stdout
			if stats := regexp.MustCompile(`(?s)"stats": ?\{.*?\}`); stats.ReplaceAllString(got, "") != stats.ReplaceAllString(want, "") {
				t.Errorf("analyze gave %s, want %s", got, want)
			}
			if _, err := solves.Load(state, id); name == "exact" && err == nil {
				t.Error("a reader with no game uses it")
			}
		})
	}
}

func TestRestoredLedgerOpensOrSaysHowToMendIt(t *testing.T) {
	id, ledger := levelOne(t)
	half := ledger[:bytes.LastIndexByte(ledger[:len(ledger)/2], '\n')+1]
	windows := func(text []byte) []byte {
		return slices.Concat([]byte("\ufeff"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")), []byte("\r\n"))
	}
	for _, c := range []struct {
		dir, status string
		data        []byte
	}{{id[:8], "finished", ledger}, {id, "finished", windows(ledger)}, {id[:8], "unfinished", windows(half)}} {
		state := t.TempDir()
		place(t, filepath.Join(state, "solves", c.dir, "ledger"), c.data)
		if got := status(t, state).Solves; len(got) != 1 || got[0].ID != id || got[0].Status != c.status {
			t.Fatalf("under %s: %+v", c.dir, got)
		}
		if stats := document(t, "solve", "--level", "1", "--state", state).Stats; stats.TasksResumed == 0 {
			t.Errorf("under %s, the solve began again: %+v", c.dir, stats)
		}
		succeed(t, "", "report", id[:8], "--state", state)
	}

	state := t.TempDir()
	place(t, filepath.Join(state, "solves/level 1/ledger"), ledger)
	place(t, filepath.Join(state, "solves", strings.Repeat("0", 24), "ledger/file"), nil)
	text := succeed(t, "", "status", "--state", state)
	if contains(t, text, "move it to "+filepath.Join(state, "solves", id, "ledger"), "is not a file"); strings.Contains(text, "damaged") || strings.Contains(text, "delete") {
		t.Errorf("status gave %s", text)
	}
}
