package draw

import (
	"io"
	"os"

	"golang.org/x/term"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Ink says whether text for a terminal is coloured. The zero Ink is plain.
type Ink bool

// InkFor colours only for a terminal, and not if NO_COLOR is set.
func InkFor(w io.Writer) Ink { return Ink(Columns(w) > 0 && os.Getenv("NO_COLOR") == "") }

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
	if !k || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}
