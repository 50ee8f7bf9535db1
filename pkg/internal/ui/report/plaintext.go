package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// plain is the style of what is meant to be pasted elsewhere.
var plain terminal.Style

func writeText(writing Writing, w io.Writer) error {
	d := writing.document()
	parts := []string{underlined(d.Title, "=")}
	for _, b := range d.Blocks {
		parts = append(parts, b.text())
	}
	_, err := io.WriteString(w, spaced(parts...))
	return err
}

// spaced sets an empty line between the parts that are not empty.
func spaced(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

func underlined(title, rule string) string {
	return title + "\n" + strings.Repeat(rule, terminal.Width(title)) + "\n"
}

func (h heading) text() string   { return underlined(string(h), "-") }
func (p paragraph) text() string { return terminal.Paragraph(string(p)) }
func (c caption) text() string   { return terminal.Paragraph(string(c) + ":") }

func (list items) text() (text string) {
	for _, item := range list {
		text += terminal.Hanging("- ", item)
	}
	return text
}

func (lines commands) text() (text string) {
	for _, line := range lines {
		text += strings.TrimRight("    "+line, " ") + "\n"
	}
	return text
}

func (s step) text() string {
	if s.Number == 0 {
		return terminal.Hanging("    ", s.Text)
	}
	return terminal.Hanging(fmt.Sprintf("%2d. ", s.Number), s.Text)
}

func (s scene) text() string {
	pictures := [][]string{draw.Grid(plain, s.Board)}
	if pictures[0] == nil {
		pictures[0] = draw.SmallText(plain, s.Board)
	}
	for _, odds := range s.Odds {
		pictures = append(pictures, append(odds.Text(plain), odds.Caption))
	}
	return strings.Join(terminal.SideBySide(pictures), "\n")
}

func (key symbols) text() string {
	text := "In the pictures:\n" + commands(draw.KeyLines(plain, key)).text()
	if note := draw.LinkNote(key); note != "" {
		text += terminal.Paragraph(note)
	}
	return text
}

func (parts kets) text() (text string) {
	for _, part := range parts {
		text += terminal.Hanging("- ", part.Name+":") + terminal.Hanging("    ", part.State)
	}
	return text
}

func (t table) text() string { return spaced(t.grid(plain), t.gallery(), t.chart()) }

// grid sets the cells. On a page that is too narrow the exact numbers go below, and failing that each row is a list.
func (t table) grid(style terminal.Style) string {
	columns := make([]terminal.Column, len(t.Headings))
	for i, title := range t.Headings {
		columns[i].Title = title
	}
	columns[len(columns)-1].Wrap = t.HasBoards() // It has names of moves, and never a number that could break.
	var rows [][]string
	for _, r := range t.Rows {
		rows = append(rows, texts(r.Cells))
	}
	if text := style.Table(columns, rows); style.Fits(text) {
		return text
	}
	if t.has(hasExact) {
		rounded, exact := t.apart()
		return spaced(rounded.grid(style), exact.grid(style))
	}
	var lists []string
	for _, r := range rows {
		var list items
		for i, text := range r[1:] {
			if text != "" {
				list = append(list, t.Headings[i+1]+": "+text)
			}
		}
		lists = append(lists, terminal.Paragraph(t.Headings[0]+" "+r[0]+":")+list.text())
	}
	return spaced(lists...)
}

func texts(cells []words.Figure) (all []string) {
	for _, cell := range cells {
		all = append(all, cell.String())
	}
	return all
}

func (t table) gallery() string {
	var pictures [][]string
	for _, r := range t.Rows {
		if r.Board != nil {
			pictures = append(pictures, append([]string{r.Name + ":"}, draw.SmallText(plain, *r.Board)...))
		}
	}
	return strings.Join(terminal.SideBySide(pictures), "\n")
}

func (t table) chart() string {
	if !t.HasBars() {
		return ""
	}
	length := 50
	for _, r := range t.Rows {
		length = min(length, max(30, 68-terminal.Width(r.Name)))
	}
	var rows [][]string
	for _, r := range t.Rows {
		if r.Bar == nil {
			continue
		}
		first := int(math.Round(r.Bar.Shares[0] * float64(length)))
		second := min(int(math.Round(r.Bar.Shares[2]*float64(length))), length-first)
		drawn := strings.Repeat("█", first) + strings.Repeat("·", length-first-second) + strings.Repeat("▒", second)
		rows = append(rows, []string{r.Name, drawn, r.Bar.Figure})
	}
	key := fmt.Sprintf("█ %s   · %s   ▒ %s", t.BarKey[0], t.BarKey[1], t.BarKey[2])
	return plain.Table([]terminal.Column{{}, {Title: key}, {Right: true}}, rows)
}
