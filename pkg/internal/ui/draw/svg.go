package draw

import (
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
)

// Lengths in the picture's own units.
const (
	side   = 60.0 // Of a square.
	margin = 2.0
)

// boardScale is how many pixels one of those units takes.
const boardScale = 28 / side

// colours read on light and dark pages. Shape alone tells everything apart too.
var colours = [2]string{"#2f7bd9", "#d9640d"}

// SVG draws b as one <svg> element, about 28 pixels to a square unless CSS
// sizes it. It has no script, style or id, so a page can hold many. Its lines
// take the colour of the text around it, and all its text is escaped.
func SVG(b game.Board) string {
	if !hasGrid(b) {
		return notesSVG(b)
	}
	var s canvas
	s.open(float64(b.Cols)*side, float64(b.Rows)*side, boardScale, describe(b))
	s.squares(b)
	for _, link := range b.Links {
		s.link(b, link)
	}
	for i := range b.Cells {
		s.cell(b, i)
	}
	return s.close()
}

// squares draws the empty grid.
func (s *canvas) squares(b game.Board) {
	for i, cell := range b.Cells {
		x, y := corner(b, i)
		shade := 0.0
		if look.Of(b).Grid == look.Chequered && (i%b.Cols+b.Rows-1-i/b.Cols)%2 == 0 {
			shade = 0.12
		}
		s.add(`<rect x="%g" y="%g" width="%g" height="%g" fill="currentColor" fill-opacity="%g" stroke="currentColor" stroke-opacity=".4" stroke-width="1.5"/>`, x, y, side, side, shade)
		s.add(`<text x="%g" y="%g" font-size="11" text-anchor="start" fill="currentColor" opacity=".6">%s</text>`, x+3, y+11, html.EscapeString(cell.Name))
	}
}

// notesSVG stands in for a board that has no grid.
func notesSVG(b game.Board) string {
	const lineHeight, letterWidth = 32.0, 14.0
	lines := b.Notes
	if len(lines) == 0 {
		lines = []string{b.Status}
	}
	longest := 0
	for _, line := range lines {
		longest = max(longest, terminal.Width(line))
	}
	var s canvas
	s.open(float64(longest)*letterWidth, float64(len(lines))*lineHeight, boardScale, describe(b))
	for i, line := range lines {
		s.add(`<text x="0" y="%g" font-size="24" text-anchor="start" fill="currentColor">%s</text>`, float64(i)*lineHeight+24, html.EscapeString(line))
	}
	return s.close()
}

type canvas struct{ strings.Builder }

func (s *canvas) add(format string, args ...any) { fmt.Fprintf(s, format, args...) }

func (s *canvas) open(width, height, scale float64, label string) {
	width, height = width+2*margin, height+2*margin
	s.add(`<svg xmlns="http://www.w3.org/2000/svg" class="board" viewBox="%g %g %g %g" width="%.0f" height="%.0f" role="img" aria-label="%s" font-family="system-ui,sans-serif" text-anchor="middle">`,
		-margin, -margin, width, height, width*scale, height*scale, html.EscapeString(label))
}

func (s *canvas) close() string { return s.String() + "</svg>" }

func corner(b game.Board, i int) (x, y float64) {
	return float64(i%b.Cols) * side, float64(i/b.Cols) * side
}

// link bows to one side, so that it passes beside a square between its ends.
func (s *canvas) link(b game.Board, link game.Link) {
	x1, y1 := corner(b, link.From)
	x2, y2 := corner(b, link.To)
	length := math.Hypot(x2-x1, y2-y1)
	if length == 0 {
		return
	}
	const clear = 19.0 // Of the marks at its ends.
	alongX, alongY := (x2-x1)/length, (y2-y1)/length
	bow := 0.0
	if length > 1.5*side {
		bow = 26
	}
	wave, stroke := 0.0, `stroke-width="2.5" stroke-dasharray="6 4"`
	switch link.Style {
	case game.Entangled:
		wave, stroke = 3.5, `stroke-width="2.5"`
	case game.Cancelled:
		stroke = `stroke-width="4" stroke-dasharray="0.1 6.5" stroke-linecap="round"`
	case game.Cycle:
		stroke = `stroke-width="3.5"`
	default:
	}
	steps := 12
	if wave != 0 {
		steps = int(length / 3)
	}
	var points []string
	for i := range steps + 1 {
		t := float64(i) / float64(steps)
		along := clear + t*(length-2*clear)
		across := bow*math.Sin(math.Pi*along/length) + wave*math.Sin(along*math.Pi/5.5)
		points = append(points, fmt.Sprintf("%.0f,%.0f", x1+side/2+along*alongX+across*alongY, y1+side/2+along*alongY-across*alongX))
	}
	s.add(`<polyline points="%s" fill="none" stroke="%s" stroke-linejoin="round" opacity=".7" %s/>`, strings.Join(points, " "), colours[link.Player&1], stroke)
}

// cell lays the square's marks out in a small grid of their own.
func (s *canvas) cell(b game.Board, i int) {
	marks := b.Cells[i].Marks
	x, y := corner(b, i)
	if len(marks) == 2 && look.Of(b).Marks != look.Numbered {
		// On a diagonal, two can be larger than side by side.
		const size, offset = 38, 12
		s.mark(b, marks[0], x+side/2+offset, y+side/2-offset, size)
		s.mark(b, marks[1], x+side/2-offset, y+side/2+offset, size)
		return
	}
	cols := int(math.Ceil(math.Sqrt(float64(len(marks)))))
	for j, m := range marks {
		rows := (len(marks) + cols - 1) / cols
		size := (side - 4) / float64(cols)
		if look.Of(b).Marks == look.Numbered && m.Style != game.Solid && m.Style != game.Locked {
			size = min(size, side/2)
		}
		s.mark(b, m, x+side/2+(float64(j%cols)-float64(cols-1)/2)*size, y+side/2+(float64(j/cols)-float64(rows-1)/2)*size, size)
	}
}

// mark draws m in a box of the given size, centred on x and y.
func (s *canvas) mark(b game.Board, m game.Mark, x, y, size float64) {
	s.add(`<g transform="translate(%.1f %.1f) scale(%.2f)" fill="%s">`, x, y, size/side, colours[m.Player&1])
	outline := fmt.Sprintf(`stroke="%s" stroke-width="3"`, colours[m.Player&1])
	text, font := m.Text, 42.0
	switch {
	case look.Of(b).Marks == look.Chessmen:
		text, font = chessFigure(m), 50
	case m.Style == game.Locked:
		s.add(`<rect x="-21" y="-21" width="42" height="42" rx="3" fill-opacity=".2" %s/>`, outline)
		font = 32
	case m.Style == game.Cycle:
		s.add(`<rect x="-28" y="-22" width="56" height="44" rx="12" fill-opacity=".15" %s/>`, outline)
	case look.Of(b).Marks != look.Dice:
	case m.Style == game.Half:
		s.add(`<circle r="20" fill="none" stroke-dasharray="7 5.5" %s/>`, outline)
		font = 28
	case m.Style == game.Entangled:
		s.add(`<circle r="24" fill="none" %s/>`, outline)
		font = 34
	case m.Style == game.Cancelled:
		s.add(`<path d="M0-28 28 0 0 28-28 0z" fill="none" %s/>`, outline)
		font = 28
	}
	if terminal.Width(text) > 1 {
		font *= 0.85
	}
	partial := isPartial(b, m)
	opacity := 1.0
	if partial {
		opacity, font = 0.7, font*0.8
	}
	s.add(`<text y="%.1f" font-size="%.0f" font-weight="600" opacity="%g">%s</text>`, font*0.35, font, opacity, html.EscapeString(text))
	if partial {
		s.add(`<text x="29" y="29" font-size="20" text-anchor="end" fill="currentColor">%d</text>`, m.Worlds)
	}
	s.add(`</g>`)
}

// chessFigure gives hollow figures to capital letters, and filled ones to the rest.
func chessFigure(m game.Mark) string {
	if i := strings.Index("KQRBNPkqrbnp", m.Text); i >= 0 && len(m.Text) == 1 {
		return string('♔'+rune(i)) + "\ufe0e" // As text, not as an emoji.
	}
	return m.Text
}
