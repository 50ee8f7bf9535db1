package overview

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/tiqtaq/tiqtaq/pkg/internal/text/present"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// Text writes the solve for a terminal. It came over the network, so none of
// its text is trusted.
func (s Solve) Text(ink draw.Ink) string {
	var out strings.Builder
	title := s.Title
	if s.Position != "" {
		title += ", after " + s.Position
	}
	fmt.Fprintf(&out, "%s: %s\n", ink.Bold(present.Line(title)), s.State)

	left := "time left unknown"
	if s.SecondsLeft != nil {
		left = "about " + duration(*s.SecondsLeft) + " left"
	}
	count := func(n int) string { return humanize.Comma(int64(n)) }
	fmt.Fprintf(&out, "Progress  %s, %s so far, %s\n", percent(&s.Progress), duration(s.Seconds), left)
	fmt.Fprintf(&out, "Speed     %s nodes/s, %s nodes in this run\n", present.Large(s.NodesPerSecond), present.Large(float64(s.Nodes)))
	fmt.Fprintf(&out, "Tasks     %s queued, %s to come, %s running, %s done, %s redelivered\n",
		count(s.Tasks.Queued), count(s.Tasks.Waiting), count(s.Tasks.Running), count(s.Tasks.Done), count(int(s.Redeliveries)))
	if s.MemoHitRate != nil {
		fmt.Fprintf(&out, "Memo      %s hits, %s full\n", percent(s.MemoHitRate), percent(s.MemoFill))
	}

	if len(s.Workers) > 0 {
		out.WriteString("\n" + s.workerTable(ink))
	}
	if s.State == Waiting {
		out.WriteString("\nNo worker is alive. The solve goes on as soon as one joins.\n")
	}
	if len(s.Openings) > 0 {
		out.WriteString("\n" + s.openingTable(ink))
	}
	return out.String()
}

func (s Solve) workerTable(ink draw.Ink) string {
	var rows [][]string
	for _, w := range s.Workers {
		health := string(w.Health)
		if w.Health == Dead || w.Health == Slow {
			health = ink.Bold(strings.ToUpper(health))
		}
		rows = append(rows, []string{
			present.Line(w.Name), health, present.Large(w.NodesPerSecond), fmt.Sprintf("%d/%d", w.BusyThreads, w.Threads),
			present.Large(float64(w.Nodes)), humanize.Comma(int64(w.Tasks)), percent(w.MemoHitRate), present.Line(w.Reason),
		})
	}
	return ink.Table([]draw.Column{
		{Title: "Worker"}, {Title: "State"}, {Title: "Nodes/s", Right: true}, {Title: "Threads", Right: true},
		{Title: "Nodes", Right: true}, {Title: "Tasks", Right: true}, {Title: "Memo hits", Right: true}, {Title: "Why idle"},
	}, rows)
}

func (s Solve) openingTable(ink draw.Ink) string {
	var rows [][]string
	for _, o := range s.Openings {
		value := o.Verdict
		if value == "" {
			value = ink.Faint(percent(&o.Progress) + " searched")
		}
		rows = append(rows, []string{present.Line(o.Move), present.Line(o.Label), value})
	}
	return ink.Table([]draw.Column{{Title: "Opening"}, {Title: "Name"}, {Title: "Value"}}, rows)
}

// percent rounds down, so that only what is complete reads 100%.
func percent(fraction *float64) string {
	if fraction == nil {
		return "–"
	}
	return fmt.Sprintf("%.1f%%", float64(int(*fraction*1000))/10)
}

func duration(seconds float64) string {
	const longest = 9e9 // What a time.Duration holds.
	return present.Duration(time.Duration(min(seconds, longest) * float64(time.Second)))
}
