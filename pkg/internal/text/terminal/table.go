package terminal

import "strings"

// Column is the heading and layout of one column of a table.
type Column struct {
	Title string
	Right bool
	// Wrap lets the last column go on over more lines, to keep within the page.
	Wrap bool
}

// Table lays rows out under their headings. A column with no text is left out.
func (s Style) Table(columns []Column, rows [][]string) string {
	const gap, leastWrap = 2, 11
	widths := make([]int, len(columns))
	titles := make([]string, len(columns))
	for i, column := range columns {
		titles[i] = s.Bold(column.Title)
		for _, row := range rows {
			if row[i] != "" {
				widths[i] = max(widths[i], Width(row[i]), Width(column.Title))
			}
		}
	}
	var out strings.Builder
	for _, row := range append([][]string{titles}, rows...) {
		line := ""
		for i, text := range row {
			switch indent := Width(line); {
			case widths[i] == 0:
				continue
			case columns[i].Wrap:
				line += strings.Join(Fill(strings.Fields(text), " ", max(s.tableWidth()-indent, leastWrap)), "\n"+spaces(indent))
			case columns[i].Right:
				line += spaces(widths[i]-Width(text)) + text
			default:
				line += PadRight(text, widths[i])
			}
			line += spaces(gap)
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}

// Fits reports whether no line of text is too wide for a table.
func (s Style) Fits(text string) bool {
	for line := range strings.SplitSeq(text, "\n") {
		if Width(line) > s.tableWidth() {
			return false
		}
	}
	return true
}

func (s Style) tableWidth() int { return max(s.width, PageWidth) }
