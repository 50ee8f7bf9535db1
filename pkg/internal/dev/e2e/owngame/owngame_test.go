// Package owngame builds the docs' examples in modules of their own, as the docs
// say to: a user's own game, and a program that uses the library.
package owngame

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

const module = "github.com/tiqtaq/tiqtaq"

// build makes a program of one source file in a module of its own.
func build(t *testing.T, source []byte) string {
	t.Helper()
	root, dir := testkit.Root(t), t.TempDir()
	for name, data := range map[string][]byte{"main.go": source, "go.sum": read(t, "go.sum")} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, args := range [][]string{
		{"mod", "init", "own"},
		{"mod", "edit", "-require", module + "@v0.0.0", "-replace", module + "=" + root},
		{"build", "-mod=mod"},
	} {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("go %q: %v\n%s", args, err, out)
		}
	}
	return filepath.Join(dir, "own")
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(testkit.Root(t), name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTheLibraryPagePrintsWhatItSays(t *testing.T) {
	testkit.Full(t)
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```.*?```text\n(.*?)```").FindSubmatch(read(t, "docs/library.md"))
	out, err := exec.CommandContext(t.Context(), build(t, blocks[1])).CombinedOutput()
	if err != nil || string(out) != string(blocks[2]) {
		t.Errorf("it printed (%v):\n%s", err, out)
	}
}

type table struct {
	Value map[string]any
	Moves []map[string]any
}

func readTable(t *testing.T, p *testkit.Process) (got table) {
	t.Helper()
	p.Exits(0)
	if err := json.Unmarshal([]byte(p.Stdout.String()), &got); err != nil {
		t.Fatal(err)
	}
	return got
}

func TestChompIsSolvedAloneAndOnAClusterAndIsNeverStale(t *testing.T) {
	testkit.Full(t)
	const game, winner = " --game quantum-chomp", "b.lastEater.Other()"
	start := buildEditable(t, "docs/chomp/main.go", winner, "map[bool]game.Player{false: "+winner+", true: b.lastEater}[edited]")
	state := t.TempDir()

	alone := readTable(t, start("solve --json"+game, state))
	if len(alone.Moves) != 15 {
		t.Fatalf("six squares give %d openings, want 15", len(alone.Moves))
	}
	prints(t, start("verify --all"+game, state), 0, "shares only the base game's rules")
	start("solve --columns 9"+game, state).Exits(2)
	neverStale(t, start, game, state, alone)
}
