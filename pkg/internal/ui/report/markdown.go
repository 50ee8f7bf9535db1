package report

import (
	"fmt"
	"io"
	"regexp"
	"strings"
)

func writeMarkdown(writing Writing, w io.Writer) error {
	d := writing.document()
	parts := []string{"# " + markdownText(d.Title) + "\n"}
	for _, b := range d.Blocks {
		parts = append(parts, markdown(b))
	}
	_, err := io.WriteString(w, spaced(parts...))
	return err
}

func markdown(b block) (text string) {
	switch b := b.(type) {
	case heading:
		return "## " + markdownText(string(b)) + "\n"
	case paragraph:
		return markdownText(string(b)) + "\n"
	case caption:
		return "**" + markdownText(string(b)) + "**\n"
	case step:
		if b.Number > 0 {
			text = fmt.Sprintf("**%d.** ", b.Number)
		}
		return text + markdownText(b.Text) + "\n"
	case items:
		for _, item := range b {
			text += "- " + markdownText(item) + "\n"
		}
		return text
	case commands:
		return fenced(strings.Join(b, "\n"))
	case table:
		text = markdownRow(b.Headings) + strings.Repeat("|---", len(b.Headings)) + "|\n"
		for _, r := range b.Rows {
			text += markdownRow(texts(r.Cells))
		}
		return spaced(text, fenced(b.gallery()), fenced(b.chart()))
	default:
		return fenced(b.text())
	}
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

func markdownRow(texts []string) (line string) {
	for _, text := range texts {
		line += "| " + markdownText(text) + " "
	}
	return line + "|\n"
}
