// Package draw shows a game.Board in a terminal and as SVG, in the look that its
// game defines. No difference between marks rests on colour alone.
package draw

import (
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

func hasGrid(b game.Board) bool { return b.Cols > 0 && b.Rows > 0 && len(b.Cells) == b.Rows*b.Cols }

// isPartial reports whether only some of the board's worlds hold m.
func isPartial(b game.Board, m game.Mark) bool { return m.Worlds > 0 && m.Worlds < b.WorldCount }

// describe says what is on the board in one line, for those who cannot see it.
func describe(b game.Board) string {
	var squares []string
	for _, cell := range b.Cells {
		var marks []string
		for _, m := range cell.Marks {
			switch {
			case isPartial(b, m):
				marks = append(marks, fmt.Sprintf("%s in %d of %d worlds", m.Text, m.Worlds, b.WorldCount))
			case m.Style == game.Solid:
				marks = append(marks, m.Text)
			default:
				marks = append(marks, string(m.Style)+" "+m.Text)
			}
		}
		if len(marks) > 0 {
			squares = append(squares, cell.Name+": "+strings.Join(marks, ", "))
		}
	}
	if len(squares) == 0 {
		return b.Status
	}
	return strings.Join(squares, "; ") + ". " + b.Status
}
