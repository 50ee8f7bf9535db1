package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// plain is the ink of what is meant to be pasted elsewhere.
var plain draw.Ink

func (a Article) writeText(w io.Writer) error {
	parts := []string{underlined(a.title(), "=")}
	for _, s := range a.sections() {
		if s.Title != "" {
			parts = append(parts, underlined(s.Title, "-"))
		}
		for _, paragraph := range s.Paragraphs {
			parts = append(parts, wrap(paragraph))
		}
		if s.Board != nil {
			parts = append(parts, plain.Board(*s.Board))
		}
		if s.Moves {
			parts = append(parts, MovesText(plain, a.about(), a.Analysis, false), a.gallery(), a.chart())
		}
		items := ""
		for _, item := range s.Items {
			items += hanging("- ", item)
		}
		parts = append(parts, items, keyText(s.Key))
		if s.Table != nil {
			columns := make([]draw.Column, len(s.Table[0]))
			for i, title := range s.Table[0] {
				columns[i].Title = title
			}
			parts = append(parts, plain.Table(columns, s.Table[1:]))
		}
		for _, step := range s.Steps {
			parts = append(parts, hanging(fmt.Sprintf("%2d. ", step.Number), step.Text)+indented(plain.Picture(step.After)))
		}
		parts = append(parts, indented(s.Commands))
	}
	return writeParts(w, parts)
}

func keyText(key []draw.Symbol) string {
	if len(key) == 0 {
		return ""
	}
	return "In the pictures:\n" + indented(plain.KeyLines(key))
}

func writeParts(w io.Writer, parts []string) error {
	_, err := io.WriteString(w, strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n"))
	return err
}

func underlined(title, rule string) string {
	return title + "\n" + strings.Repeat(rule, draw.Width(title)) + "\n"
}

func hanging(bullet, text string) string {
	wrapped := strings.TrimSuffix(draw.Wrap(text, draw.PageWidth-len(bullet)), "\n")
	return bullet + strings.ReplaceAll(wrapped, "\n", "\n"+strings.Repeat(" ", len(bullet))) + "\n"
}

func indented(lines []string) string {
	text := ""
	for _, line := range lines {
		text += strings.TrimRight("    "+line, " ") + "\n"
	}
	return text
}

func (a Article) gallery() string {
	var pictures [][]string
	for _, m := range a.pictured() {
		pictures = append(pictures, append([]string{m.Name + ":"}, plain.Picture(m.Next.Board())...))
	}
	return strings.Join(draw.SideBySide(pictures), "\n")
}

// bar returns the shares of the first player, of neither and of the second. A
// score is drawn against the largest that any move has.
func (a Article) bar(v game.Value) [3]float64 {
	if !a.about().Scored {
		return [3]float64{v.Win.Float(), v.Draw().Float(), v.Loss.Float()}
	}
	largest := 1.0
	for _, m := range a.Analysis.Moves {
		largest = max(largest, math.Abs(m.Value.Score.Float()))
	}
	share := v.Score.Float() / largest
	return [3]float64{max(share, 0), 1 - math.Abs(share), max(-share, 0)}
}

func (a Article) barKey() [3]string {
	about := a.about()
	if about.Scored {
		return [3]string{about.Players[game.First] + "'s margin", "neither", about.Players[game.Second] + "'s margin"}
	}
	return [3]string(shareTitles(about))
}

func (a Article) chart() string {
	const length = 50
	var rows [][]string
	for _, m := range a.pictured() {
		bar := a.bar(m.Value)
		first := int(math.Round(bar[0] * length))
		second := min(int(math.Round(bar[2]*length)), length-first)
		rows = append(rows, []string{
			m.Name, strings.Repeat("█", first) + strings.Repeat("·", length-first-second) + strings.Repeat("▒", second), valueCells(a.about(), m.Value)[0],
		})
	}
	key := a.barKey()
	return plain.Table([]draw.Column{{}, {Title: fmt.Sprintf("█ %s   · %s   ▒ %s", key[0], key[1], key[2])}, {Right: true}}, rows)
}

// movesTable is the table of moves for formats that wrap their own cells.
func (a Article) movesTable() [][]string {
	about, chance := a.about(), a.Problem.Root.Kind() == game.Chance
	second := "Best"
	if chance {
		second = "Chance"
	}
	table := [][]string{slices.Concat([]string{"Move", "Name", second}, valueTitles(about), []string{"Same as"})}
	for _, m := range a.Analysis.Moves {
		row := []string{m.Name, m.Label, ""}
		if chance {
			row[2] = withExact(m.Chance)
		} else if m.Best {
			row[2] = "best"
		}
		cells := valueCells(about, m.Value)
		if !about.Scored {
			for i, n := range shares(m.Value) {
				cells[i] = withExact(n)
			}
		}
		table = append(table, slices.Concat(row, cells, []string{strings.Join(m.Equivalent, " ")}))
	}
	return table
}

func withExact(n exact.Number) string {
	if n.IsZero() || n.Equal(exact.Int(1)) {
		return n.Percent()
	}
	return n.Percent() + " = " + n.String()
}

func (a Article) writeMarkdown(w io.Writer) error {
	parts := []string{"# " + markdownText(a.title()) + "\n"}
	for _, s := range a.sections() {
		if s.Title != "" {
			parts = append(parts, "## "+s.Title+"\n")
		}
		for _, paragraph := range s.Paragraphs {
			parts = append(parts, markdownText(paragraph)+"\n")
		}
		if s.Board != nil {
			parts = append(parts, fenced(plain.Board(*s.Board)))
		}
		if s.Moves {
			parts = append(parts, markdownTable(a.movesTable()), fenced(a.gallery()), fenced(a.chart()))
		}
		items := ""
		for _, item := range s.Items {
			items += "- " + markdownText(item) + "\n"
		}
		parts = append(parts, items, fenced(keyText(s.Key)), markdownTable(s.Table))
		for _, step := range s.Steps {
			parts = append(parts, fmt.Sprintf("**%d.** %s\n", step.Number, markdownText(step.Text)), fenced(strings.Join(plain.Picture(step.After), "\n")))
		}
		parts = append(parts, fenced(strings.Join(s.Commands, "\n")))
	}
	return writeParts(w, parts)
}

func markdownText(text string) string {
	var out strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\`*_[]<>|&~#", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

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
