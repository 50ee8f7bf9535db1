package draw

import (
	"encoding/xml"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
)

var (
	diceStyle  = look.Define("test dice", look.Look{Marks: look.Dice, CellWidth: 7})
	chessStyle = look.Define("test chess", look.Look{Grid: look.Chequered, Marks: look.Chessmen, CellWidth: 3})
)

func board(style string, marks ...game.Mark) game.Board {
	b := game.Board{Style: style, Rows: 2, Cols: 2, Status: "X to move"}
	for i := range 4 {
		b.Cells = append(b.Cells, game.Cell{Name: strconv.Itoa(i + 1)})
	}
	b.Cells[0].Marks = marks
	return b
}

func TestStylesDifferWithoutColour(t *testing.T) {
	label := regexp.MustCompile(`(aria-label|class)="[^"]*"`)
	for name, picture := range map[string]func(game.Board) string{
		"grid":    func(b game.Board) string { return strings.Join(Grid(terminal.Style{}, b), "\n") },
		"picture": func(b game.Board) string { return strings.Join(SmallText(terminal.Style{}, b), "\n") },
		"SVG":     func(b game.Board) string { return label.ReplaceAllString(SVG(b), "") },
	} {
		seen := map[string]game.MarkStyle{}
		for _, style := range []game.MarkStyle{game.Solid, game.Locked, game.Half, game.Entangled, game.Cancelled, game.Cycle} {
			text := picture(board(diceStyle, game.Mark{Text: "X", Style: style}))
			if other, ok := seen[text]; ok {
				t.Errorf("%s: %s looks like %s", name, style, other)
			}
			seen[text] = style
		}
	}
}

func TestColourMovesNothing(t *testing.T) {
	b := board(diceStyle, game.Mark{Text: "X", Style: game.Half}, game.Mark{Player: game.Second, Text: "O", Style: game.Entangled})
	b.Links = []game.Link{{From: 0, To: 3, Style: game.Half}}
	plain, coloured := Text(terminal.Style{}, b), Text(terminal.Style{Colour: true}, b)
	if stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, ""); stripped != plain || coloured == plain {
		t.Errorf("plain:\n%s\ncoloured:\n%s", plain, coloured)
	}
	lines := Grid(terminal.Style{}, b)
	for _, line := range lines {
		if terminal.Width(line) != terminal.Width(lines[0]) {
			t.Fatalf("the grid is ragged:\n%s", plain)
		}
	}
}

func TestWorldsAreCounted(t *testing.T) {
	b := board(chessStyle, game.Mark{Text: "K", Style: game.Half, Worlds: 3})
	b.WorldCount, b.Worlds = 4, []game.Board{board(chessStyle, game.Mark{Text: "K", Style: game.Solid})}
	for _, want := range []string{"K:3", "3 of the 4 worlds", "The first 1 of 4 worlds"} {
		if text := Text(terminal.Style{}, b); !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestSVGKeepsTextAsText(t *testing.T) {
	const hostile = `<b a="'>&`
	grid := board(diceStyle, game.Mark{Text: hostile, Style: game.Solid})
	grid.Cells[1].Name, grid.Status = hostile, hostile
	chess, numbered := grid, grid
	chess.Style, numbered.Style = chessStyle, look.Define("test numbered", look.Look{Marks: look.Numbered})
	grid.Links = []game.Link{{From: 0, To: 3, Style: hostile}}
	for _, b := range []game.Board{grid, chess, numbered, {Notes: []string{hostile}}} {
		svg := SVG(b)
		if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil || strings.Contains(svg, "<b ") {
			t.Errorf("%v in %s", err, svg)
		}
	}
}
