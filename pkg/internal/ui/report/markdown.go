package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

func writeMarkdown(writing Writing, w io.Writer) error {
	parts := []string{"# " + markdownText(writing.title()) + "\n"}
	for _, s := range writing.sections() {
		if s.Title != "" {
			parts = append(parts, "## "+s.Title+"\n")
		}
		for _, paragraph := range s.Paragraphs {
			parts = append(parts, markdownText(paragraph)+"\n")
		}
		if s.Scene != nil {
			parts = append(parts, fenced(s.Scene.text()))
		}
		if a := s.Moves; a != nil {
			parts = append(parts, markdownTable(a.movesTable()), fenced(a.longValuesText()), fenced(galleryText(a.gallery())), fenced(a.chart().text()))
		}
		items := ""
		for _, item := range s.Items {
			items += "- " + markdownText(item) + "\n"
		}
		parts = append(parts, items, fenced(keyText(s.Key)), markdownTable(s.Table), fenced(s.Chart.text()), fenced(strings.Join(s.Notes, "\n")), fenced(galleryText(s.Gallery)))
		for _, step := range s.Steps {
			text := markdownText(step.Text) + "\n"
			if step.Number > 0 {
				text = fmt.Sprintf("**%d.** %s", step.Number, text)
			}
			parts = append(parts, text, fenced(step.After.text()))
		}
		parts = append(parts, fenced(strings.Join(s.Commands, "\n")))
	}
	return writeParts(w, parts)
}

// movesTable is the table of moves for formats that wrap their own cells.
func (a Article) movesTable() [][]string {
	about, chance := a.about(), a.Problem.Root.Kind() == game.Chance
	cell := words.Figure.String
	if a.hasLongValues() {
		cell = func(f words.Figure) string { return f.Text }
	}
	second := "Best"
	if chance {
		second = "Chance"
	}
	table := [][]string{slices.Concat([]string{"Move", "Name", second}, words.Headings(about), []string{"Same as"})}
	for _, m := range eachOutcome(a.ranked()).Moves {
		row := []string{m.Name, m.Label, ""}
		if chance {
			row[2] = cell(words.Chance(m.Chance))
		} else if m.Best {
			row[2] = "best"
		}
		for _, f := range words.Figures(about, m.Value) {
			row = append(row, cell(f))
		}
		table = append(table, append(row, strings.Join(m.Equivalent, " ")))
	}
	return table
}

func (a Article) longValuesText() string {
	if !a.hasLongValues() {
		return ""
	}
	return exactTable(plain, a.about(), eachOutcome(a.Analysis))
}

var markdownSyntax = regexp.MustCompile("[\\\\`*_[\\]<>|&~#]")

func markdownText(text string) string { return markdownSyntax.ReplaceAllString(text, `\$0`) }

func fenced(text string) string {
	if text == "" {
		return ""
	}
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "text\n" + strings.TrimRight(text, "\n") + "\n" + fence + "\n"
}

func markdownTable(table [][]string) string {
	var out strings.Builder
	for i, row := range table {
		for _, cell := range row {
			out.WriteString("| " + markdownText(cell) + " ")
		}
		out.WriteString("|\n")
		if i == 0 {
			out.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return out.String()
}
