package draw

import "strings"

// Column is the heading and alignment of one column of a table.
type Column struct {
	Title string
	Right bool
}

// Table lays rows out under their headings. A column with no text is left out.
func (k Ink) Table(columns []Column, rows [][]string) string {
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
		var line []string
		for i, text := range row {
			switch {
			case widths[i] == 0:
			case columns[i].Right:
				line = append(line, spaces(widths[i]-Width(text))+text)
			default:
				line = append(line, padRight(text, widths[i]))
			}
		}
		out.WriteString(strings.TrimRight(strings.Join(line, "  "), " ") + "\n")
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
