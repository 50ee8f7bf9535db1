package draw

import (
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// The widths of tables in a file or a pipe, and in the widest terminal.
const fileWidth, widestTable = 100, 140

// Ink says how text for a terminal is set. The zero Ink has no colour, and
// keeps tables within PageWidth.
type Ink struct {
	colour bool
	width  int
}

// InkFor colours only for a terminal, and not if NO_COLOR is set.
func InkFor(w io.Writer) Ink {
	columns := Columns(w)
	if columns == 0 {
		return Ink{width: fileWidth}
	}
	return Ink{colour: os.Getenv("NO_COLOR") == "", width: min(columns-1, widestTable)}
}

// Fits reports whether no line of text is too wide for a table.
func (k Ink) Fits(text string) bool {
	for line := range strings.SplitSeq(text, "\n") {
		if Width(line) > k.tableWidth() {
			return false
		}
	}
	return true
}

func (k Ink) tableWidth() int { return max(k.width, PageWidth) }

// Columns returns the width of w, or 0 unless it is a terminal that can redraw a line.
func Columns(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return 0
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	switch {
	case err != nil:
		return 0
	case columns == 0:
		return 80
	default:
		return columns
	}
}

// Bold stresses text.
func (k Ink) Bold(text string) string { return k.paint("1", text) }

// Faint tones text down.
func (k Ink) Faint(text string) string { return k.paint("2", text) }

// Player gives text the colour of a side.
func (k Ink) Player(p game.Player, text string) string {
	return k.paint([2]string{"1;36", "1;33"}[p&1], text)
}

func (k Ink) paint(code, text string) string {
	if !k.colour || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}
