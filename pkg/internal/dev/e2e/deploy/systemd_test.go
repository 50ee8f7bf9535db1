package deploy

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

const unitName = "tiqtaq-worker.service"

func TestSystemdAcceptsTheUnit(t *testing.T) {
	unit := strings.Replace(read(t, "systemd/"+unitName), "/usr/local/bin/tiqtaq", testkit.Binary(t), 1)
	// An unknown setting is only a warning, with exit code 0.
	if out, err := tool(t, "systemd-analyze", "verify", write(t, unitName, unit)).CombinedOutput(); err != nil || strings.Contains(string(out), unitName) {
		t.Errorf("systemd-analyze verify: %v\n%s", err, out)
	}
}

func TestTheUnitsCommandLineRuns(t *testing.T) {
	coordinator := tiqtaq(t, []string{"coordinator", "--stay", "--listen", anyPort, "--level", "3", "--board", "3x4"}, "TIQTAQ_TOKEN="+token)
	given := map[string]string{
		"BROKER":                coordinator.Broker(),
		"CREDENTIALS_DIRECTORY": filepath.Dir(write(t, "token", token+"\n")),
		"STATE_DIRECTORY":       t.TempDir(),
	}
	line := regexp.MustCompile(`(?m)^ExecStart=\S+ (.*)$`).FindStringSubmatch(read(t, "systemd/"+unitName))[1]
	args := strings.Fields(line)
	for i, arg := range args {
		args[i] = os.Expand(arg, func(name string) string { return given[name] })
	}
	joinAndLeave(t, coordinator.Broker(), coordinator, tiqtaq(t, args, "TIQTAQ_THREADS=1", "TIQTAQ_MEMORY=160MiB"))
}
