package dashboard

import (
	"cmp"
	"fmt"
	"math"

	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/overview"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// pageText is a solve's figures in words, so that the page rounds nothing itself.
type pageText struct {
	Note   string `json:"note"`
	Answer string `json:"answer"`
	// Percent and Times stand over the bar of progress.
	Percent string `json:"percent"`
	Times   string `json:"times"`
	Tiles   []tile `json:"tiles"`
	// Workers, Layers and Openings are in the order of the solve's.
	Workers  [][]string `json:"workers"`
	Layers   [][]string `json:"layers"`
	Openings []string   `json:"openings"`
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

// isUnheard reports whether a run is too young to know its workers.
func isUnheard(s overview.Solve) bool {
	young := s.State == overview.Waiting && s.ID != overview.Cluster && s.Seconds < rollCall
	return s.State == overview.Starting || young && len(s.Workers) == 0
}

// noteOn says what the figures do not. A standing coordinator has no command to print a result, as it stays.
func noteOn(s overview.Solve, command string) string {
	switch {
	case isUnheard(s):
		return ""
	case s.State == overview.Solved && command != "":
		return "The coordinator has printed the result and ended, so this page cannot be loaded again. " +
			"To print it once more: " + command
	case s.State == overview.Stopped:
		return "The coordinator was stopped before the end, and these are its last figures. The same command resumes."
	case s.State == overview.Failed:
		return "Failed: " + s.Reason
	case s.State == overview.Queued:
		return fmt.Sprintf("In place %d on the list. It waits for other solves to make room.", s.Place)
	case s.State == overview.Ready:
		return "Nothing is left to solve. Add a solve with tiqtaq submit."
	}
	return s.Reason
}

// row is one solve in the list.
type row struct {
	ID       string         `json:"id"`
	Heading  string         `json:"heading"`
	State    overview.State `json:"state"`
	Place    int            `json:"place,omitempty"`
	Progress float64        `json:"progress"`
	Standing string         `json:"standing"`
	// Report says that it has one.
	Report bool `json:"report"`
}

func rowOf(s overview.Solve) row {
	return row{s.ID, s.Heading, s.State, s.Place, s.Progress, s.Standing(), s.State == overview.Solved && !s.ValueOnly}
}

func textOf(s overview.Solve, command string) pageText {
	t := pageText{
		Note: noteOn(s, command), Answer: s.Answer(), Percent: words.Fraction(&s.Progress), Times: s.Times(),
		Layers: s.LayerRows(),
		Tiles:  []tile{speedTile(s), queueTile(s), memoTile(s), workersTile(s)},
	}
	if s.State == overview.Starting {
		t.Percent, t.Times = unknown, ""
	}
	if isUnheard(s) {
		for i := range t.Tiles {
			t.Tiles[i].Figure, t.Tiles[i].Detail = unknown, ""
		}
	}
	for _, w := range s.Workers {
		t.Workers = append(t.Workers, w.Figures())
	}
	for _, o := range s.Openings {
		t.Openings = append(t.Openings, cmp.Or(o.Verdict, o.Searched()))
	}
	return t
}

func speedTile(s overview.Solve) tile {
	speed, detail := s.NodesPerSecond, words.Large(float64(s.TotalNodes))+" nodes in all"
	switch {
	case s.ID == overview.Cluster:
		detail = words.Large(float64(s.Nodes)) + " nodes since it started"
	case s.State == overview.Solved && s.TotalSeconds > 0:
		speed, detail = float64(s.TotalNodes)/s.TotalSeconds, "on average; "+detail
	}
	return tile{"rate", "Nodes per second", words.Large(math.Round(speed)), detail}
}

func queueTile(s overview.Solve) tile {
	tasks := s.Tasks
	detail := fmt.Sprintf("%s to come, %s running, %s done",
		words.Whole(tasks.Waiting), words.Whole(tasks.Running), words.Whole(tasks.Done))
	return tile{"queue", "Queue depth", words.Whole(tasks.Queued), detail}
}

func memoTile(s overview.Solve) tile {
	t := tile{ID: "hits", Name: "Memo hit rate", Figure: words.Fraction(s.MemoHitRate)}
	if s.MemoFill != nil {
		t.Detail = words.Fraction(s.MemoFill) + " full"
	}
	return t
}

func workersTile(s overview.Solve) tile {
	count := map[overview.Health]int{}
	for _, w := range s.Workers {
		count[w.Health]++
	}
	detail := fmt.Sprintf("%d slow, %d dead, %s redelivered",
		count[overview.Slow], count[overview.Dead], words.Whole(s.Redeliveries))
	if s.State == overview.Solved || s.State == overview.Stopped || s.State == overview.Failed {
		detail = "when the run ended; " + detail
	}
	return tile{"alive", "Workers alive", words.Whole(s.WorkersAlive), detail}
}
