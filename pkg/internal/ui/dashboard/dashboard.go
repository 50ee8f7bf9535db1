// Package dashboard is the page that shows a running solve, or a standing
// coordinator's list. It needs nothing but this process, which sends it an event each second.
package dashboard

import (
	"bytes"
	"embed"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/explorer"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/overview"
)

//go:embed static
var files embed.FS

const (
	interval = time.Second
	// watchedFor is how long after its last request a page counts as open.
	watchedFor = 5 * interval
	// lastRequests is the time that open pages get to ask for the last event.
	lastRequests = 100 * time.Millisecond
	// shortestStay lets a page that is waiting for a solve to resume hear of its end.
	shortestStay = 1200 * time.Millisecond
)

// Config says what to show.
type Config struct {
	// State is the state directory, whose ledgers have the speeds of earlier runs.
	State   string
	Monitor *coordinator.Monitor
	// Command prints the result of a one-shot solve again.
	Command string
	// Report writes that of a standing coordinator's finished solve as HTML.
	Report func(game.Problem, io.Writer) error
}

// Dashboard watches from New until Close.
type Dashboard struct {
	Config
	started time.Time
	stop    func()
	// reporting lets one ledger be read at a time.
	reporting sync.Mutex

	mu sync.Mutex
	// feeds are by a solve's ID, and the front page's has none. A solve has one while it is searched or watched.
	feeds  map[string]*feed
	closed bool
	// asked is when a page last did.
	asked time.Time
}

// New starts to record, so that a page opened later has its history.
func New(cfg Config) *Dashboard {
	d := &Dashboard{Config: cfg, started: time.Now()}
	var only *game.Problem
	if cluster := cfg.Monitor.Cluster(); !cluster.Stays {
		only = cluster.Solves[0].Problem
	}
	d.feeds = map[string]*feed{"": newFeed(cfg.State, only)}
	d.sample(false)
	d.stop = progress.Every(interval, func() { d.sample(false) })
	return d
}

// Close tells open pages how things ended.
func (d *Dashboard) Close() {
	d.stop()
	d.sample(true)
	if s := d.Monitor.Snapshot(); !d.Monitor.Cluster().Stays && s.Finished && s.TotalNodes > s.Nodes {
		time.Sleep(shortestStay - time.Since(d.started))
	}
	d.mu.Lock()
	watched := time.Since(d.asked) < watchedFor
	d.mu.Unlock()
	if watched {
		time.Sleep(lastRequests)
	}
}

func (d *Dashboard) sample(last bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = last
	cluster := d.Monitor.Cluster()
	if !cluster.Stays {
		d.feeds[""].show(solvePage(overview.Of(cluster.Solves[0]), d.Command), last)
		return
	}
	d.feeds[""].show(listPage(cluster), last)
	kept := map[string]bool{"": true}
	for _, s := range cluster.Solves {
		f := d.feeds[s.Solve]
		if s.State() == coordinator.Solving || f != nil && time.Since(f.asked) < watchedFor {
			kept[s.Solve] = true
			d.showListed(s)
		}
	}
	for id, f := range d.feeds {
		if !kept[id] {
			close(f.latest.outdated)
			delete(d.feeds, id)
		}
	}
}

func (d *Dashboard) showListed(s coordinator.Solve) {
	if d.feeds[s.Solve] == nil {
		d.feeds[s.Solve] = newFeed(d.State, s.Problem)
	}
	p := solvePage(overview.Of(s), "")
	p.Row = new(rowOf(s))
	d.feeds[s.Solve].show(p, d.closed)
}

// find returns the solve on a standing list that a request names, by its ID or by a start that no other has.
func (d *Dashboard) find(r *http.Request) (named coordinator.Solve, found bool) {
	cluster, prefix := d.Monitor.Cluster(), r.URL.Query().Get("solve")
	count := 0
	for _, s := range cluster.Solves {
		if cluster.Stays && prefix != "" && strings.HasPrefix(s.Solve, prefix) {
			named = s
			count++
		}
	}
	return named, count == 1
}

// Handle adds the page at / to mux, with what it loads.
func (d *Dashboard) Handle(mux *http.ServeMux) {
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		if _, found := d.find(r); !found && r.URL.Query().Has("solve") {
			w.Header().Set("Location", "./") // It stays relative, for a proxy's sake.
			w.WriteHeader(http.StatusFound)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'")
		http.ServeFileFS(w, r, files, "static/index.html")
	})
	mux.Handle("GET /static/", http.FileServerFS(files))
	mux.Handle("GET /preact/", http.FileServerFS(explorer.Page()))
	mux.HandleFunc("GET /"+explorer.PictureCSS, explorer.ServePictureCSS)
	mux.HandleFunc("GET /events", d.events)
	mux.HandleFunc("GET /report", d.report)
}

func (d *Dashboard) report(w http.ResponseWriter, r *http.Request) {
	s, found := d.find(r)
	if !found || !rowOf(s).Report {
		http.Error(w, "No solve on the list has this ID and a value for every move.", http.StatusNotFound)
		return
	}
	var page bytes.Buffer
	d.reporting.Lock()
	err := r.Context().Err()
	if err == nil {
		err = d.Report(*s.Problem, &page)
	}
	d.reporting.Unlock()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = page.WriteTo(w) // It fails only if the client has gone.
}

// watch returns the latest frame of the feed that a request asks for, or nil if its solve is not on the list.
func (d *Dashboard) watch(r *http.Request) (*feed, *frame) {
	d.mu.Lock()
	defer d.mu.Unlock()
	id := r.URL.Query().Get("solve")
	s, found := d.find(r)
	if found {
		id = s.Solve
	}
	if found && d.feeds[id] == nil {
		d.showListed(s)
	}
	f := d.feeds[id]
	if f == nil {
		return nil, nil
	}
	d.asked = time.Now()
	f.asked = d.asked
	return f, f.latest
}

// events answers with the first event after the one that the page has, or with 204 if none will come. A page asks
// anew each second and holds no stream, because a browser keeps only six connections for all its tabs.
func (d *Dashboard) events(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	query := r.URL.Query()
	had := func(f *frame) bool { return f != nil && f.Serial == query.Get("after") }
	feed, latest := d.watch(r)
	if had(latest) && latest.Last == "" {
		select {
		case <-latest.outdated:
			feed, latest = d.watch(r)
		case <-r.Context().Done():
			return
		}
	}
	if latest == nil || had(latest) {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	e := latest.event
	points, err := strconv.Atoi(query.Get("points"))
	if err == nil && query.Get("edition") == e.Edition && points >= 0 && points <= len(e.Points) {
		e.Points = e.Points[points:]
	} else {
		e.Game = feed.game()
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(e) // The page has left.
}
