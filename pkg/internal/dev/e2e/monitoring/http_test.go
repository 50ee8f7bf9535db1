package monitoring

import (
	"encoding/json"
	"net"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/overview"
)

func TestABadAddressIsRefusedBeforeAnyWork(t *testing.T) {
	taken, err := net.Listen("tcp", anyPort)
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for _, command := range [][]string{{"solve"}, {"coordinator", "--listen", anyPort}, {"worker", "--nats", taken.Addr().String()}} {
		for address, want := range map[string]string{
			taken.Addr().String():   "already in use",
			"8080":                  "HOST:PORT",
			"127.0.0.1:99999":       "HOST:PORT",
			"http://127.0.0.1:8080": "HOST:PORT",
		} {
			state := t.TempDir()
			out := testkit.Run(t, "", slices.Concat(command, []string{"--http", address, "--state", state})...)
			if out.Code != 2 || out.Stdout != "" || !strings.Contains(out.Stderr, want) || !strings.Contains(out.Stderr, address) {
				t.Errorf("%s --http %s: %+v, want exit 2 and %q", command[0], address, out, want)
			}
			if made, _ := os.ReadDir(state); len(made) > 0 {
				t.Errorf("%s --http %s started work: %v", command[0], address, made)
			}
		}
	}
}

func TestNodesMoveDuringATask(t *testing.T) {
	solve := start(t, []string{"solve", "--split-depth", "1", "--threads", "1", "--memory", "256MiB", "--http", anyPort}, endless)
	if health := testkit.Get(t, solve.HTTP()+"/healthz"); health != "ok\n" {
		t.Errorf("/healthz says %q", health)
	}
	before := scrape(t, solve)
	testkit.Eventually(t, "nodes to rise while no task ends", func() bool {
		after := scrape(t, solve)
		defer func() { before = after }()
		nodes := sample(t, before, "tiqtaq_nodes_total")
		return nodes > 0 && sample(t, after, "tiqtaq_nodes_total") > nodes &&
			sample(t, after, "tiqtaq_worker_tasks_total") == sample(t, before, "tiqtaq_worker_tasks_total")
	})
	if list := testkit.Get(t, solve.HTTP()+"/discovery"); list != "[]\n" {
		t.Errorf("solve counts its own nodes, yet offers targets: %s", list)
	}

	// A solve has the metrics of both roles, so this is all of them.
	docs := readProject(t, "docs/monitoring.md")
	for _, name := range regexp.MustCompile(`# TYPE (tiqtaq_\w+)`).FindAllStringSubmatch(before, -1) {
		if !strings.Contains(docs, "| `"+name[1]+"`") {
			t.Errorf("docs/monitoring.md does not list %s", name[1])
		}
	}
	for _, name := range regexp.MustCompile(`(?m)- (?:alert|record): (\S+)$`).FindAllStringSubmatch(readProject(t, "deploy/prometheus/rules.yml"), -1) {
		if !strings.Contains(docs, "`"+name[1]+"`") {
			t.Errorf("docs/monitoring.md does not explain %s", name[1])
		}
	}
	solve.Signal(os.Interrupt)
	solve.Exits(130)
}

func TestTheCoordinatorCountsOnlyWorkersWithNoMetricsOfTheirOwn(t *testing.T) {
	coordinator := startCoordinator(t, endless...)
	listed := startWorker(t, coordinator.Broker(), "listed", "--http", anyPort)
	var page string
	testkit.Eventually(t, "the first worker's nodes", func() bool {
		page = scrape(t, coordinator)
		return sample(t, page, "tiqtaq_solve_nodes_total") > 0
	})
	if nodes := sample(t, page, "tiqtaq_nodes_total"); nodes != 0 {
		t.Errorf("the coordinator counts %v nodes that the worker counts too", nodes)
	}

	startWorker(t, coordinator.Broker(), "unlisted")
	testkit.Eventually(t, "the second worker's nodes", func() bool { return sample(t, scrape(t, coordinator), "tiqtaq_nodes_total") > 0 })
	want := `[{"targets":["` + strings.TrimPrefix(listed.HTTP(), "http://") + `"],"labels":{"worker":"listed"}}]` + "\n"
	if got := testkit.Get(t, coordinator.HTTP()+"/discovery"); got != want {
		t.Errorf("/discovery gives %s, want %s", got, want)
	}
	listed.Signal(os.Interrupt)
	testkit.Eventually(t, "a stopped worker to be unlisted", func() bool { return testkit.Get(t, coordinator.HTTP()+"/discovery") == "[]\n" })
}

func TestStatusShowsARunningSolve(t *testing.T) {
	coordinator := startCoordinator(t, endless...)
	shows := func(patterns ...string) {
		t.Helper()
		testkit.Eventually(t, "status to show "+strings.Join(patterns, " and "), func() bool {
			out := testkit.Run(t, "", "status", "--nats", coordinator.Broker())
			if out.Code != 0 {
				t.Fatalf("status: %+v", out)
			}
			return !slices.ContainsFunc(patterns, func(p string) bool { return !regexp.MustCompile(p).MatchString(out.Stdout) })
		})
	}
	shows(`3×4.*: waiting`, `No worker is alive`)
	startWorker(t, coordinator.Broker(), "north")
	shows(`: solving`, `Speed +[1-9]`, `north +busy`, `(?m)^1-2 .*searched`)

	var listing struct{ Solves []overview.Solve }
	out := testkit.Run(t, "", "status", "--nats", coordinator.Broker(), "--json")
	if err := json.Unmarshal([]byte(out.Stdout), &listing); err != nil || len(listing.Solves) != 1 || listing.Solves[0].Nodes == 0 || listing.Solves[0].Workers[0].Name != "north" {
		t.Errorf("status --json: %v: %+v", err, out)
	}
	if out := testkit.Run(t, "", "status", "--nats", coordinator.Broker(), "--state", "."); out.Code != 2 {
		t.Errorf("status with both --nats and --state: %+v", out)
	}
	coordinator.Kill()
	if out := testkit.Run(t, "", "status", "--nats", coordinator.Broker()); out.Code != 1 || !strings.Contains(out.Stderr, "no broker answers") {
		t.Errorf("status with no broker: %+v", out)
	}
}
