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
	// Fields is the text of each element of index.html, by its id.
	Fields map[string]string `json:"fields"`
	// Workers and Openings are in the order of the solve's.
	Workers  [][]string `json:"workers"`
	Openings []string   `json:"openings"`
}

// noteOn says what the figures do not. listed says that the solve is a standing coordinator's.
func noteOn(s overview.Solve, listed bool) string {
	switch {
	case s.State == overview.Solved && !listed:
		return fmt.Sprintf("The coordinator has printed the result and ended, so this page cannot be loaded again. To print it once more: tiqtaq solve %.8s", s.ID)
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

func textOf(s overview.Solve, listed bool) (t pageText) {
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
	t.Fields = map[string]string{
		"title":   cmp.Or(s.Title, "tiqtaq"),
		"note":    noteOn(s, listed),
		"answer":  s.Answer(),
		"percent": words.Fraction(&s.Progress),
		"times":   s.Times(),
		"rate":    words.Large(math.Round(s.NodesPerSecond)),
		"nodes":   words.Large(float64(s.TotalNodes)) + " nodes in all",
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
	if s.State == overview.Solved && s.TotalSeconds > 0 {
		t.Fields["rate"] = words.Large(math.Round(float64(s.TotalNodes) / s.TotalSeconds))
		t.Fields["nodes"] = "on average; " + t.Fields["nodes"]
	}
	if s.State == overview.Solved || s.State == overview.Stopped || s.State == overview.Failed {
		t.Fields["sick"] = "when the run ended; " + t.Fields["sick"]
	}
	if s.ID == overview.Cluster {
		t.Fields["nodes"] = words.Large(float64(s.Nodes)) + " nodes since it started"
	}
	return t
}
