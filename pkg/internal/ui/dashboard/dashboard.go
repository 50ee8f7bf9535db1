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

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/overview"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/explorer"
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
	State string
	// Command prints the result of the front page's solve again.
	Command string
	// Front is the subject of the page at /.
	Front func() overview.Subject
	// List and Report, which writes a finished solve's as HTML, are nil unless the coordinator is a standing one.
	List   func() []overview.Subject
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
	d.feeds = map[string]*feed{"": newFeed(cfg.State, cfg.Front())}
	d.sample(false)
	d.stop = progress.Every(interval, func() { d.sample(false) })
	return d
}

// Close tells open pages how things ended.
func (d *Dashboard) Close() {
	d.stop()
	d.sample(true)
	if s := d.Front().Snapshot; s.Finished && s.TotalNodes > s.Nodes {
		time.Sleep(shortestStay - time.Since(d.started))
	}
	d.mu.Lock()
	watched := time.Since(d.asked) < watchedFor
	d.mu.Unlock()
	if watched {
		time.Sleep(lastRequests)
	}
}

func (d *Dashboard) list() []overview.Subject {
	if d.List == nil {
		return nil
	}
	return d.List()
}

func (d *Dashboard) sample(last bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = last
	var rows []row
	if d.List != nil {
		rows = []row{}
	}
	listed := map[string]bool{"": true}
	for _, s := range d.list() {
		id, searched := s.Snapshot.Solve, overview.StateOf(s.Snapshot) == overview.Solving
		s.Snapshot.Stopped = s.Snapshot.Stopped || last && !s.Snapshot.Finished
		if d.feeds[id] == nil && searched {
			d.feeds[id] = newFeed(d.State, s)
		}
		if f := d.feeds[id]; f != nil && (searched || time.Since(f.asked) < watchedFor) {
			listed[id] = true
			f.show(s, event{Row: new(briefly(s))}, d.Command, last)
		}
		rows = append(rows, briefly(s))
	}
	for id, f := range d.feeds {
		if !listed[id] {
			close(f.latest.outdated)
			delete(d.feeds, id)
		}
	}
	d.feeds[""].show(d.Front(), event{List: rows}, d.Command, last)
}

func briefly(s overview.Subject) row {
	s.Snapshot.Openings = nil
	return rowOf(overview.Of(s.Snapshot, s.Problem))
}

// find returns the listed solve that a request names, by its ID or by a start that no other has.
func (d *Dashboard) find(r *http.Request) (named overview.Subject, found bool) {
	prefix, count := r.URL.Query().Get("solve"), 0
	for _, s := range d.list() {
		if prefix != "" && strings.HasPrefix(s.Snapshot.Solve, prefix) {
			named, count = s, count+1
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
	if !found || !briefly(s).Report {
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
		id = s.Snapshot.Solve
	}
	if found && d.feeds[id] == nil {
		d.feeds[id] = newFeed(d.State, s)
		d.feeds[id].show(s, event{Row: new(briefly(s))}, d.Command, d.closed)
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
