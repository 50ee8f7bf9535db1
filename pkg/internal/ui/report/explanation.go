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
			parts = append(parts, style.Bold("The state"+v.mode)+"\n"+stateText(v.Parts))
		}
		if len(v.Squares) == 0 {
			continue
		}
		odds := draw.Odds{Board: board, Players: about.Players, Squares: v.Squares}.Text(style)
		parts = append(parts, style.Bold("If the board were observed now"+v.mode)+"\n"+strings.Join(odds, "\n")+"\n"+tableText(style, linesTable(about, board, v.Lines)))
	}
	return strings.Join(append(parts, terminal.Paragraph(style.Faint(e.Note))), "\n")
}

func stateText(parts []explain.Part) string {
	text := ""
	for _, part := range parts {
		text += terminal.Hanging("- ", part.Name+":") + terminal.Hanging("    ", part.State)
	}
	return text
}

// linesTable has the chance of each line for each player, under its headings.
func linesTable(about game.About, board game.Board, lines []explain.Line) [][]string {
	table := [][]string{{"Line", about.Players[game.First] + " has it", about.Players[game.Second] + " has it"}}
	for _, line := range lines {
		table = append(table, []string{lineName(board, line), words.Chance(line.Marks[game.First]).String(), words.Chance(line.Marks[game.Second]).String()})
	}
	return table
}

func lineName(board game.Board, line explain.Line) string {
	var names []string
	for _, cell := range line.Cells {
		names = append(names, board.Cells[cell].Name)
	}
	return strings.Join(names, "-")
}

// tableText sets a table whose first row is its headings.
func tableText(style terminal.Style, table [][]string) string {
	if len(table) < 2 {
		return ""
	}
	columns := make([]terminal.Column, len(table[0]))
	for i, title := range table[0] {
		columns[i].Title = title
	}
	return style.Table(columns, table[1:])
}
