package explorer

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
)

const publishedLine = "1+5+2-9+e2-7+e5-6+3+4-8"

func newHandler(t testing.TB, games game.Registry, searchTime time.Duration) http.Handler {
	t.Helper()
	home, err := games.Open(game.Spec{})
	if err != nil {
		t.Fatal(err)
	}
	analyzer := analysis.New(analysis.Config{Memory: 1 << 30, Threads: 2, Shared: true})
	t.Cleanup(analyzer.Close)
	return New(Config{Games: games, Analyzer: analyzer, Home: home.Spec, SearchTime: searchTime, Threads: 2, SolveArgs: []string{"--state", "my solves"}})
}

// description is openapi.yaml with every object closed, so that a field which
// it does not mention is an error.
var description = sync.OnceValues(func() (*openapi3.T, error) {
	loader := openapi3.NewLoader()
	doc, err := loader.LoadFromData(openAPI)
	if err != nil {
		return nil, err
	}
	for _, schema := range doc.Components.Schemas {
		closeObjects(schema.Value)
	}
	return doc, doc.Validate(loader.Context)
})

func closeObjects(schema *openapi3.Schema) {
	if schema.Items != nil && schema.Items.Ref == "" {
		closeObjects(schema.Items.Value)
	}
	for _, property := range schema.Properties {
		schema.AdditionalProperties.Has = new(false)
		if property.Ref == "" {
			closeObjects(property.Value)
		}
	}
}

type answer struct {
	positionBody
	Error  string
	status int
	raw    []byte
}

// get fails the test unless the response is one that openapi.yaml describes.
func get(t testing.TB, handler http.Handler, path, query string) answer {
	t.Helper()
	doc, err := description()
	if err != nil {
		t.Fatal(err)
	}
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil)
	request.URL.RawQuery = query
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)

	described := doc.Paths.Value(path).Get.Responses.Status(response.Code)
	var body any
	if err := json.Unmarshal(response.Body.Bytes(), &body); err != nil || described == nil {
		t.Fatalf("%q: status %d is not described, or the body is no JSON: %v", query, response.Code, err)
	}
	if err := described.Value.Content.Get(response.Header().Get("Content-Type")).Schema.Value.VisitJSON(body); err != nil {
		t.Fatalf("%q: %.600s", query, err)
	}
	a := answer{status: response.Code, raw: response.Body.Bytes()}
	if err := json.Unmarshal(response.Body.Bytes(), &a); err != nil {
		t.Fatal(err)
	}
	return a
}

func getPosition(t testing.TB, handler http.Handler, query string) answer {
	t.Helper()
	return get(t, handler, "/api/v1/position", query)
}

func TestOpeningsAreListedBestFirst(t *testing.T) {
	a := getPosition(t, newHandler(t, games.Builtin(), time.Minute), "")
	if len(a.Moves) != 45 || *a.Value.Exact.Win != "19/32" {
		t.Fatalf("%d moves worth %v, want 45 worth 19/32", len(a.Moves), *a.Value.Exact.Win)
	}
	classes := 0
	for i, m := range a.Moves {
		if m.Best != (i < 9) || i > 0 && *m.Value.Win > *a.Moves[i-1].Value.Win {
			t.Errorf("move %d, %s, has best %v and wins %v", i, m.Move, m.Best, *m.Value.Win)
		}
		if m.SameAs == "" {
			classes++
		}
	}
	if classes != 11 {
		t.Errorf("%d openings differ up to symmetry, want 11", classes)
	}
}

func TestPublishedObservation(t *testing.T) {
	a := getPosition(t, newHandler(t, games.Builtin(), time.Minute), "moves="+publishedLine)
	if got := [...]string{a.Endings.Win.Exact, a.Endings.Draw.Exact, a.Endings.Loss.Exact, a.Endings.GoesOn.Exact}; got != [...]string{"7/16", "0", "1/4", "5/16"} {
		t.Errorf("win, draw, loss and going on are %v", got)
	}
	i := slices.IndexFunc(a.Moves, func(m moveBody) bool { return m.Move == "@xxo/xxo/o.." })
	if m := a.Moves[i]; m.Chance.Exact != "1/16" || *m.Value.Exact.Win != "1/2" || m.Ends || m.Board == nil {
		t.Errorf("the published outcome is %+v", m)
	}
}

func TestRandomGamesOfEveryFamilyMatchTheDescription(t *testing.T) {
	handler := newHandler(t, games.Builtin(), time.Minute)
	get(t, handler, "/api/v1/games", "")
	random := rand.New(rand.NewPCG(3, 4))
	for _, rules := range []string{
		"level=2", "level=4&board=2x3&line=2&odds=dice", "level=5&board=2x3&line=2", "game=goff", "game=quantum-nim&heaps=1,2",
		"game=quantum-tictactoe&board=2x2&line=2", "game=quantum-chess&fen=3/3/KQk+w&turns=2",
	} {
		moves := ""
		for range 30 {
			a := getPosition(t, handler, rules+"&moves="+url.QueryEscape(moves))
			if a.Value == nil || a.Position != moves || (a.Kind == "end") != (len(a.Moves) == 0) {
				t.Fatalf("%s after %q: %+v", rules, moves, a)
			}
			if a.Kind == "end" {
				break
			}
			moves = strings.TrimSpace(moves + " " + a.Moves[random.IntN(len(a.Moves))].Move)
		}
	}
}

func TestBadRequestsSayWhy(t *testing.T) {
	handler := newHandler(t, games.Builtin(), time.Minute)
	for query, want := range map[string]string{
		"game=go":           "choose from tiqtaqtoe",
		"level=9":           "level",
		"game=goff&level=2": "has no --level",
		"moves=1+1":         `move 2, "1", is not legal`,
		"level=2&level=3":   "given 2 times",
		"search=maybe":      "true or false",
		"moves=%zz":         "malformed",
		"moves=" + strings.Repeat("1+", game.MaxMoves+1): "limit of 512",
		"moves=" + strings.Repeat("1", maxQuery):         "limit of 49152",
	} {
		if a := getPosition(t, handler, query); a.status != http.StatusBadRequest || !strings.Contains(a.Error, want) {
			t.Errorf("%.40q: %d %q, want 400 with %q", query, a.status, a.Error, want)
		}
	}
}

func TestPageIsServedUnderAStrictPolicy(t *testing.T) {
	handler := newHandler(t, games.Builtin(), time.Minute)
	for path, want := range map[string]string{"/": "text/html", "/js/main.js": "javascript", "/api/v1/openapi.yaml": "yaml", "/api/v2/games": "json"} {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
		if header := response.Header(); !strings.Contains(header.Get("Content-Type"), want) || !strings.Contains(header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s has the headers %v", path, header)
		}
	}
}

func FuzzPosition(f *testing.F) {
	for _, seed := range []string{
		"", "moves=" + publishedLine, "moves=tl,C+9+-+2&search=false", "level=5&board=2x2&line=2&moves=1-2+c1-3+4", "moves=start:xo./.x./...:o",
		"game=goff&moves=1-2+2-1+@1", "game=quantum-nim&heaps=1,2&moves=a1|b2", "game=quantum-tictactoe&board=2x2&line=2&moves=1|2+@1:1",
		"game=quantum-chess&fen=gardner&turns=1&moves=a2a3|b2b3", "game=quantum-chess&fen=3/3/KQk+w", "board=4x4&line=4", "a=%00;",
	} {
		f.Add(seed)
	}
	handler := newHandler(f, games.Builtin(), 20*time.Millisecond)
	f.Fuzz(func(t *testing.T, query string) {
		first := getPosition(t, handler, query)
		if first.status == http.StatusBadRequest && first.Error != "" {
			return
		}
		if first.status != http.StatusOK || (first.Value == nil) == (first.Unsolved == nil) {
			t.Fatalf("%q: %+v", query, first)
		}
		printed := url.Values{"game": {first.Game}, "moves": {first.Position}, "search": {"false"}}
		for name, value := range first.Options {
			printed.Set(name, value)
		}
		again := getPosition(t, handler, printed.Encode())
		before, _ := json.Marshal([]any{first.specBody, first.Board})
		after, _ := json.Marshal([]any{again.specBody, again.Board})
		if string(before) != string(after) {
			t.Errorf("%q was printed as %q, which reads as another position: %s", query, printed.Encode(), again.Error)
		}
	})
}
