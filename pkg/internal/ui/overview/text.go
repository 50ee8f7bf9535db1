package overview

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// TimeLeft says how long the rest should take.
func (s Solve) TimeLeft() string {
	if s.SecondsLeft == nil {
		return "time left unknown"
	}
	return "about " + words.Duration(math.Round(*s.SecondsLeft)) + " left"
}

// Searched says how far an opening has come.
func (o Opening) Searched() string { return words.Fraction(&o.Progress) + " searched" }

// StartsSolved says how far a layer has come.
func StartsSolved(l wire.Layer) string { return words.Whole(l.Done) + " of " + words.Whole(l.Starts) }

// Answer is the result in words, or nothing if there is none yet.
func (s Solve) Answer() string {
	const named = 6
	answer, best := "With best play: "+s.Verdict+".", strings.Join(s.BestMoves[:min(len(s.BestMoves), named)], ", ")
	switch {
	case s.Verdict == "":
		return ""
	case len(s.BestMoves) == 0:
		return answer
	case s.ValueOnly:
		return answer + " A best move is " + best + "."
	case len(s.BestMoves) == 1:
		return answer + " The best move is " + best + "."
	case len(s.BestMoves) > named:
		best += " and others"
	}
	return answer + " The best moves are " + best + "."
}

// Times says how long the solve has had workers over all its runs, and how long the rest should take.
func (s Solve) Times() string {
	elapsed := words.Duration(math.Round(s.TotalSeconds))
	switch s.State {
	case coordinator.Solved:
		return "took " + words.Duration(s.TotalSeconds)
	case coordinator.Solving, coordinator.Waiting:
		return elapsed + " so far, " + s.TimeLeft()
	}
	return elapsed + " so far"
}

// Summary says in a line how it stands, or why it does not move.
func (s Solve) Summary() string {
	if s.State == coordinator.Solving || s.State == coordinator.Queued {
		return words.Fraction(&s.Progress) + " done, " + s.Times()
	}
	return cmp.Or(s.Answer(), s.Reason)
}

// Brief writes the solve as an entry of a list in a terminal.
func (s Solve) Brief(style terminal.Style) string {
	state := string(s.State)
	if s.Place > 0 {
		state += fmt.Sprintf(", place %d", s.Place)
	}
	return fmt.Sprintf("%s  %s\n%s", terminal.Escape(fmt.Sprintf("%.8s", s.ID)), style.Bold(terminal.Escape(s.Heading)),
		terminal.Hanging("  ", terminal.Escape(state+": "+s.Summary())))
}

// Text writes the solve for a terminal. It came over the network, so none of
// its text is trusted.
func (s Solve) Text(style terminal.Style) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n", style.Bold(terminal.Escape(s.Heading)), s.State)

	fmt.Fprintf(&out, "Progress  %s, %s\n", words.Fraction(&s.Progress), s.Times())
	fmt.Fprintf(&out, "Speed     %s nodes/s, %s nodes in this run\n",
		words.Large(s.NodesPerSecond), words.Large(float64(s.Nodes)))
	fmt.Fprintf(&out, "Tasks     %s queued, %s to come, %s running, %s done, %s redelivered\n",
		words.Whole(s.Tasks.Queued), words.Whole(s.Tasks.Waiting), words.Whole(s.Tasks.Running),
		words.Whole(s.Tasks.Done), words.Whole(s.Redeliveries))
	if s.MemoHitRate != nil {
		fmt.Fprintf(&out, "Memo      %s hits, %s full\n", words.Fraction(s.MemoHitRate), words.Fraction(s.MemoFill))
	}

	if len(s.Workers) > 0 {
		out.WriteString("\n" + s.workerTable(style))
	}
	if s.State == coordinator.Waiting {
		out.WriteString("\n" + terminal.Escape(s.Reason) + "\n")
	}
	if len(s.Layers) > 0 {
		out.WriteString("\n" + s.layerTable(style))
	}
	if len(s.Openings) > 0 {
		out.WriteString("\n" + s.openingTable(style))
	}
	return out.String()
}

func (s Solve) workerTable(style terminal.Style) string {
	var rows [][]string
	for _, w := range s.Workers {
		health := string(w.Health)
		if w.Health == coordinator.Dead || w.Health == coordinator.Slow {
			health = style.Bold(strings.ToUpper(health))
		}
		name, reason := terminal.Escape(w.Name), terminal.Escape(w.Reason)
		rows = append(rows, slices.Concat([]string{name, health}, w.Figures(), []string{reason}))
	}
	columns := []terminal.Column{{Title: "Worker"}, {Title: "State"}}
	for _, column := range Columns {
		columns = append(columns, terminal.Column{Title: column.Title, Right: true})
	}
	return style.Table(append(columns, terminal.Column{Title: "Why idle"}), rows)
}

func (s Solve) layerTable(style terminal.Style) string {
	var rows [][]string
	for _, l := range s.Layers {
		rows = append(rows, []string{terminal.Escape(l.Name), StartsSolved(l)})
	}
	return style.Table([]terminal.Column{{Title: "Later rounds"}, {Title: "Solved", Right: true}}, rows)
}

func (s Solve) openingTable(style terminal.Style) string {
	var rows [][]string
	for _, o := range s.Openings {
		value := cmp.Or(o.Verdict, style.Faint(o.Searched()))
		rows = append(rows, []string{terminal.Escape(o.Move), terminal.Escape(o.Label), value})
	}
	return style.Table([]terminal.Column{{Title: "Opening"}, {Title: "Name"}, {Title: "Value"}}, rows)
}
