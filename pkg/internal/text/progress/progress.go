// Package progress shows how long work is going: a bar that redraws itself on a
// terminal, and plain lines anywhere else.
package progress

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/text/shell"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

const (
	// Interval is how often long work should give its state.
	Interval = 200 * time.Millisecond
	// Work that ends sooner than this shows nothing.
	barDelay, lineDelay = 400 * time.Millisecond, 2 * time.Second
	barInterval         = 100 * time.Millisecond
	// Plain lines come further and further apart, up to this.
	longestLineInterval = time.Minute
	clearLine           = "\r\x1b[K"
)

// State is how far the work has come.
type State struct {
	Done, Total int
	// Unit is what Done counts, in the plural, such as "tasks".
	Unit string
	// Fraction is the share of the work that is done, from 0 to 1, or negative while Total still grows.
	Fraction       float64
	NodesPerSecond float64
	Elapsed        time.Duration
	// Left is the time left, or 0 if there is no estimate yet.
	Left time.Duration
	// Note, if set, says why nothing moves.
	Note string
}

// Of returns the state of work that began at start, and whose parts count the same.
func Of(done, total int, unit string, start time.Time) State {
	fraction := float64(done) / float64(max(total, 1))
	return State{Done: done, Total: total, Unit: unit, Fraction: fraction, Elapsed: time.Since(start)}
}

// WithNodes adds the speed of work that has searched so many.
func (s State) WithNodes(nodes uint64) State {
	s.NodesPerSecond = float64(nodes) / s.Elapsed.Seconds()
	return s
}

// AtThisPace adds the time left, if the rest goes as quickly. Some of the work must be done.
func (s State) AtThisPace() State {
	s.Left = time.Duration(float64(s.Elapsed) * (1/s.Fraction - 1))
	return s
}

// Meter shows states. It is safe for concurrent use.
type Meter struct {
	out   io.Writer
	quiet bool

	mu    sync.Mutex
	next  time.Duration // The Elapsed from which another state is shown.
	drawn string        // The bar that is on the screen.
}

// New returns a meter that writes to out. A quiet one shows no state.
func New(out io.Writer, quiet bool) *Meter { return &Meter{out: out, quiet: quiet} }

// Show shows s, unless the last state was shown only just now.
func (m *Meter) Show(s State) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.quiet || s.Elapsed < max(m.next, barDelay) {
		return
	}
	if columns := terminal.Columns(m.out); columns > 0 {
		m.next, m.drawn = s.Elapsed+barInterval, s.bar(columns-1)
		fmt.Fprint(m.out, clearLine+m.drawn)
	} else if s.Elapsed >= lineDelay {
		m.next = s.Elapsed + min(max(s.Elapsed/2, lineDelay), longestLineInterval)
		fmt.Fprintf(m.out, "%s: %s\n", words.Duration(s.Elapsed.Truncate(time.Second).Seconds()), s.text())
	}
}

// Warn writes a warning above the bar, even if the meter is quiet.
func (m *Meter) Warn(message string) { fmt.Fprintf(m, "%s: warning: %s\n", shell.Program(), message) }

// Write passes whole lines, such as those of a log, to the meter's writer above the bar.
func (m *Meter) Write(lines []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.drawn != "" {
		fmt.Fprint(m.out, clearLine)
		defer fmt.Fprint(m.out, m.drawn)
	}
	return m.out.Write(lines)
}

// Clear takes the bar away and makes the meter ready for other work.
func (m *Meter) Clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.drawn != "" {
		fmt.Fprint(m.out, clearLine)
	}
	m.next, m.drawn = 0, ""
}

func (s State) share() float64 {
	if s.Fraction > 0 {
		return min(s.Fraction, 1)
	}
	return 0
}

func (s State) text() string {
	text := fmt.Sprintf("%d/%d %s", s.Done, s.Total, s.Unit)
	if !(s.Fraction < 0) { // One that is not a number shows as 0%.
		text = fmt.Sprintf("%d%%, %s", int(100*s.share()), text)
	}
	if s.NodesPerSecond >= 1 {
		text += ", " + words.Large(s.NodesPerSecond) + " nodes/s"
	}
	switch {
	case s.Note != "":
		text += ", " + terminal.Escape(s.Note)
	case s.Left > 0:
		text += ", about " + words.Duration(max(s.Left.Round(time.Second), time.Second).Seconds()) + " left"
	}
	return text
}

// bar keeps within the columns, since a line that wraps cannot be redrawn.
func (s State) bar(columns int) string {
	const longest, roomForWords = 30, 62
	text := s.text()
	if length := min(columns-roomForWords, longest); length >= 5 {
		full := int(s.share() * float64(length))
		text = strings.Repeat("█", full) + strings.Repeat("░", length-full) + " " + text
	}
	runes := []rune(text)
	return string(runes[:min(len(runes), columns)])
}
