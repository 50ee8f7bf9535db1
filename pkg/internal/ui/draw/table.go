package draw

import "strings"

// Column is the heading and layout of one column of a table.
type Column struct {
	Title string
	Right bool
	// Wrap lets the last column go on over more lines, to keep within the page.
	Wrap bool
}

// Table lays rows out under their headings. A column with no text is left out.
func (k Ink) Table(columns []Column, rows [][]string) string {
	const gap, leastWrap = 2, 11
	widths := make([]int, len(columns))
	titles := make([]string, len(columns))
	for i, column := range columns {
		titles[i] = k.Bold(column.Title)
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
				line += strings.Join(fill(strings.Fields(text), " ", max(k.tableWidth()-indent, leastWrap)), "\n"+spaces(indent))
			case columns[i].Right:
				line += spaces(widths[i]-Width(text)) + text
			default:
				line += padRight(text, widths[i])
			}
			line += spaces(gap)
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}

// Wrap breaks a paragraph at spaces into lines of at most the given width, and
// ends it with a newline.
func Wrap(text string, width int) string {
	return strings.Join(fill(strings.Fields(text), " ", width), "\n") + "\n"
}

// fill joins as many pieces into each line as fit.
func fill(pieces []string, between string, width int) []string {
	var lines []string
	for _, piece := range pieces {
		if last := len(lines) - 1; last >= 0 && Width(lines[last]+between+piece) <= width {
			lines[last] += between + piece
		} else {
			lines = append(lines, piece)
		}
	}
	return lines
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func padRight(text string, width int) string { return text + spaces(width-Width(text)) }

func centre(text string, width int) string {
	return padRight(spaces((width-Width(text))/2)+text, width)
}
