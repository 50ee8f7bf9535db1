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

func writeText(writing Writing, w io.Writer) error {
	parts := []string{underlined(writing.title(), "=")}
	for _, s := range writing.sections() {
		if s.Title != "" {
			parts = append(parts, underlined(s.Title, "-"))
		}
		for _, paragraph := range s.Paragraphs {
			parts = append(parts, terminal.Paragraph(paragraph))
		}
		if s.Scene != nil {
			parts = append(parts, s.Scene.text())
		}
		if a := s.Moves; a != nil {
			parts = append(parts, MovesText(plain, a.about(), a.ranked(), false), galleryText(a.gallery()), a.chart().text())
		}
		items := ""
		for _, item := range s.Items {
			items += terminal.Hanging("- ", item)
		}
		parts = append(parts, items, keyText(s.Key), tableText(plain, s.Table), s.Chart.text(), indented(s.Notes), galleryText(s.Gallery))
		for _, step := range s.Steps {
			number := "    "
			if step.Number > 0 {
				number = fmt.Sprintf("%2d. ", step.Number)
			}
			parts = append(parts, terminal.Hanging(number, step.Text)+step.After.text())
		}
		parts = append(parts, indented(s.Commands))
	}
	return writeParts(w, parts)
}

func keyText(key []draw.Symbol) string {
	if len(key) == 0 {
		return ""
	}
	text := "In the pictures:\n" + indented(draw.KeyLines(plain, key))
	if note := draw.LinkNote(key); note != "" {
		text += terminal.Paragraph(note)
	}
	return text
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

func (a Article) gallery() (pictures []picture) {
	for _, m := range a.pictured() {
		pictures = append(pictures, picture{m.Name, m.Next.Board()})
	}
	return pictures
}

func galleryText(gallery []picture) string {
	var pictures [][]string
	for _, p := range gallery {
		pictures = append(pictures, append([]string{p.Caption + ":"}, draw.SmallText(plain, p.Board)...))
	}
	return strings.Join(terminal.SideBySide(pictures), "\n")
}
