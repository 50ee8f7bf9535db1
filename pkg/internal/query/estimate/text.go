package estimate

import (
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// Text writes the estimate for a person who has that many bytes of memory.
func (e Estimate) Text(title string, memory int64) string {
	row := func(name string, r Range, format func(float64) string) []string {
		return []string{name, format(r.Low), format(r.Likely), format(r.High)}
	}
	rows := [][]string{
		row("Nodes", e.Nodes, words.Large),
		row("Memory needed", e.NeededMemoryBytes, words.Bytes[float64]),
		row("Memory that would help", e.MemoryBytes, words.Bytes[float64]),
		row("Time on "+words.Count(e.Threads, "thread"), e.Seconds, words.Duration),
	}
	for _, c := range e.Clusters {
		rows = append(rows, row(fmt.Sprintf("Time on %d such workers", c.Workers), c.Seconds, words.Duration))
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s: the cost of a solve from an empty state\n\n", terminal.Escape(title))
	out.WriteString(terminal.Style{}.Table([]terminal.Column{
		{}, {Title: "Low", Right: true}, {Title: "Likely", Right: true}, {Title: "High", Right: true},
	}, rows))
	out.WriteString(e.layersText())
	if e.Measured {
		out.WriteString("\nThe whole search ran while sampling")
	} else {
		fmt.Fprintf(&out, "\nExtrapolated from %s", words.Count(e.Samples, "sampled position"))
	}
	fmt.Fprintf(&out, ", at %s nodes/s on one thread.\n", words.Large(e.NodesPerSecond))
	switch given := float64(memory); {
	case given < e.NeededMemoryBytes.Likely:
		fmt.Fprintf(&out, "--memory %s is less than is needed, so the solve may take many times as long.\n",
			words.Bytes(memory))
	case given < e.MemoryBytes.Likely:
		fmt.Fprintf(&out, "--memory %s should be enough, though the solve may take up to twice as long as with more.\n",
			words.Bytes(memory))
	}
	return out.String()
}

func (e Estimate) layersText() string {
	if len(e.Layers) == 0 {
		return ""
	}
	var rows [][]string
	for _, l := range e.Layers {
		rows = append(rows, []string{
			l.Name, words.Whole(l.Starts), words.Whole(l.Samples), words.Large(l.Nodes), words.Duration(l.Seconds),
		})
	}
	columns := []terminal.Column{{Title: "It rests on"}}
	for _, title := range []string{"Rounds", "Sampled", "Nodes", "On one thread"} {
		columns = append(columns, terminal.Column{Title: title, Right: true})
	}
	return "\n" + terminal.Style{}.Table(columns, rows)
}
