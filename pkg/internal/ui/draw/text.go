package draw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// PageWidth is how many columns prose and pictures keep within.
const PageWidth = 79

// Board draws b with a key to its marks, its worlds, its notes and its status.
func (k Ink) Board(b game.Board) string {
	lines := k.grid(b)
	lines = append(lines, k.KeyLines(Key(b))...)
	lines = append(lines, k.worlds(b)...)
	for _, note := range b.Notes {
		lines = append(lines, fill(strings.Fields(note), " ", PageWidth)...)
	}
	lines = append(lines, fill(strings.Fields(k.Bold(b.Status)), " ", PageWidth)...)
	return strings.Join(lines, "\n") + "\n"
}

// Picture draws b small and alone: one line to a row of squares.
func (k Ink) Picture(b game.Board) []string {
	if !hasGrid(b) {
		return b.Notes
	}
	cells := make([]string, len(b.Cells))
	width := 1
	for i, cell := range b.Cells {
		cells[i] = strings.Join(k.marks(b, cell), "")
		width = max(width, Width(cells[i]))
	}
	var lines []string
	for row := range slices.Chunk(cells, b.Cols) {
		for i, text := range row {
			if text == "" {
				text = k.Faint("·")
			}
			row[i] = centre(text, width)
		}
		lines = append(lines, strings.Join(row, " "))
	}
	return lines
}

func (k Ink) marks(b game.Board, cell game.Cell) []string {
	texts := make([]string, len(cell.Marks))
	for i, m := range cell.Marks {
		texts[i] = k.Player(m.Player, markText(b, m))
	}
	return texts
}

func markText(b game.Board, m game.Mark) string {
	switch {
	case isPartial(b, m):
		return m.Text + ":" + strconv.Itoa(m.Worlds)
	case m.Style == game.Locked:
		return "[" + m.Text + "]"
	case m.Style == game.Entangled:
		return m.Text + "~"
	case m.Style == game.Cancelled:
		return "<" + m.Text + ">"
	case m.Style == game.Cycle:
		return m.Text + "*"
	case m.Style == game.Half && b.Style != goffStyle:
		return "(" + m.Text + ")"
	default:
		return m.Text
	}
}

// grid draws the squares, each with its name and, under that, its marks.
func (k Ink) grid(b game.Board) []string {
	if !hasGrid(b) {
		return nil
	}
	width := 7
	switch b.Style {
	case chessStyle:
		width = 3
	case goffStyle:
		width = 11
	case heapsStyle:
		width = 4
	}
	cells := make([][]string, len(b.Cells))
	for i, cell := range b.Cells {
		marks := k.marks(b, cell)
		for _, mark := range marks {
			width = max(width, Width(mark))
		}
		if b.Style == chessStyle {
			cells[i] = marks
			continue
		}
		cells[i] = append([]string{k.Faint(cell.Name) + k.partners(b, i)}, fill(marks, " ", width)...)
		width = max(width, Width(cells[i][0]))
	}
	rule := func(left, middle, right string) string {
		return k.Faint(left + strings.Join(slices.Repeat([]string{strings.Repeat("─", width)}, b.Cols), middle) + right)
	}
	lines := []string{rule("┌", "┬", "┐")}
	for row := range b.Rows {
		if row > 0 {
			lines = append(lines, rule("├", "┼", "┤"))
		}
		lines = append(lines, k.row(b, cells[row*b.Cols:][:b.Cols], width)...)
		if b.Style == chessStyle {
			lines[len(lines)-1] += " " + strconv.Itoa(b.Rows-row)
		}
	}
	lines = append(lines, rule("└", "┴", "┘"))
	if b.Style == chessStyle {
		files := ""
		for col := range b.Cols {
			files += " " + centre(string('a'+rune(col)), width)
		}
		lines = append(lines, strings.TrimRight(files, " "))
	}
	return lines
}

func (k Ink) row(b game.Board, cells [][]string, width int) []string {
	named := b.Style != chessStyle
	height := 1
	if named {
		height = 2
	}
	for _, cell := range cells {
		height = max(height, len(cell))
	}
	lines := make([]string, height)
	for i := range lines {
		lines[i] = k.Faint("│")
		for _, cell := range cells {
			text := ""
			if i < len(cell) {
				text = cell[i]
			}
			if i > 0 || !named {
				text = centre(text, width)
			}
			lines[i] += padRight(text, width) + k.Faint("│")
		}
	}
	return lines
}

// partners names the squares linked to square i. Goff's numbers say that already.
func (k Ink) partners(b game.Board, i int) string {
	if b.Style == goffStyle {
		return ""
	}
	text := ""
	for _, link := range b.Links {
		if link.From != i && link.To != i {
			continue
		}
		sign := "-"
		switch link.Style {
		case game.Entangled:
			sign = "~"
		case game.Cancelled:
			sign = "<>"
		default:
		}
		text += " " + sign + b.Cells[link.From+link.To-i].Name
	}
	return k.Faint(text)
}

// worlds draws the first worlds side by side.
func (k Ink) worlds(b game.Board) []string {
	if b.WorldCount < 2 || len(b.Worlds) == 0 {
		return nil
	}
	title := fmt.Sprintf("The %d worlds:", b.WorldCount)
	if len(b.Worlds) < b.WorldCount {
		title = fmt.Sprintf("The first %d of %d worlds:", len(b.Worlds), b.WorldCount)
	}
	pictures := make([][]string, len(b.Worlds))
	for i, world := range b.Worlds {
		pictures[i] = k.Picture(world)
		if world.Status != "" {
			pictures[i] = append(slices.Clone(pictures[i]), k.Faint(world.Status))
		}
	}
	return append([]string{"", title}, SideBySide(pictures)...)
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
					line = padRight(line, column*(width+gap)) + picture[i]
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
