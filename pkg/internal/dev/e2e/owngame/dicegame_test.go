package owngame

import (
	"bytes"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// program runs a binary with the words of a line and a state directory.
type program func(line, state string, env ...string) *testkit.Process

// buildEditable builds an example in which from is replaced with to. That may ask whether the variable EDIT is set.
func buildEditable(t *testing.T, example, from, to string) program {
	source := read(t, example)
	if !bytes.Contains(source, []byte(from)) {
		t.Fatalf("%s has no %s", example, from)
	}
	source = bytes.Replace(source, []byte(from), []byte(to), 1)
	source = bytes.Replace(source, []byte("import ("), []byte(`import ("os"`), 1)
	binary := build(t, append(source, `var edited = os.Getenv("EDIT") != ""`...))
	return func(line, state string, env ...string) *testkit.Process {
		cmd := exec.Command(binary, append(strings.Fields(line), "--state", state)...)
		cmd.Env = append(env, "HOME="+t.TempDir())
		cmd.Stdin = strings.NewReader("4-5\nhint\nquit\n")
		return testkit.Start(t, cmd)
	}
}

func prints(t *testing.T, p *testkit.Process, code int, want string) {
	t.Helper()
	p.Exits(code)
	if got := strings.Join(strings.Fields(p.Stdout.String()+p.Stderr.String()), " "); !strings.Contains(got, want) {
		t.Errorf("%q has no %q in %s", p.Cmd.Args[1:], want, got)
	}
}

// neverStale edits the rules of a game that is solved and confirmed in state, and undoes the edit.
func neverStale(t *testing.T, start program, game, state string, before table) {
	t.Helper()
	const edit = "EDIT=1"
	prints(t, start("status", state, edit), 0, "outdated")
	prints(t, start("verify"+game, state, edit), 2, "Solve it first")
	after := readTable(t, start("solve --json"+game, state, edit))
	fresh := readTable(t, start("solve --json"+game, t.TempDir(), edit))
	if !reflect.DeepEqual(after, fresh) || reflect.DeepEqual(after, before) {
		t.Errorf("after the edit it gave %v, and from an empty state %v", after, fresh)
	}
	prints(t, start("report"+game, state), 0, "has confirmed all")

	coordinator := start("coordinator --json --listen "+testkit.FreeAddress(t)+game, t.TempDir())
	worker := "worker --threads 1 --nats " + coordinator.Broker()
	start(worker, t.TempDir(), edit).Logs("has other rules")
	start(worker, t.TempDir())
	start(worker, t.TempDir())
	if together := readTable(t, coordinator); !reflect.DeepEqual(together, before) {
		t.Errorf("the cluster gave %v, and solve %v", together, before)
	}
}

func TestDiceGameRunsEveryCommandAndIsNeverStale(t *testing.T) {
	testkit.Full(t)
	const example, game = "docs/dicegame/main.go", " --game dicegame"
	if lines := bytes.Count(read(t, example), []byte("\n")); lines > 150 {
		t.Errorf("the example has grown to %d lines", lines)
	}
	start, state := buildEditable(t, example, "x != r.misere", "x != (r.misere != edited)"), t.TempDir()

	alone := readTable(t, start("solve --json"+game, state))
	if len(alone.Moves) != 12 {
		t.Fatalf("got %d openings, want one for each of 12 pairs of squares", len(alone.Moves))
	}
	prints(t, start("verify --all"+game, state), 0, "shares only the game's own rules and keys")
	prints(t, start("compare --games 10 --vary misere=off,on --moves 4-5,2-5,@4"+game, t.TempDir()), 0, "misere off 5/16 9/16 1/8")
	prints(t, start("report"+game, state), 0, "X wins 45.31%")
	prints(t, start("play --seed 1"+game, state), 0, "Best:")
	address := testkit.FreeAddress(t)
	server := start("serve --http "+address, state)
	testkit.Eventually(t, "the explorer", func() bool { return strings.Contains(server.Stdout.String(), address) })
	if body := testkit.Get(t, "http://"+address+"/api/v1/position?game=dicegame&moves=4-5"); !strings.Contains(body, "19/64") {
		t.Errorf("the explorer gave %s", body)
	}
	server.Kill()
	neverStale(t, start, game, state, alone)
}
