package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

type listing struct {
	Solves    []struct{ ID, Status, Command string }
	MemoBytes int64 `json:"memo_bytes"`
}

func status(t *testing.T, state string) listing {
	t.Helper()
	return decode[listing](t, succeed(t, "", "status", "--json", "--state", state))
}

// inShell runs a command that tiqtaq has printed, or that the docs give.
func inShell(t *testing.T, command string) string {
	t.Helper()
	shell := exec.Command("/bin/sh", "-c", command)
	shell.Dir, shell.Env = t.TempDir(), []string{"PATH=" + filepath.Dir(testkit.Binary(t)) + ":/usr/bin:/bin"}
	out, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
	return string(out)
}

func TestCommandsThatStoreNothingNeedNoHome(t *testing.T) {
	contains(t, inShell(t, "tiqtaq analyze --moves '"+late+"'"), "19/32")
	contains(t, inShell(t, "echo hint | tiqtaq play --moves '"+late+"'"), "e5-6")
}

func TestTheCommandThatStatusPrintsFindsTheSolve(t *testing.T) {
	state := filepath.Join(t.TempDir(), "it's $here")
	succeed(t, "", "solve", "--state", state, "--game", "quantum-nim", "--heaps", "1,2", "--moves", "a1|b1")
	solves := status(t, state).Solves
	if len(solves) != 1 || solves[0].Status != "finished" {
		t.Fatalf("got %+v", solves)
	}
	contains(t, inShell(t, solves[0].Command), "Answered from the store")
	contains(t, succeed(t, "", "status", solves[0].ID[:8], "--state", state), "1 solve")
	fail(t, 2, []string{"status", "0000", "--state", state}, "no solve")
	contains(t, succeed(t, "", "report", solves[0].ID[:6], "--state", state), "after a1|b1")
}

func TestCleanDeletesOnlyWhatIsNamed(t *testing.T) {
	state, flags := solved(t)
	succeed(t, "", with("solve", flags, "--level", "1")...)
	succeed(t, "", with("solve", flags, "--moves", "1 5")...)
	other := filepath.Join(state, "notes.txt")
	if err := os.WriteFile(other, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	fail(t, 2, with("clean", flags), "name what to delete")
	for _, step := range []struct {
		args []string
		left int
	}{{[]string{"--level", "3"}, 3}, {[]string{"--level", "1"}, 2}, {[]string{"--memo"}, 2}, {[]string{"--all"}, 0}} {
		succeed(t, "", with("clean", flags, step.args...)...)
		if got := status(t, state); len(got.Solves) != step.left || step.args[0] == "--memo" && got.MemoBytes != 0 {
			t.Fatalf("after clean %v: %+v", step.args, got)
		}
	}
	if _, err := os.Stat(other); err != nil {
		t.Errorf("clean deleted a file that is not its own: %v", err)
	}
}

func TestCleanAsksBeforeItDeletesLongWork(t *testing.T) {
	t.Parallel()
	state, flags := solved(t, "--moves", late)
	path, cost := ledgerPath(t, state), regexp.MustCompile(`"cpu_seconds":[^,]+`)
	testkit.EditLedger(t, path, func(line string) string { return cost.ReplaceAllString(line, `"cpu_seconds":601`) })
	all := []string{"clean", "--all", "--state", state}
	fail(t, 2, with("clean", flags), "of CPU time", "--yes")
	fail(t, 2, all, "--yes")

	ledger, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	place(t, path, ledger[1:])
	fail(t, 2, all, "--yes")
	place(t, path, ledger)
	succeed(t, "", append(all, "--yes")...)

	for code, answer := range []string{"y\n", "\n"} {
		place(t, path, ledger)
		cmd := testkit.Command(t, all...)
		tty := onTerminal(t, cmd)
		readUntil(t, tty, "[y/N]")
		if _, err := tty.WriteString(answer); err != nil {
			t.Fatal(err)
		}
		finish(t, cmd, tty, code)
		if left := len(status(t, state).Solves); left != code {
			t.Errorf("the answer %q left %d solves", answer, left)
		}
	}
}

func TestTheReportGivesTheStoredSolvesCostAndALineToItsEnd(t *testing.T) {
	_, flags := solved(t)
	contains(t, succeed(t, "", with("report", flags)...), "59.38%", "nodes in", "tiqtaq solve")

	doc := decode[report.Document](t, succeed(t, "", with("report", flags, "--format", "json")...))
	if end := document(t, "analyze", "--moves", strings.Join(doc.BestLine, " ")); end.Kind != "end" || doc.Stats.Nodes == 0 {
		t.Errorf("the line %q leads to a %s, and the solve cost %+v", doc.BestLine, end.Kind, doc.Stats)
	}
}

func TestEveryGameIsReportedAndVerified(t *testing.T) {
	for _, game := range [][]string{
		{"--level", "5", "--board", "2x2", "--line", "2"},
		{"--moves", publishedLine},
		{"--moves", publishedLine + " @xoo/xxo/x.."},
		{"--game", "goff", "--moves", "1-9 1-5 5-9 @9 2-3"},
		{"--game", "quantum-nim", "--heaps", "1,2"},
		{"--game", "quantum-tictactoe", "--board", "2x2", "--line", "2"},
		{"--game", "quantum-chess", "--fen", "3/3/KQk w", "--turns", "3"},
	} {
		_, flags := solved(t, game...)
		for _, format := range report.FormatNames() {
			if out := succeed(t, "", with("report", flags, "--format", format)...); strings.Contains(out, "%!") || strings.Contains(out, "Zgotmpl") {
				t.Errorf("%v as %s is garbled:\n%s", game, format, out)
			}
		}
		contains(t, succeed(t, "", with("verify", flags, "--all")...), "no mismatch", "confirmed in full")
	}
}

func TestTheDocumentedRestoreLosesNothing(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join(testkit.Root(t), "docs", "standing.md"))
	if err != nil {
		t.Fatal(err)
	}
	recipe := regexp.MustCompile(`(?m)^(.*tar -c.*?) +#.*\n(.*tar -x.*?) +#`).FindStringSubmatch(string(page))
	from, flags := splitAt(t, "1")
	id := status(t, from).Solves[0].ID[:8]
	move := func(from, to string) {
		pack := strings.NewReplacer("STATE", from, "ID", id).Replace(recipe[1])
		// GNU tar ends with 2 if it has kept a file.
		inShell(t, pack+" && { "+strings.ReplaceAll(recipe[2], "STATE", to)+" || true; }")
	}

	older, _ := solved(t, "--moves", late, "--value-only")
	move(older, from)
	if got := status(t, from).Solves[0].Status; got != "finished" {
		t.Errorf("under an older copy, the solve is %s", got)
	}

	succeed(t, "", with("verify", flags, "--all")...)
	confirmed := filepath.Join(t.TempDir(), "new")
	move(from, confirmed)
	contains(t, succeed(t, "", "status", "--state", confirmed), "confirmed all")

	forge(t, from, late+" 4", hopeless)
	fail(t, 1, with("verify", flags, "--afresh", "--budget", "1ns"))
	refuted := t.TempDir()
	move(from, refuted)
	fail(t, 1, []string{"solve", id, "--state", refuted}, "is refuted")
}
