// Package terminal sets text for a terminal: its colours, its width and its tables.
package terminal

import (
	"cmp"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// PageWidth is how many columns prose and pictures keep within.
const PageWidth = 79

// The widths of tables in a file or a pipe, and in the widest terminal.
const fileWidth, widestTable = 100, 140

// Style says how text for a terminal is set. The zero Style has no colour, and
// keeps tables within PageWidth.
type Style struct {
	Colour bool
	width  int
}

// StyleFor colours only for a terminal, and not if NO_COLOR is set.
func StyleFor(w io.Writer) Style {
	columns := Columns(w)
	if columns == 0 {
		return Style{width: fileWidth}
	}
	return Style{Colour: os.Getenv("NO_COLOR") == "", width: min(columns-1, widestTable)}
}

// Columns returns the width of w, or 0 unless it is a terminal that can redraw a line.
func Columns(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return 0
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return 0
	}
	return cmp.Or(columns, 80)
}

// Bold stresses text.
func (s Style) Bold(text string) string { return s.paint("1", text) }

// Faint tones text down.
func (s Style) Faint(text string) string { return s.paint("2", text) }

// Player gives text the colour of a side.
func (s Style) Player(p game.Player, text string) string {
	return s.paint([2]string{"1;36", "1;33"}[p&1], text)
}

func (s Style) paint(code, text string) string {
	if !s.Colour || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}
