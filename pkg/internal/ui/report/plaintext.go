package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// plain is the style of what is meant to be pasted elsewhere.
var plain terminal.Style

func (a Article) writeText(w io.Writer) error {
	parts := []string{underlined(a.title(), "=")}
	for _, s := range a.sections() {
		if s.Title != "" {
			parts = append(parts, underlined(s.Title, "-"))
		}
		for _, paragraph := range s.Paragraphs {
			parts = append(parts, terminal.Paragraph(paragraph))
		}
		if s.Board != nil {
			parts = append(parts, draw.Text(plain, *s.Board))
		}
		if s.Moves {
			parts = append(parts, MovesText(plain, a.about(), a.Analysis, false), a.gallery(), a.chart())
		}
		items := ""
		for _, item := range s.Items {
			items += terminal.Hanging("- ", item)
		}
		parts = append(parts, items, keyText(s.Key), tableText(plain, s.Table))
		for _, step := range s.Steps {
			parts = append(parts, terminal.Hanging(fmt.Sprintf("%2d. ", step.Number), step.Text)+indented(draw.SmallText(plain, step.After)))
		}
		parts = append(parts, indented(s.Commands))
	}
	return writeParts(w, parts)
}

func keyText(key []draw.Symbol) string {
	if len(key) == 0 {
		return ""
	}
	return "In the pictures:\n" + indented(draw.KeyLines(plain, key))
}

func writeParts(w io.Writer, parts []string) error {
	_, err := io.WriteString(w, strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n"))
	return err
}

func underlined(title, rule string) string {
	return title + "\n" + strings.Repeat(rule, terminal.Width(title)) + "\n"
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
		pictures = append(pictures, append([]string{m.Name + ":"}, draw.SmallText(plain, m.Next.Board())...))
	}
	return strings.Join(terminal.SideBySide(pictures), "\n")
}
