package dashboard

import (
	"cmp"
	"fmt"
	"math"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/overview"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// page is what is shown, in words, so that the browser rounds nothing itself. feed.js describes the same type.
type page struct {
	Title   string            `json:"title"`
	State   coordinator.State `json:"state"`
	Note    string            `json:"note"`
	Tiles   []tile            `json:"tiles"`
	Columns []overview.Column `json:"columns"`
	Workers []workerRow       `json:"workers,omitempty"`
	// A page has a Solve or a List. The page of a solve that is on a list has its Row too.
	Solve *solveText `json:"solve,omitempty"`
	List  []row      `json:"list,omitempty"`
	Row   *row       `json:"row,omitempty"`
	// measured is nil unless the chart is to get a point.
	measured *overview.Activity
}

type workerRow struct {
	overview.Worker
	Figures []string `json:"figures"`
}

type solveText struct {
	Position string  `json:"position"`
	Answer   string  `json:"answer"`
	Progress float64 `json:"progress"`
	// Percent and Times stand over the bar of progress.
	Percent  string    `json:"percent"`
	Times    string    `json:"times"`
	Layers   []layer   `json:"layers,omitempty"`
	Openings []opening `json:"openings,omitempty"`
}

type layer struct {
	wire.Layer
	Text string `json:"text"`
}

type opening struct {
	overview.Opening
	Text string `json:"text"`
}

// tile is one figure, with a line under it.
type tile struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Figure string `json:"figure"`
	Detail string `json:"detail"`
}

const (
	unknown = "–"
	// rollCall is the seconds within which the workers answer a new run.
	rollCall = 1.5
)

// row is one solve in the list.
type row struct {
	ID       string            `json:"id"`
	Heading  string            `json:"heading"`
	State    coordinator.State `json:"state"`
	Place    int               `json:"place,omitempty"`
	Progress float64           `json:"progress"`
	Summary  string            `json:"summary"`
	// Report says that it has one.
	Report bool `json:"report"`
}

func rowOf(listed coordinator.Solve) row {
	listed.Openings = nil // A long list would take long to put into words.
	s := overview.Of(listed)
	return row{s.ID, s.Heading, s.State, s.Place, s.Progress, s.Summary(), s.State == coordinator.Solved && !s.ValueOnly}
}

// pageOf has what every page has. With unheard, the workers have yet to answer, and so no figure is known.
func pageOf(title string, a overview.Activity, speed float64, nodes string, unheard bool) page {
	p := page{Title: title, State: a.State, Note: a.Reason, Columns: overview.Columns}
	rate := tile{"rate", "Nodes per second", words.Large(math.Round(speed)), nodes}
	p.Tiles = []tile{rate, queueTile(a), memoTile(a), workersTile(a)}
	for _, w := range a.Workers {
		p.Workers = append(p.Workers, workerRow{w, w.Figures()})
	}
	switch {
	case unheard || a.State == coordinator.Starting:
		p.Note = ""
		for i := range p.Tiles {
			p.Tiles[i].Figure, p.Tiles[i].Detail = unknown, ""
		}
	case a.State == coordinator.Stopped:
		p.Note = "The coordinator was stopped before the end, and these are its last figures. The same command resumes."
	case a.State == coordinator.Failed:
		p.Note = "Failed: " + a.Reason
	case a.State != coordinator.Solved && a.State != coordinator.Queued:
		p.measured = &a
	}
	return p
}

// listPage is the front page of a standing coordinator.
func listPage(c coordinator.Cluster) page {
	nodes := words.Large(float64(c.Nodes)) + " nodes since it started"
	p := pageOf("Standing cluster", overview.ActivityOf(c.Activity, c.State()), c.NodesPerSecond, nodes, false)
	if p.State == coordinator.Ready {
		p.Note = "Nothing is left to solve. Add a solve with tiqtaq submit."
	}
	for _, s := range c.Solves {
		p.List = append(p.List, rowOf(s))
	}
	return p
}

// solvePage takes the command that prints the result again, unless the coordinator stays.
func solvePage(s overview.Solve, command string) page {
	speed, nodes := s.NodesPerSecond, words.Large(float64(s.TotalNodes))+" nodes in all"
	if s.State == coordinator.Solved && s.TotalSeconds > 0 {
		speed, nodes = float64(s.TotalNodes)/s.TotalSeconds, "on average; "+nodes
	}
	unheard := s.State == coordinator.Waiting && s.Seconds < rollCall && len(s.Workers) == 0
	p := pageOf(s.Title, s.Activity, speed, nodes, unheard)
	p.Solve = &solveText{Position: s.Position, Answer: s.Answer(), Progress: s.Progress}
	p.Solve.Percent, p.Solve.Times = words.Fraction(&s.Progress), s.Times()
	for _, l := range s.Layers {
		p.Solve.Layers = append(p.Solve.Layers, layer{l, overview.StartsSolved(l)})
	}
	for _, o := range s.Openings {
		p.Solve.Openings = append(p.Solve.Openings, opening{o, cmp.Or(o.Verdict, o.Searched())})
	}
	switch {
	case s.State == coordinator.Starting:
		p.Solve.Percent, p.Solve.Times = unknown, ""
	case s.State == coordinator.Queued:
		p.Note = fmt.Sprintf("In place %d on the list. It waits for other solves to make room.", s.Place)
	case s.State == coordinator.Solved && command != "":
		p.Note = "The coordinator has printed the result and ended, so this page cannot be loaded again. " +
			"To print it once more: " + command
	}
	return p
}

func queueTile(s overview.Activity) tile {
	tasks := s.Tasks
	detail := fmt.Sprintf("%s to come, %s running, %s done",
		words.Whole(tasks.Waiting), words.Whole(tasks.Running), words.Whole(tasks.Done))
	return tile{"queue", "Queue depth", words.Whole(tasks.Queued), detail}
}

func memoTile(s overview.Activity) tile {
	t := tile{ID: "hits", Name: "Memo hit rate", Figure: words.Fraction(s.MemoHitRate)}
	if s.MemoFill != nil {
		t.Detail = words.Fraction(s.MemoFill) + " full"
	}
	return t
}

func workersTile(s overview.Activity) tile {
	count := map[coordinator.Health]int{}
	for _, w := range s.Workers {
		count[w.Health]++
	}
	detail := fmt.Sprintf("%d slow, %d dead, %s redelivered",
		count[coordinator.Slow], count[coordinator.Dead], words.Whole(s.Redeliveries))
	if s.State.Ended() {
		detail = "when the run ended; " + detail
	}
	return tile{"alive", "Workers alive", words.Whole(s.WorkersAlive), detail}
}
