package release

import (
	"fmt"
	"mime"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

func TestExplorerKeepsItsAPI(t *testing.T) {
	t.Parallel()
	state := stateWith(t, "4504b1d/tiqtaqtoe.finished")
	server := start(t, "serve --http 127.0.0.1:0 --state", state)
	var url string
	testkit.Eventually(t, "the explorer's address", func() bool {
		url = regexp.MustCompile(`http://[0-9.:]+`).FindString(server.Stdout.String() + server.Stderr.String())
		return url != "" || !server.Running()
	})
	keepsLines(t, "routes-serve.txt", routes(t, url, "/", "/healthz", "/api/v1/games", "/api/v1/position?moves=1,2,3,4,5,6",
		"/api/v1/position?level=9", "/api/v1/openapi.yaml", "/api/v1/unknown"))
	for name, path := range map[string]string{
		"games":             "games",
		"tiqtaqtoe":         "position?moves=1-5,2-9,3,4-7,6",
		"chance":            "position?moves=1-2,3-4,5,6,7,8,9",
		"goff":              "position?game=goff&moves=1-2,4-5,1-5,3-9,7-9,6-8,1-4",
		"online":            "position?game=online&moves=1-5,2-9,3,4,6",
		"reply":             "reply?moves=1-5,2-9,3,4-7,6&seed=1",
		"review":            "review?moves=1-5,2-9,3,4-7,6",
		"worlds":            "worlds?game=quantum-nim&heaps=1,2",
		"quantum-nim":       "position?game=quantum-nim&heaps=1,2",
		"quantum-tictactoe": "position?game=quantum-tictactoe&board=2x2&line=2&search=false",
		"horizon":           "position?game=quantum-tictactoe&board=2x2&line=2&turns=3",
		"quantum-chess":     "position?game=quantum-chess&fen=k2/3/3/K2+w",
	} {
		keepsJSON(t, "api-"+name, strings.ReplaceAll(testkit.Get(t, url+"/api/v1/"+path), state, "STATE"), "rules_version")
	}
}

func TestCoordinatorKeepsItsViewOfAResumedSolve(t *testing.T) {
	t.Parallel()
	coordinator := start(t, "coordinator --game quantum-nim --listen "+testkit.FreeAddress(t)+" --state", stateWith(t, "4504b1d/quantum-nim.half-done"))
	// With no worker the solve stands still.
	varying := []string{"progress", "waiting", "queued", "boards", "broker"}
	coordinator.Logs("waiting for")
	keepsJSON(t, "status-nats", output(t, "status --json --nats", coordinator.Broker()), varying...)
}

// endless is a solve that runs for longer than any test.
const endless = " --board 4x4 --split-depth 1 --http 127.0.0.1:0"

var monitorRoutes = []string{"/", "/healthz", "/metrics", "/discovery"}

func TestClusterKeepsItsRoutesAndMetrics(t *testing.T) {
	t.Parallel()
	coordinator := start(t, "coordinator --listen "+testkit.FreeAddress(t)+endless)
	worker := start(t, "worker --name w --threads 1 --memory 512MiB --http 127.0.0.1:0 --nats", coordinator.Broker())
	testkit.Eventually(t, "a busy worker", func() bool {
		return strings.Contains(output(t, "status --json --nats", coordinator.Broker()), `"busy"`)
	})
	keepsJSON(t, "discovery", testkit.Get(t, coordinator.HTTP()+"/discovery"), "targets")
	keepsLines(t, "routes-coordinator.txt", routes(t, coordinator.HTTP(), monitorRoutes...))
	keepsLines(t, "routes-worker.txt", routes(t, worker.HTTP(), "/", "/healthz", "/metrics"))
	keepsLines(t, "metrics-coordinator.txt", metrics(t, coordinator.HTTP()))
	keepsLines(t, "metrics-worker.txt", metrics(t, worker.HTTP()))
}

func TestSolveKeepsItsRoutesAndMetrics(t *testing.T) {
	t.Parallel()
	url := start(t, "solve --threads 1 --memory 512MiB"+endless).HTTP()
	keepsLines(t, "routes-solve.txt", routes(t, url, monitorRoutes...))
	keepsLines(t, "metrics-solve.txt", metrics(t, url))
}

func get(t *testing.T, url string) *http.Response {
	t.Helper()
	response, err := (&http.Client{Timeout: testkit.Patience}).Get(url)
	must(t, err)
	return response
}

// routes gives the status and the media type at each path.
func routes(t *testing.T, url string, paths ...string) (facts []string) {
	for _, path := range paths {
		response := get(t, url+path)
		must(t, response.Body.Close())
		mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
		facts = append(facts, fmt.Sprintf("GET %s %d %s", path, response.StatusCode, mediaType))
	}
	return facts
}

var (
	metricType   = regexp.MustCompile(`(?m)^# TYPE (tiqtaq_\w+ \w+)$`)
	metricSample = regexp.MustCompile(`(?m)^(tiqtaq_\w+)(?:\{(.*)\})? `)
	versionValue = regexp.MustCompile(`(version)=.*`)
)

// metrics gives the type of each metric, the name of each sample, and each of its labels.
func metrics(t *testing.T, url string) (facts []string) {
	page := testkit.Get(t, url+"/metrics")
	for _, match := range metricType.FindAllStringSubmatch(page, -1) {
		facts = append(facts, match[1])
	}
	for _, match := range metricSample.FindAllStringSubmatch(page, -1) {
		facts = append(facts, match[1])
		for label := range strings.SplitSeq(match[2], ",") {
			facts = append(facts, strings.TrimSpace(match[1]+" "+versionValue.ReplaceAllString(label, "$1")))
		}
	}
	return facts
}
