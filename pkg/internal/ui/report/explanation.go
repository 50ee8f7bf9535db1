package report

import (
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/explain"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// namedView is a view with the words that tell it from the other, if there are two.
type namedView struct {
	explain.View
	mode string
}

func views(e explain.Explanation) []namedView {
	if e.Rotated == nil {
		return []namedView{{e.View, ""}}
	}
	return []namedView{{e.View, ", in the standard mode"}, {*e.Rotated, ", in the rotated mode"}}
}

// explanationText is what analyze --explain adds.
func explanationText(style terminal.Style, about game.About, board game.Board, e explain.Explanation) string {
	var parts []string
	for _, v := range views(e) {
		if len(v.Parts) > 0 {
			parts = append(parts, style.Bold("The state"+v.mode)+"\n"+kets(v.Parts).text())
		}
		if len(v.Squares) == 0 {
			continue
		}
		odds := draw.Odds{Board: board, Players: about.Players, Squares: v.Squares}.Text(style)
		title := style.Bold("If the board were observed now" + v.mode)
		parts = append(parts, title+"\n"+strings.Join(odds, "\n")+"\n"+linesTable(about, board, v.Lines).grid(style))
	}
	return strings.Join(append(parts, terminal.Paragraph(style.Faint(e.Note))), "\n")
}

// linesTable has the chance of each line for each player.
func linesTable(about game.About, board game.Board, lines []explain.Line) table {
	t := table{Headings: []string{"Line", about.Players[game.First] + " has it", about.Players[game.Second] + " has it"}}
	for _, line := range lines {
		var squares []string
		for _, cell := range line.Cells {
			squares = append(squares, board.Cells[cell].Name)
		}
		name := strings.Join(squares, "-")
		chances := []words.Figure{words.Chance(line.Marks[game.First]), words.Chance(line.Marks[game.Second])}
		t.Rows = append(t.Rows, row{Name: name, Cells: append(cells(name), chances...)})
	}
	return t
}
