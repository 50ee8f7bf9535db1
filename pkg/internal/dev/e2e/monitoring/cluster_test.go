// Package monitoring tests --http and status --nats on real processes.
package monitoring

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

const anyPort = "127.0.0.1:0"

// endless takes far longer than any test.
var endless = []string{"--level", "3", "--board", "3x4"}

func start(t *testing.T, args ...[]string) *testkit.Process {
	t.Helper()
	return testkit.Start(t, testkit.Command(t, slices.Concat(args...)...))
}

func startCoordinator(t *testing.T, args ...string) *testkit.Process {
	t.Helper()
	return start(t, []string{"coordinator", "--listen", anyPort, "--http", anyPort}, args)
}

func startWorker(t *testing.T, broker, name string, args ...string) *testkit.Process {
	t.Helper()
	return start(t, []string{"worker", "--nats", broker, "--name", name, "--threads", "1", "--memory", "160MiB"}, args)
}

// sample returns the value of one series on a page of metrics.
func sample(t *testing.T, page, series string) float64 {
	t.Helper()
	match := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + ` (\S+)$`).FindStringSubmatch(page)
	if match == nil {
		t.Fatalf("no %s in:\n%s", series, page)
	}
	value, err := strconv.ParseFloat(match[1], 64)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func scrape(t *testing.T, p *testkit.Process) string {
	t.Helper()
	return testkit.Get(t, p.HTTP()+"/metrics")
}

// readProject reads a file of the repository.
func readProject(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(testkit.Root(t), path))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
