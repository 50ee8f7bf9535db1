package terminal

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// word is what no line may break inside. That includes a number such as (10 - √2)/14.
var word = regexp.MustCompile(`\S*\d [+-] \d*√2\S*|\S+`)

// Words cuts text where a line may break.
func Words(text string) []string { return word.FindAllString(text, -1) }

// Paragraph breaks text at spaces into lines that fit the page, and ends it
// with a newline.
func Paragraph(text string) string { return Hanging("", text) }

// Hanging is Paragraph with a bullet in the margin of its first line.
func Hanging(bullet, text string) string {
	return bullet + strings.Join(Fill(Words(text), " ", PageWidth-len(bullet)), "\n"+spaces(len(bullet))) + "\n"
}

// Width is how many columns of a terminal text takes, leaving out its colours.
func Width(text string) int {
	width := 0
	for {
		plain, rest, found := strings.Cut(text, "\x1b[")
		width += utf8.RuneCountInString(plain)
		if !found {
			return width
		}
		_, text, _ = strings.Cut(rest, "m")
	}
}

// Fill joins as many pieces into each line as fit.
func Fill(pieces []string, between string, width int) []string {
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

func PadRight(text string, width int) string { return text + spaces(width-Width(text)) }

func Centre(text string, width int) string {
	return PadRight(spaces((width-Width(text))/2)+text, width)
}

// SideBySide sets pictures in bands as wide as the page, each followed by an empty line.
func SideBySide(pictures [][]string) []string {
	const gap = 4
	width, height := 1, 0
	for _, picture := range pictures {
		height = max(height, len(picture))
		for _, line := range picture {
			width = max(width, Width(line))
		}
	}
	var lines []string
	for band := range slices.Chunk(pictures, max(1, (PageWidth+gap)/(width+gap))) {
		for i := range height {
			line := ""
			for column, picture := range band {
				if i < len(picture) {
					line = PadRight(line, column*(width+gap)) + picture[i]
				}
			}
			if line = strings.TrimRight(line, " "); line != "" {
				lines = append(lines, line)
			}
		}
		lines = append(lines, "")
	}
	return lines
}
