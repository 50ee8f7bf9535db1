package monitoring

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// startScript runs scripts/cluster in a process group of its own, as a shell does.
func startScript(t *testing.T, temporary string, args ...string) *testkit.Process {
	t.Helper()
	testkit.Program(t, "prometheus")
	cmd := exec.Command(filepath.Join(testkit.Root(t), "scripts", "cluster"), args...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "TMPDIR=" + temporary, "TIQTAQ_BINARY=" + testkit.Binary(t), "TIQTAQ_MEMORY=160MiB"}
	cmd.Env = append(cmd.Env, "HOME="+t.TempDir())
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	script := testkit.Start(t, cmd)
	t.Cleanup(func() {
		if t.Failed() {
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		}
	})
	return script
}

func leftNothing(t *testing.T, script *testkit.Process, temporary string) {
	t.Helper()
	if err := syscall.Kill(-script.Cmd.Process.Pid, 0); err == nil {
		t.Error("the script left a process running")
	}
	if files, _ := os.ReadDir(temporary); len(files) > 0 {
		t.Errorf("the script left %v", files)
	}
}

func TestTheClusterScriptTakesMoreSolvesAndCleansUp(t *testing.T) {
	temporary := t.TempDir()
	script := startScript(t, temporary, "2")
	if page := testkit.Get(t, script.Logs(`Dashboard +(\S+)\n`)); !strings.Contains(page, "Chart by uPlot") {
		t.Errorf("the dashboard's URL gives:\n%s", page)
	}
	testkit.Get(t, script.Logs(`Prometheus +(http\S+)\n`)+"-/healthy")
	metrics := script.Logs(`Metrics +(\S+)\n`)
	testkit.Eventually(t, "both workers", func() bool { return sample(t, testkit.Get(t, metrics), "tiqtaq_workers_alive") == 2 })
	if out := testkit.Run(t, "", "submit", "--nats", script.Logs(`Broker +(\S+)\n`), "--wait"); !strings.Contains(out.Stdout, "59.38%") {
		t.Errorf("a second solve gives %+v", out)
	}
	script.Signal(syscall.SIGTERM)
	script.Exits(130)
	leftNothing(t, script, temporary)
}

func TestTheClusterScriptEndsWithItsSolve(t *testing.T) {
	temporary := t.TempDir()
	script := startScript(t, temporary, "2", "--level", "2")
	script.Exits(0)
	if table := script.Stdout.String(); !strings.Contains(table, "59.38%") {
		t.Errorf("the script printed:\n%s", table)
	}
	leftNothing(t, script, temporary)
	if out := testkit.Run(t, "", "status", "--state", script.Logs(`State +(\S+)\n`)); !strings.Contains(out.Stdout, "finished") {
		t.Errorf("the solve is not kept: %+v", out)
	}

	script = startScript(t, temporary, "2", "--level", "9")
	script.Exits(2)
	script.Logs("--level")
	leftNothing(t, script, temporary)
}
