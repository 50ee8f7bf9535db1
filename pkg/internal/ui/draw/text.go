package draw

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
)

// Text draws b with a key to its marks, its worlds, its notes and its status.
func Text(style terminal.Style, b game.Board) string {
	lines := Grid(style, b)
	lines = append(lines, KeyLines(style, Key(b))...)
	lines = append(lines, worlds(style, b)...)
	for _, note := range b.Notes {
		lines = append(lines, terminal.Fill(strings.Fields(note), " ", terminal.PageWidth)...)
	}
	lines = append(lines, terminal.Fill(strings.Fields(style.Bold(b.Status)), " ", terminal.PageWidth)...)
	return strings.Join(lines, "\n") + "\n"
}

// SmallText draws b small and alone: one line to a row of squares.
func SmallText(style terminal.Style, b game.Board) []string {
	if !hasGrid(b) {
		return b.Notes
	}
	cells := make([]string, len(b.Cells))
	width := 1
	for i, cell := range b.Cells {
		cells[i] = strings.Join(markTexts(style, b, cell), "")
		width = max(width, terminal.Width(cells[i]))
	}
	var lines []string
	for row := range slices.Chunk(cells, b.Cols) {
		for i, text := range row {
			if text == "" {
				text = style.Faint("·")
			}
			row[i] = terminal.Centre(text, width)
		}
		lines = append(lines, strings.Join(row, " "))
	}
	return lines
}

// Line writes b on one line, in the signs of Grid: its rows with / between them,
// and for each square its marks and the squares linked to it, or else a dot.
func Line(b game.Board) string {
	if !hasGrid(b) {
		return strings.Join(b.Notes, " ")
	}
	var line strings.Builder
	line.Grow(8 * len(b.Cells))
	for i, cell := range b.Cells {
		if i%b.Cols > 0 {
			line.WriteByte(' ')
		} else if i > 0 {
			line.WriteString(" / ")
		}
		if len(cell.Marks) == 0 {
			line.WriteByte('.')
			continue
		}
		for _, m := range cell.Marks {
			line.WriteString(markText(b, m))
		}
		for sign, name := range links(b, i) {
			line.WriteString(sign + name)
		}
	}
	return line.String()
}

func markTexts(style terminal.Style, b game.Board, cell game.Cell) []string {
	texts := make([]string, len(cell.Marks))
	for i, m := range cell.Marks {
		texts[i] = style.Player(m.Player, markText(b, m))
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
	case m.Style == game.Half && look.Of(b).Marks != look.Numbered:
		return "(" + m.Text + ")"
	default:
		return m.Text
	}
}

// Grid draws the squares, each with its name and, under that, its marks.
func Grid(style terminal.Style, b game.Board) []string {
	if !hasGrid(b) {
		return nil
	}
	width, chequered := look.Of(b).CellWidth, look.Of(b).Grid == look.Chequered
	cells := make([][]string, len(b.Cells))
	for i, cell := range b.Cells {
		marks := markTexts(style, b, cell)
		for _, mark := range marks {
			width = max(width, terminal.Width(mark))
		}
		if chequered {
			cells[i] = marks
			continue
		}
		cells[i] = append([]string{style.Faint(cell.Name) + partners(style, b, i)}, terminal.Fill(marks, " ", width)...)
		width = max(width, terminal.Width(cells[i][0]))
	}
	return frame(style, b, cells, width)
}

// frame rules b's grid around the lines of text of each square.
func frame(style terminal.Style, b game.Board, cells [][]string, width int) []string {
	chequered := look.Of(b).Grid == look.Chequered
	rule := func(left, middle, right string) string {
		return style.Faint(left + strings.Join(slices.Repeat([]string{strings.Repeat("─", width)}, b.Cols), middle) + right)
	}
	lines := []string{rule("┌", "┬", "┐")}
	for row := range b.Rows {
		if row > 0 {
			lines = append(lines, rule("├", "┼", "┤"))
		}
		lines = append(lines, rowLines(style, b, cells[row*b.Cols:][:b.Cols], width)...)
		if chequered {
			lines[len(lines)-1] += " " + strconv.Itoa(b.Rows-row)
		}
	}
	lines = append(lines, rule("└", "┴", "┘"))
	if chequered {
		files := ""
		for col := range b.Cols {
			files += " " + terminal.Centre(string('a'+rune(col)), width)
		}
		lines = append(lines, strings.TrimRight(files, " "))
	}
	return lines
}

func rowLines(style terminal.Style, b game.Board, cells [][]string, width int) []string {
	named := look.Of(b).Grid != look.Chequered
	height := 1
	if named {
		height = 2
	}
	for _, cell := range cells {
		height = max(height, len(cell))
	}
	lines := make([]string, height)
	for i := range lines {
		lines[i] = style.Faint("│")
		for _, cell := range cells {
			text := ""
			if i < len(cell) {
				text = cell[i]
			}
			if i > 0 || !named {
				text = terminal.Centre(text, width)
			}
			lines[i] += terminal.PadRight(text, width) + style.Faint("│")
		}
	}
	return lines
}

var linkSigns = map[game.MarkStyle]string{game.Entangled: "~", game.Cancelled: "<>"}

// links yields the sign of each link of square i, and the name of its other square. Numbered marks say that already.
func links(b game.Board, i int) iter.Seq2[string, string] {
	return func(yield func(sign, name string) bool) {
		for _, link := range b.Links {
			named := (link.From == i || link.To == i) && look.Of(b).Marks != look.Numbered
			if named && !yield(cmp.Or(linkSigns[link.Style], "-"), b.Cells[link.From+link.To-i].Name) {
				return
			}
		}
	}
}

func partners(style terminal.Style, b game.Board, i int) string {
	text := ""
	for sign, name := range links(b, i) {
		text += " " + sign + name
	}
	return style.Faint(text)
}

// worlds draws the first worlds side by side.
func worlds(style terminal.Style, b game.Board) []string {
	if b.WorldCount < 2 || len(b.Worlds) == 0 {
		return nil
	}
	title := fmt.Sprintf("The %d worlds:", b.WorldCount)
	if len(b.Worlds) < b.WorldCount {
		title = fmt.Sprintf("The first %d of %d worlds:", len(b.Worlds), b.WorldCount)
	}
	pictures := make([][]string, len(b.Worlds))
	for i, world := range b.Worlds {
		pictures[i] = SmallText(style, world)
		if world.Status != "" {
			pictures[i] = append(slices.Clone(pictures[i]), style.Faint(world.Status))
		}
	}
	return append([]string{"", title}, terminal.SideBySide(pictures)...)
}
