// Package dashboard is the page that shows a running solve. It needs nothing
// but this process, which sends it an event each second.
package dashboard

import (
	"embed"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/overview"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

//go:embed static
var files embed.FS

const (
	interval = time.Second
	// writeTimeout is how long a page may go without reading before it is dropped.
	writeTimeout = 30 * time.Second
	// maxBoards is how many openings are drawn. The rest go by name alone.
	maxBoards = 200
)

// Dashboard watches one solve from New until Close.
type Dashboard struct {
	problem  game.Problem
	snapshot func() wire.Snapshot
	game     func() *gameView
	stop     func()
	history  history // Only sample uses it.
	latest   atomic.Pointer[frame]
}

// frame is one moment, which every open page shares. It does not change.
type frame struct {
	solve   overview.Solve
	points  []point
	edition int
	// outdated is closed when there is a newer frame. It is nil in the last one.
	outdated chan struct{}
}

// event is what the page gets. main.js describes the same type.
type event struct {
	Solve  overview.Solve `json:"solve"`
	Text   pageText       `json:"text"`
	Points []point        `json:"points"`
	// Replace says that Points is the whole history, not only what is new.
	Replace bool `json:"replace"`
	// Game comes with the first event only.
	Game *gameView `json:"game,omitempty"`
}

// gameView is what does not change during a solve.
type gameView struct {
	Objective  string `json:"objective"`
	OwnReading string `json:"own_reading"`
	// Boards has the SVG of each opening, by its move.
	Boards map[string]string `json:"boards"`
}

// New starts to record a solve, so that a page opened later has its history.
func New(problem game.Problem, snapshot func() wire.Snapshot) *Dashboard {
	d := &Dashboard{problem: problem, snapshot: snapshot}
	d.game = sync.OnceValue(d.viewGame)
	d.sample(false)
	d.stop = progress.Every(interval, func() { d.sample(false) })
	return d
}

// Close tells open pages how the solve ended, and ends their streams.
func (d *Dashboard) Close() {
	d.stop()
	d.sample(true)
}

func (d *Dashboard) sample(last bool) {
	f := &frame{solve: overview.Of(d.snapshot(), &d.problem)}
	switch {
	case !last:
		f.outdated = make(chan struct{})
	case f.solve.State != overview.Solved:
		f.solve.State, f.solve.SecondsLeft = overview.Stopped, nil
	}
	if f.solve.State == overview.Solving || f.solve.State == overview.Waiting {
		d.history.add(float64(time.Now().UnixMilli())/1000, f.solve)
	}
	f.points, f.edition = d.history.points, d.history.edition
	if old := d.latest.Swap(f); old != nil {
		close(old.outdated)
	}
}

func (d *Dashboard) viewGame() *gameView {
	classes, _ := game.Classes(d.problem.Root) // The solve itself reports this error.
	boards := map[string]string{}
	for _, class := range classes[:min(len(classes), maxBoards)] {
		boards[class.Name] = draw.SVG(class.Next.Board())
	}
	about := d.problem.Game.About()
	return &gameView{about.Objective, about.OwnReading, boards}
}

// Handle adds the page at / to mux, with what it loads.
func (d *Dashboard) Handle(mux *http.ServeMux) {
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'")
		http.ServeFileFS(w, r, files, "static/index.html")
	})
	mux.Handle("GET /static/", http.FileServerFS(files))
	mux.HandleFunc("GET /events", d.stream)
}

// stream sends server-sent events until the page leaves or the solve ends.
func (d *Dashboard) stream(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no") // Or nginx would hold the events back.
	var sent *frame
	for {
		f := d.latest.Load()
		e := event{Solve: f.solve, Text: textOf(f.solve), Points: f.points, Replace: sent == nil || sent.edition != f.edition}
		if sent == nil {
			e.Game = d.game()
		}
		if !e.Replace {
			e.Points = f.points[len(sent.points):]
		}
		if err := send(w, e); err != nil || f.outdated == nil {
			return
		}
		sent = f
		select {
		case <-f.outdated:
		case <-r.Context().Done():
			return
		}
	}
}

func send(w http.ResponseWriter, e event) error {
	data, err := json.Marshal(e)
	if err != nil {
		return err
	}
	control := http.NewResponseController(w)
	if err := control.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "data: %s\n\n", data); err != nil {
		return err
	}
	return control.Flush()
}
