// Package owngame builds the example of a user's own game in a module of its
// own, as docs/quantumification.md says to, and solves it.
package owngame

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

const module = "github.com/tiqtaq/tiqtaq"

func buildExample(t *testing.T) string {
	t.Helper()
	root, dir := testkit.Root(t), t.TempDir()
	for _, name := range []string{"docs/chomp/main.go", "go.sum"} {
		data, err := os.ReadFile(filepath.Join(root, name))
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, filepath.Base(name)), data, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, args := range [][]string{
		{"mod", "init", "chomp"},
		{"mod", "edit", "-require", module + "@v0.0.0", "-replace", module + "=" + root},
		{"build", "-mod=mod"},
	} {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("go %q: %v\n%s", args, err, out)
		}
	}
	return filepath.Join(dir, "chomp")
}

type table struct {
	Value struct{ Score float64 }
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

func TestExampleIsSolvedAloneAndOnACluster(t *testing.T) {
	testkit.Full(t)
	binary, state := buildExample(t), t.TempDir()
	start := func(line, state string) *testkit.Process {
		cmd := exec.Command(binary, append(strings.Fields(line), "--state", state)...)
		cmd.Env = []string{"HOME=" + t.TempDir()}
		return testkit.Start(t, cmd)
	}

	alone := readTable(t, start("solve --json --game quantum-chomp", state))
	if len(alone.Moves) != 15 {
		t.Fatalf("six squares give %d openings, want 15", len(alone.Moves))
	}
	start("verify --all --game quantum-chomp", state).Exits(0)
	start("solve --game quantum-chomp --columns 9", state).Exits(2)

	coordinator := start("coordinator --json --game quantum-chomp --listen "+testkit.FreeAddress(t), t.TempDir())
	start("worker --threads 1 --nats "+coordinator.Broker(), t.TempDir())
	if together := readTable(t, coordinator); !reflect.DeepEqual(together, alone) {
		t.Errorf("the cluster gave %v, and solve %v", together, alone)
	}
}
