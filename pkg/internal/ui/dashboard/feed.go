package dashboard

import (
	"crypto/rand"
	"sync"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/overview"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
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
	Solve  overview.Solve `json:"solve"`
	Text   pageText       `json:"text"`
	Points []point        `json:"points"`
	// Serial names the event, and Edition the history of which Points is the end.
	Serial  string `json:"serial"`
	Edition string `json:"edition"`
	// A standing coordinator's front page has the List, and each solve's page has its Row.
	List []row  `json:"list"`
	Row  *row   `json:"row,omitempty"`
	Last ending `json:"last,omitempty"`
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

func newFeed(state string, s overview.Subject) *feed {
	f := &feed{game: sync.OnceValue(func() *gameView { return viewGame(s.Problem) })}
	f.history.edition = rand.Text()
	if s.Problem == nil {
		return f
	}
	// The solve itself reports a ledger that cannot be read.
	if stored, err := solves.Load(state, s.Problem.ID()); err == nil {
		for at, speed := range stored.Speeds {
			f.history.add(seconds(at), overview.Solve{NodesPerSecond: speed})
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

// show completes an event about s, and makes it the latest.
func (f *feed) show(s overview.Subject, e event, command string, last bool) {
	// A solve that has found its value is not finished until that is stored.
	if s.Snapshot.Finished && s.Snapshot.Value == nil && f.latest != nil {
		return
	}
	e.Solve = overview.Of(s.Snapshot, s.Problem)
	e.Text = textOf(e.Solve, command)
	switch state := e.Solve.State; {
	case last && state == overview.Solved:
		e.Last = forGood
	case last:
		e.Last = forNow
	case isUnheard(e.Solve):
	case state == overview.Solving || state == overview.Waiting || state == overview.Ready:
		f.history.add(seconds(time.Now()), e.Solve)
	}
	e.Points, e.Serial, e.Edition = f.history.points, rand.Text(), f.history.edition
	if f.latest != nil {
		close(f.latest.outdated)
	}
	f.latest = &frame{e, make(chan struct{})}
}
