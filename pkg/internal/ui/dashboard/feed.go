package dashboard

import (
	"crypto/rand"
	"sync"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/overview"
)

// maxBoards is how many openings are drawn. The rest go by name alone.
const maxBoards = 200

// feed is what all the pages that show one subject share. The Dashboard's lock guards all but its game.
type feed struct {
	game    func() *gameView
	latest  *frame
	history history
	// asked is when a page last did.
	asked time.Time
}

// frame is one moment. It does not change.
type frame struct {
	// event has the whole history.
	event
	// outdated is closed when there is a newer frame, or its solve has left the list.
	outdated chan struct{}
}

// ending says that no event will follow, and whether the page should look out for the coordinator's next run.
type ending string

const forGood, forNow ending = "end", "pause"

// event is what the page gets. feed.js describes the same type.
type event struct {
	page
	Points []point `json:"points"`
	// Serial names the event, and Edition the history of which Points is the end.
	Serial  string `json:"serial"`
	Edition string `json:"edition"`
	Last    ending `json:"last,omitempty"`
	// Game comes only when Points is the whole history.
	Game *gameView `json:"game,omitempty"`
}

// gameView is what does not change during a solve.
type gameView struct {
	Objective  string `json:"objective"`
	OwnReading string `json:"own_reading"`
	// Boards has the SVG of each opening, by its move.
	Boards map[string]string `json:"boards"`
}

// newFeed takes no problem for the front page of a list.
func newFeed(state string, problem *game.Problem) *feed {
	f := &feed{game: sync.OnceValue(func() *gameView { return viewGame(problem) })}
	f.history.edition = rand.Text()
	if problem == nil {
		return f
	}
	// The solve itself reports a ledger that cannot be read.
	if stored, err := solves.Load(state, problem.ID()); err == nil {
		for at, speed := range stored.Speeds {
			f.history.add(seconds(at), overview.Activity{NodesPerSecond: speed})
		}
	}
	f.history.resumed = true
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

// show makes a page the latest event.
func (f *feed) show(p page, last bool) {
	e := event{page: p}
	switch {
	case last && p.State == coordinator.Solved:
		e.Last = forGood
	case last:
		e.Last = forNow
	case p.measured != nil:
		f.history.add(seconds(time.Now()), *p.measured)
	}
	e.Points, e.Serial, e.Edition = f.history.points, rand.Text(), f.history.edition
	if f.latest != nil {
		close(f.latest.outdated)
	}
	f.latest = &frame{e, make(chan struct{})}
}
