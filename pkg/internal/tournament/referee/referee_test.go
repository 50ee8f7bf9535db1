package referee

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/protocol"
)

var small = rules.Settings{Quantumness: 1, Decoherence: 1}

func configFor(t *testing.T, games int, handler http.HandlerFunc) Config {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	address, err := ParseURL(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	return Config{URL: address, Rules: rules.New(small), Games: games, Starts: []bool{true, false}, MoveTime: time.Minute, Memory: 8 << 20}
}

func run(t *testing.T, config Config) *Report {
	t.Helper()
	report, err := Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	report.SlowestSeconds = 0
	return report
}

func TestMistakesHaveTheirTrueCost(t *testing.T) {
	starters := map[string]bool{}
	config := configFor(t, 12, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		request, _ := protocol.ReadRequest(body)
		if _, blank := request.QuantumState["000000000"]; blank {
			starters[request.Player] = true
		}
		_ = json.NewEncoder(w).Encode(protocol.Answer{Move: request.LegalMoves[0]})
	})
	report := run(t, config)
	if report.Forfeits != 0 || report.Mistakes < 6 || report.First.Games != 6 || report.Wins+report.Draws+report.Losses != 12 || len(starters) != 2 {
		t.Fatalf("got %+v, with the starters %v", report, starters)
	}
	if again := run(t, config); !reflect.DeepEqual(report, again) {
		t.Errorf("the same seed gave %+v and %+v", report, again)
	}
	plain := reference.NewSolver(reference.Rules(small), 64<<20)
	points := func(m Mistake, move string) exact.Number {
		v, err := crosscheck.Value(t.Context(), plain, strings.Fields(m.Position+" "+move))
		if err != nil {
			t.Fatal(err)
		}
		return v.Win.Sub(v.Loss).Mul(exact.Ratio(int64(m.Game%2*2-1), 2))
	}
	for _, m := range report.WorstMistakes {
		if cost := points(m, "").Sub(points(m, m.Played)); cost.String() != m.ExactCost || !points(m, m.Best).Equal(points(m, "")) {
			t.Errorf("%+v costs %v by the reference solver", m, cost)
		}
	}
	if text := report.Text(terminal.Style{}, "title"); !strings.Contains(text, "0 forfeits") || !strings.Contains(text, "After --moves") {
		t.Errorf("the text is\n%s", text)
	}
}

func TestForfeits(t *testing.T) {
	elsewhere := configFor(t, 0, func(http.ResponseWriter, *http.Request) { t.Error("a redirect was followed") })
	says := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
	}
	for reason, handler := range map[string]http.HandlerFunc{
		"status 404":         http.NotFound,
		"status 307":         http.RedirectHandler(elsewhere.URL.String(), http.StatusTemporaryRedirect).ServeHTTP,
		"not listed":         says(`{"move":[4,"M"]}`),
		`not listed: "[4,0]`: says(`{"move":[4,0]}`),
		`"\x1b[2J"`:          says("\x1b[2J"),
		"over 65536 bytes":   says(strings.Repeat(" ", maxAnswer) + `{"move":[4]}`),
		"EOF":                func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"no answer within": func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.ReadAll(r.Body)
			<-r.Context().Done()
		},
	} {
		config := configFor(t, 1, handler)
		if reason == "no answer within" {
			config.MoveTime = 20 * time.Millisecond
		}
		if report := run(t, config); report.Forfeits != 1 || report.Losses != 1 || !strings.Contains(report.FirstForfeits[0].Reason, reason) {
			t.Errorf("got %+v, want a forfeit for %s", report, reason)
		}
	}
}

func TestNoBotIsAnError(t *testing.T) {
	server := httptest.NewServer(nil)
	server.Close()
	config := configFor(t, 2, http.NotFound)
	config.URL, _ = ParseURL(strings.Replace(server.URL, "//", "//me:secret@", 1))
	if _, err := Run(t.Context(), config); err == nil || !strings.Contains(err.Error(), "no bot answers") || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}
