package dashboard

import (
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/overview"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// maxBoards is how many openings are drawn. The rest go by name alone.
const maxBoards = 200

// feed is what all the pages that show one subject share.
type feed struct {
	game   func() *gameView
	latest atomic.Pointer[frame]
	// The Dashboard's lock guards these.
	history  history
	watchers int
}

// frame is one moment. It does not change.
type frame struct {
	// event has the whole history.
	event
	edition int
	// outdated is closed when there is a newer frame.
	outdated chan struct{}
}

// ending says that no event will follow, and whether the page should look out for the coordinator's next run.
type ending string

const forGood, forNow ending = "end", "pause"

// event is what the page gets. main.js describes the same type.
type event struct {
	Solve  overview.Solve `json:"solve"`
	Text   pageText       `json:"text"`
	Points []point        `json:"points"`
	// Replace says that Points is the whole history, not only what is new.
	Replace bool `json:"replace"`
	// A standing coordinator's front page has the List, and each solve's page has its Row.
	List []row  `json:"list"`
	Row  *row   `json:"row,omitempty"`
	Last ending `json:"last,omitempty"`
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

func newFeed(state string, s overview.Subject) *feed {
	f := &feed{game: sync.OnceValue(func() *gameView { return viewGame(s.Problem) })}
	if s.Problem == nil {
		return f
	}
	// The solve itself reports a ledger that cannot be read.
	if stored, err := solves.Load(state, s.Problem.ID()); err == nil {
		for at, speed := range stored.Speeds {
			f.history.add(seconds(at), overview.Solve{NodesPerSecond: speed})
		}
	}
	return f
}

func seconds(t time.Time) float64 { return float64(t.UnixMilli()) / 1000 }

func viewGame(problem *game.Problem) *gameView {
	view := &gameView{Boards: map[string]string{}}
	if problem == nil {
		return view
	}
	classes, _ := game.Classes(problem.Root) // The solve itself reports this error.
	for _, class := range classes[:min(len(classes), maxBoards)] {
		view.Boards[class.Name] = draw.SVG(class.Next.Board())
	}
	about := problem.Game.About()
	view.Objective, view.OwnReading = about.Objective, about.OwnReading
	return view
}

// show completes an event about s, and makes it the latest.
func (f *feed) show(s overview.Subject, e event, last bool) {
	// A solve that has found its value is not finished until that is stored.
	if s.Snapshot.Finished && s.Snapshot.Value == nil && f.latest.Load() != nil {
		return
	}
	e.Solve = overview.Of(s.Snapshot, s.Problem)
	e.Text = textOf(e.Solve, e.Row != nil)
	switch state := e.Solve.State; {
	case last && state == overview.Solved:
		e.Last = forGood
	case last:
		e.Last = forNow
	case state == overview.Solving || state == overview.Waiting || state == overview.Ready:
		f.history.add(seconds(time.Now()), e.Solve)
	}
	f.send(e)
}

// withdraw tells any pages that their solve has left the list.
func (f *feed) withdraw() {
	e := f.latest.Load().event
	if e.Last = forGood; e.Solve.State != overview.Solved {
		e.Solve.State = overview.Stopped
	}
	e.Text.Fields = maps.Clone(e.Text.Fields)
	e.Text.Fields["note"] = "This solve has been taken off the list, and these are its last figures. Its ledger is kept."
	f.send(e)
}

func (f *feed) send(e event) {
	e.Points = f.history.points
	if old := f.latest.Swap(&frame{e, f.history.edition, make(chan struct{})}); old != nil {
		close(old.outdated)
	}
}
