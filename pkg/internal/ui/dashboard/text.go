package dashboard

import (
	"cmp"
	"fmt"
	"math"

	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/overview"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

var notes = map[overview.State]string{
	overview.Solved:  "Solved. The coordinator has printed the full table and ended.",
	overview.Stopped: "The coordinator stopped before the end. Run the same command to resume.",
}

// pageText is a solve's figures in words, so that the page rounds nothing itself.
type pageText struct {
	// Fields is the text of each element of index.html, by its id.
	Fields map[string]string `json:"fields"`
	// Workers and Openings are in the order of the solve's.
	Workers  [][]string `json:"workers"`
	Openings []string   `json:"openings"`
}

func textOf(s overview.Solve) (t pageText) {
	workers, solved := map[overview.Health]int{}, 0
	for _, w := range s.Workers {
		workers[w.Health]++
		t.Workers = append(t.Workers, w.Figures())
	}
	for _, o := range s.Openings {
		if o.Verdict != "" {
			solved++
		}
		t.Openings = append(t.Openings, cmp.Or(o.Verdict, o.Searched()))
	}
	elapsed := words.Duration(math.Round(s.Seconds))
	t.Fields = map[string]string{
		"title":   cmp.Or(s.Title, "tiqtaq"),
		"note":    cmp.Or(notes[s.State], s.Reason),
		"percent": words.Fraction(&s.Progress),
		"times":   elapsed + " so far · " + s.TimeLeft(),
		"rate":    words.Large(math.Round(s.NodesPerSecond)),
		"nodes":   words.Large(float64(s.Nodes)) + " nodes in this run",
		"queue":   words.Whole(s.Tasks.Queued),
		"tasks":   fmt.Sprintf("%s to come, %s running, %s done", words.Whole(s.Tasks.Waiting), words.Whole(s.Tasks.Running), words.Whole(s.Tasks.Done)),
		"hits":    words.Fraction(s.MemoHitRate),
		"fill":    "",
		"alive":   words.Whole(s.WorkersAlive),
		"sick":    fmt.Sprintf("%d slow, %d dead, %s redelivered", workers[overview.Slow], workers[overview.Dead], words.Whole(s.Redeliveries)),
		"solved":  fmt.Sprintf("%d of %d solved", solved, len(s.Openings)),
	}
	if s.MemoFill != nil {
		t.Fields["fill"] = words.Fraction(s.MemoFill) + " full"
	}
	if s.State == overview.Solved {
		t.Fields["times"], t.Fields["rate"] = "took "+elapsed, words.Large(math.Round(float64(s.Nodes)/cmp.Or(s.Seconds, 1)))
	}
	return t
}
