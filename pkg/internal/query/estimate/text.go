package estimate

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/tiqtaq/tiqtaq/pkg/internal/text/present"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// Text writes the estimate for a person who has that many bytes of memory.
func (e Estimate) Text(title string, memory int64) string {
	row := func(name string, r Range, format func(float64) string) []string {
		return []string{name, format(r.Low), format(r.Likely), format(r.High)}
	}
	rows := [][]string{
		row("Nodes", e.Nodes, present.Large),
		row("Memory", e.MemoryBytes, Bytes),
		row("Time on "+present.Count(e.Threads, "thread"), e.Seconds, Seconds),
	}
	for _, c := range e.Clusters {
		rows = append(rows, row(fmt.Sprintf("Time on %d such workers", c.Workers), c.Seconds, Seconds))
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s: the cost of a solve from an empty state\n\n", present.Line(title))
	out.WriteString(draw.Ink{}.Table([]draw.Column{{}, {Title: "Low", Right: true}, {Title: "Likely", Right: true}, {Title: "High", Right: true}}, rows))
	if e.Measured {
		out.WriteString("\nThe whole search ran while sampling")
	} else {
		fmt.Fprintf(&out, "\nExtrapolated from %s", present.Count(e.Samples, "sampled position"))
	}
	fmt.Fprintf(&out, ", at %s nodes/s on one thread.\n", present.Large(e.NodesPerSecond))
	if e.MemoryBytes.Likely > float64(memory) {
		fmt.Fprintf(&out, "The times assume that the memo fits, and with --memory %s it may not.\n", Bytes(float64(memory)))
	}
	return out.String()
}

// Seconds writes a time of any length.
func Seconds(seconds float64) string {
	const year = 365.25 * 24 * 3600
	if seconds > 2*year {
		return present.Large(seconds/year) + " years"
	}
	return present.Duration(time.Duration(seconds * float64(time.Second)))
}

// Bytes writes a size of any length.
func Bytes(bytes float64) string {
	if bytes >= 1<<63 {
		return present.Large(bytes/(1<<60)) + " EiB"
	}
	return humanize.IBytes(uint64(bytes))
}
