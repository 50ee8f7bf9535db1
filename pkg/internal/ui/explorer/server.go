// Package explorer serves the web explorer and the JSON API behind it.
package explorer

import (
	"cmp"
	"embed"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// Limits on what clients can ask for.
const (
	// maxQuery is the longest query string, in bytes.
	maxQuery = 48 << 10
	// maxRequests is how many requests for positions are in hand at once.
	maxRequests = 64
	// maxLargeSearches is how many of them may be searches of over largeSize
	// nodes, so that there is always room for a cheap one.
	maxLargeSearches = 8
	largeSize        = 5e6
	// hopefulRate is more nodes a second than one thread searches. A position
	// that is too big even at this rate is not tried.
	hopefulRate, hopefulBrowserRate = 2e7, 4e6
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

var (
	//go:embed web
	web embed.FS
	//go:embed openapi.yaml
	openAPI []byte
)

// Config says what a server offers.
type Config struct {
	Games    game.Registry
	Analyzer *analysis.Analyzer
	// Home is the position that the page opens when its URL names none.
	Home game.Spec
	// SearchTime is the longest that one request may search.
	SearchTime time.Duration
	// Threads is that of the Analyzer.
	Threads int
	// SolveArgs end every printed solve command, such as --state DIR.
	SolveArgs []string
	// AnswerBytes is the most memory for the answers in hand. Default: 1 GiB.
	AnswerBytes int64
	// InBrowser says that this runs as WebAssembly, which is slower.
	InBrowser bool
	// Progress, if set, is told how each search is going.
	Progress func(progress.State)
}

type server struct {
	Config
	// These count what is in progress. The server refuses rather than queues.
	requests, largeSearches *semaphore.Weighted
	room                    *room
}

// Page returns the files of the page.
func Page() fs.FS {
	files, _ := fs.Sub(web, "web") // It fails only for an invalid name.
	return files
}

// PictureCSS is where the page looks for draw.CSS, which is not among its own files.
const PictureCSS = "css/picture.css"

// ServePictureCSS answers with draw.CSS.
func ServePictureCSS(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, PictureCSS, time.Time{}, strings.NewReader(draw.CSS))
}

// New returns the handler of the page and the API.
func New(config Config) http.Handler {
	s := &server{config, semaphore.NewWeighted(maxRequests), semaphore.NewWeighted(maxLargeSearches), newRoom(config)}
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(Page()))
	mux.HandleFunc("GET /"+PictureCSS, ServePictureCSS)
	mux.HandleFunc("GET /api/v1/games", s.games)
	mux.Handle("GET /api/v1/position", s.serve(route{[]string{"search", "pictures"}, s.position}))
	mux.Handle("GET /api/v1/reply", s.serve(route{[]string{"strength", "seed"}, s.computersMove}))
	mux.Handle("GET /api/v1/review", s.serve(route{nil, s.review}))
	mux.Handle("GET /api/v1/worlds", s.serve(route{[]string{"skip", "pictures"}, worlds}))
	mux.HandleFunc("GET /api/v1/openapi.yaml", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/yaml")
		_, _ = w.Write(openAPI) // The client has left.
	})
	mux.HandleFunc("GET /api/", func(w http.ResponseWriter, _ *http.Request) {
		jsonout.Refuse(w, http.StatusNotFound, "no such route: /api/v1/openapi.yaml lists them")
	})
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte("ok\n")) // The client has left.
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Cache-Control", "no-cache")
		mux.ServeHTTP(w, r)
	})
}

type gamesBody struct {
	Games []familyBody         `json:"games"`
	Home  specBody             `json:"home"`
	Looks map[string]look.Look `json:"looks"`
	// Samples are the pictures for each look's Key.
	Samples map[string][]string `json:"samples"`
}

type familyBody struct {
	Name    string        `json:"name"`
	Title   string        `json:"title"`
	Summary string        `json:"summary"`
	Options []game.Option `json:"options"`
}

func (s *server) games(w http.ResponseWriter, _ *http.Request) {
	body := gamesBody{Home: newSpecBody(s.Home), Looks: look.All(), Samples: map[string][]string{}}
	for style, l := range body.Looks {
		for _, sample := range l.Key {
			cell := game.Cell{Name: "sample", Marks: []game.Mark{{Style: sample.Style, Text: sample.Text}}}
			square := game.Board{Style: style, Rows: 1, Cols: 1, Cells: []game.Cell{cell}}
			body.Samples[style] = append(body.Samples[style], draw.Unnamed(square))
		}
	}
	for _, f := range s.Games {
		body.Games = append(body.Games, familyBody{f.Name, cmp.Or(f.Title, f.Name), f.Summary, orEmpty(f.Options)})
	}
	jsonout.Reply(w, http.StatusOK, body)
}

// orEmpty makes a list that JSON writes as [] and never as null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
