package monitoring

import (
	"encoding/json"
	"math"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// prometheus is a real one, with the project's config at a faster pace.
type prometheus struct {
	t   *testing.T
	url string
}

func startPrometheus(t *testing.T, coordinator *testkit.Process) prometheus {
	t.Helper()
	dir := t.TempDir()
	adapt := strings.NewReplacer("coordinator:8080", strings.TrimPrefix(coordinator.HTTP(), "http://"), ": 5s", ": 1s")
	for _, name := range []string{"prometheus.yml", "rules.yml"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(adapt.Replace(readProject(t, "deploy/prometheus/"+name))), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	server := testkit.Start(t, exec.Command(testkit.Program(t, "prometheus"),
		"--config.file", filepath.Join(dir, "prometheus.yml"), "--storage.tsdb.path", filepath.Join(dir, "data"), "--web.listen-address", anyPort))
	server.Logs("ready to receive web requests")
	return prometheus{t, "http://" + server.Logs(`address=(127\.0\.0\.1:[1-9]\d*)\n`)}
}

// query returns the greatest value of an instant query, or NaN if it has no data.
func (p prometheus) query(expression string) float64 {
	p.t.Helper()
	var reply struct {
		Data struct{ Result []struct{ Value [2]any } }
	}
	if err := json.Unmarshal([]byte(testkit.Get(p.t, p.url+"/api/v1/query?query="+url.QueryEscape(expression))), &reply); err != nil {
		p.t.Fatal(err)
	}
	greatest := math.NaN()
	for _, series := range reply.Data.Result {
		value, err := strconv.ParseFloat(series.Value[1].(string), 64)
		if err != nil {
			p.t.Fatal(err)
		}
		if math.IsNaN(greatest) || value > greatest {
			greatest = value
		}
	}
	return greatest
}

func (p prometheus) await(expression string) {
	p.t.Helper()
	testkit.Eventually(p.t, "data for "+expression, func() bool {
		time.Sleep(50 * time.Millisecond)
		return !math.IsNaN(p.query(expression))
	})
}

func grafanaQueries(t *testing.T) []string {
	t.Helper()
	var dashboard struct {
		Panels []struct {
			Title   string
			Targets []struct{ Expr string }
		}
	}
	if err := json.Unmarshal([]byte(readProject(t, "deploy/grafana/dashboards/tiqtaq.json")), &dashboard); err != nil || len(dashboard.Panels) == 0 {
		t.Fatalf("the Grafana dashboard has no panels: %v", err)
	}
	var queries []string
	for _, panel := range dashboard.Panels {
		if len(panel.Targets) == 0 {
			t.Errorf("the panel %q has no query", panel.Title)
		}
		for _, target := range panel.Targets {
			queries = append(queries, strings.ReplaceAll(target.Expr, "$__rate_interval", "20s"))
		}
	}
	return queries
}

func TestPrometheusScrapesACluster(t *testing.T) {
	promtool := testkit.Program(t, "promtool")
	broker := testkit.Start(t, exec.Command(testkit.Program(t, "nats-server"), "-js", "-a", "127.0.0.1", "-p", "-1", "-sd", t.TempDir())).Broker()
	// The split is deep so that some tasks finish.
	coordinator := start(t, []string{"coordinator", "--nats", broker, "--split-depth", "8", "--http", anyPort}, endless)
	server := startPrometheus(t, coordinator)
	workers := []*testkit.Process{startWorker(t, broker, "first", "--http", anyPort)}
	server.await(`up{worker="first"} == 1`)
	workers = append(workers, startWorker(t, broker, "late", "--http", anyPort))
	server.await(`rate(tiqtaq_nodes_total{worker="late"}[20s]) > 0`)

	for _, query := range grafanaQueries(t) {
		server.await(query)
	}
	for _, target := range append(workers, coordinator) {
		check := exec.Command(promtool, "check", "metrics")
		check.Stdin = strings.NewReader(scrape(t, target))
		if out, err := check.CombinedOutput(); err != nil {
			t.Errorf("promtool check metrics: %v\n%s", err, out)
		}
	}

	// A solve that is long enough to watch has no stats yet, so the same workers
	// now do a short one. Prometheus keeps their addresses meanwhile.
	coordinator.Signal(os.Interrupt)
	coordinator.Exits(130)
	server.await(`count(max_over_time(tiqtaq_worker_busy_threads[3s]) == 0) == 2`)
	const total = `sum(tiqtaq_nodes_total)`
	before := server.query(total)
	out := testkit.Run(t, "", "coordinator", "--nats", broker, "--level", "3", "--split-depth", "1", "--json")
	var answer struct{ Stats struct{ Nodes float64 } }
	if err := json.Unmarshal([]byte(out.Stdout), &answer); err != nil || answer.Stats.Nodes == 0 {
		t.Fatalf("the solve: %v: %+v", err, out)
	}
	server.await(`count(timestamp(tiqtaq_worker_threads) > ` + strconv.FormatInt(time.Now().Unix()+1, 10) + `) == 2`)
	if counted := server.query(total) - before; counted != answer.Stats.Nodes {
		t.Errorf("Prometheus counted %.0f nodes, and the solve %.0f", counted, answer.Stats.Nodes)
	}
}
