// Package deploy checks the files in deploy/ with the programs that read them,
// and runs their command lines against the built binary.
package deploy

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

const (
	anyPort = "127.0.0.1:0"
	// token is one that a careless config would read as a number.
	token = "12e45"
)

// tool prepares a run of an outside program in deploy/, with little environment.
func tool(t *testing.T, name string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(testkit.Program(t, name), args...)
	cmd.Dir, cmd.Env = filepath.Join(testkit.Root(t), "deploy"), []string{"HOME=" + t.TempDir()}
	return cmd
}

// output runs cmd, which must succeed.
func output(t *testing.T, cmd *exec.Cmd) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%q: %v\n%s%s", cmd.Args, err, out, &stderr)
	}
	return out
}

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in:\n%s", err, data)
	}
	return value
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(testkit.Root(t), "deploy", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, name, text string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// relocate swaps what a deployment has, such as an address, for what this
// machine has. moves are pairs of old and new, and each old must be there.
func relocate(t *testing.T, args []string, moves ...string) []string {
	t.Helper()
	args = slices.Clone(args)
	for pair := range slices.Chunk(moves, 2) {
		i := slices.IndexFunc(args, func(arg string) bool { return strings.HasSuffix(arg, pair[0]) })
		if i < 0 {
			t.Fatalf("%q has no %s", args, pair[0])
		}
		args[i] = strings.TrimSuffix(args[i], pair[0]) + pair[1]
	}
	return args
}

func tiqtaq(t *testing.T, args []string, env ...string) *testkit.Process {
	t.Helper()
	cmd := testkit.Command(t, args...)
	cmd.Env = append(cmd.Env, env...)
	return testkit.Start(t, cmd)
}

// probe asks base for the path of a health check's URL.
func probe(t *testing.T, base, check string) {
	t.Helper()
	parsed, err := url.Parse(check)
	if err != nil {
		t.Fatal(err)
	}
	testkit.Eventually(t, parsed.Path+" to pass", func() bool {
		status, _ := testkit.Answer(t, base+parsed.Path)
		return status == http.StatusOK
	})
}

// joinAndLeave sees a worker join a submitted solve, and it and the coordinator stop in good order on SIGTERM.
func joinAndLeave(t *testing.T, broker string, coordinator, worker *testkit.Process) {
	t.Helper()
	tiqtaq(t, []string{"submit", "--nats", broker, "--board", "3x4"}, "TIQTAQ_TOKEN="+token).Exits(0)
	coordinator.Logs("a worker joined")
	worker.Signal(syscall.SIGTERM)
	worker.Exits(130)
	coordinator.Logs("a worker left")
	coordinator.Signal(syscall.SIGTERM)
	coordinator.Exits(130)
}

func TestPromtoolAcceptsTheConfigAndTheAlertsFire(t *testing.T) {
	output(t, tool(t, "promtool", "check", "config", "prometheus/prometheus.yml"))
	output(t, tool(t, "promtool", "test", "rules", "prometheus/rules_test.yml"))
}
