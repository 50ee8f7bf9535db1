package draw

import (
	"fmt"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
)

// Symbol explains one style of mark by an example.
type Symbol struct {
	// Board is one square that holds the example.
	Board   game.Board
	Meaning string
	// linked says that Grid names the mark's other square.
	linked bool
}

var styleMeanings = map[game.MarkStyle]string{
	game.Locked:    "locked",
	game.Half:      "in superposition",
	game.Entangled: "entangled",
	game.Cancelled: "in a cancel",
	game.Cycle:     "on the cycle",
}

// Key explains each style of mark on the boards by its first example.
func Key(boards ...game.Board) []Symbol {
	var key []Symbol
	seen := map[game.MarkStyle]bool{}
	for _, b := range boards {
		for _, cell := range b.Cells {
			for _, m := range cell.Marks {
				meaning := styleMeanings[m.Style]
				if isPartial(b, m) {
					meaning = fmt.Sprintf("is there in %d of the %d worlds", m.Worlds, b.WorldCount)
				}
				if meaning != "" && !seen[m.Style] {
					seen[m.Style] = true
					square := game.Board{
						Style: b.Style, Rows: 1, Cols: 1, Cells: []game.Cell{{Marks: []game.Mark{m}}}, WorldCount: b.WorldCount,
					}
					key = append(key, Symbol{square, meaning, len(b.Links) > 0 && look.Of(b).Marks != look.Numbered})
				}
			}
		}
	}
	return key
}

// KeyLines writes a key for a terminal.
func KeyLines(style terminal.Style, key []Symbol) []string {
	meanings := make([]string, len(key))
	for i, symbol := range key {
		meanings[i] = style.Faint(markText(symbol.Board, symbol.Board.Cells[0].Marks[0]) + " " + symbol.Meaning)
	}
	return terminal.Fill(meanings, "   ", terminal.PageWidth)
}

// LinkNote explains the signs that Grid writes after a square's name, if the key's boards have any.
func LinkNote(key []Symbol) string {
	if !slices.ContainsFunc(key, func(symbol Symbol) bool { return symbol.linked }) {
		return ""
	}
	return "A sign and a number after a square's own, such as -9, name the other square of a move."
}
