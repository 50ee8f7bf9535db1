package progress

import (
	"strings"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
)

func run(quiet bool, length time.Duration) string {
	var out strings.Builder
	meter := New(&out, quiet)
	for elapsed := time.Duration(0); elapsed < length; elapsed += time.Second / 4 {
		meter.Show(State{Done: 5, Total: 20, Unit: "tasks", Fraction: 0.25, NodesPerSecond: 4.2e6, Elapsed: elapsed, Left: 90 * time.Second})
	}
	meter.Clear()
	return out.String()
}

func TestPlainLinesAreFewAndOnlyForLongWork(t *testing.T) {
	if got := run(false, time.Second) + run(true, time.Hour); got != "" {
		t.Errorf("short or quiet work wrote %q", got)
	}
	if got, want := run(false, 3*time.Second), "2 s: 25%, 5/20 tasks, 4.2 M nodes/s, about 1 min 30 s left\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if n := strings.Count(run(false, time.Hour), "\n"); n < 55 || n > 75 {
		t.Errorf("an hour wrote %d lines, want about one a minute", n)
	}
}

func TestTheBarFitsAnyTerminal(t *testing.T) {
	state := State{Done: 99_999, Total: 100_000, Unit: "tasks", Fraction: 1.5, NodesPerSecond: 123e6, Left: 47 * time.Hour}
	for columns := range 200 {
		if bar := state.bar(columns); terminal.Width(bar) > columns {
			t.Fatalf("%q is wider than %d columns", bar, columns)
		}
	}
}
