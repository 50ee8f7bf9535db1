package draw

import (
	"cmp"
	_ "embed"
	"fmt"
	"html"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
)

// CSS colours the pictures, on light and dark pages. Every page that shows one needs it.
//
//go:embed picture.css
var CSS string

const (
	// side is that of a square, in the picture's own units.
	side = 100.0
	// squarePixels is the same on a page whose CSS does not size the picture.
	squarePixels = 32
)

// SVG draws b as one <svg> element. It has no script, style or id, so a page can
// hold many, and all its text is escaped.
func SVG(b game.Board) string { return picture(b, true) }

// Unnamed is SVG without the names of the squares, for a page that sets its own.
func Unnamed(b game.Board) string { return picture(b, false) }

func picture(b game.Board, named bool) string {
	if !hasGrid(b) {
		return notesSVG(b)
	}
	var s canvas
	s.open(b, point{float64(b.Cols) * side, float64(b.Rows) * side}, squarePixels, describe(b))
	s.tiles(b, named)
	marks := placeMarks(b)
	for i := range b.Links {
		s.link(b, i, marks)
	}
	for _, m := range marks {
		s.mark(b, m)
	}
	for _, win := range b.Wins {
		s.win(b, win)
	}
	return s.close()
}

// notesSVG stands in for a board that has no grid.
func notesSVG(b game.Board) string {
	const lineHeight, letterWidth = 48.0, 22.0
	lines := b.Notes
	if len(lines) == 0 {
		lines = []string{b.Status}
	}
	longest := 0
	for _, line := range lines {
		longest = max(longest, terminal.Width(line))
	}
	var s canvas
	s.open(b, point{float64(longest) * letterWidth, float64(len(lines)) * lineHeight}, squarePixels, describe(b))
	for i, line := range lines {
		s.add(`<text class="note" y="%g" font-size="36">%s</text>`, float64(i)*lineHeight+36, html.EscapeString(line))
	}
	return s.close()
}

type point struct{ x, y float64 }

// inCell counts from the top left of a square.
func inCell(b game.Board, cell int, p point) point {
	return point{float64(cell%b.Cols)*side + p.x, float64(cell/b.Cols)*side + p.y}
}

type canvas struct{ strings.Builder }

func (s *canvas) add(format string, args ...any) { fmt.Fprintf(s, format, args...) }

func (s *canvas) open(b game.Board, size point, pixels float64, label string) {
	s.add(`<svg xmlns="http://www.w3.org/2000/svg" class="picture"`)
	s.add(` data-grid="%s" data-marks="%s"`, look.Of(b).Grid, look.Of(b).Marks)
	s.add(` viewBox="0 0 %g %g" width="%.0f" height="%.0f"`, size.x, size.y, size.x*pixels/side, size.y*pixels/side)
	s.add(` role="img" aria-label="%s">`, html.EscapeString(label))
}

func (s *canvas) close() string { return s.String() + "</svg>" }

// tiles draws the empty grid.
func (s *canvas) tiles(b game.Board, named bool) {
	grid, gap := look.Of(b).Grid, 3.0
	if grid == look.Chequered {
		gap = 0
	}
	for i, cell := range b.Cells {
		at, width, class := inCell(b, i, point{gap, gap}), side-2*gap, "tile"
		if grid == look.Chequered && (i%b.Cols+b.Rows-1-i/b.Cols)%2 == 0 {
			class = "tile dark"
		}
		if grid == look.Shelves {
			width += float64(b.Cols-1) * side
		}
		if grid != look.Shelves || i%b.Cols == 0 {
			s.add(`<rect class="%s" x="%g" y="%g" width="%g" height="%g" rx="%g"/>`, class, at.x, at.y, width, side-2*gap, 4*gap)
		}
		if named {
			s.add(`<text class="label" x="%g" y="%g" font-size="19">%s</text>`, at.x+4, at.y+18, html.EscapeString(cell.Name))
		}
	}
}

// win runs a little past the marks at its ends.
func (s *canvas) win(b game.Board, line game.Link) {
	const beyond = 34
	from, to := inCell(b, line.From, point{50, 47}), inCell(b, line.To, point{50, 47})
	dx, dy := beyond*float64(cmp.Compare(to.x, from.x)), beyond*float64(cmp.Compare(to.y, from.y))
	path := fmt.Sprintf("M%g %gL%g %g", from.x-dx, from.y-dy, to.x+dx, to.y+dy)
	s.add(`<g class="won player-%d"><path class="halo" d="%s"/><path d="%[2]s"/></g>`, line.Player, path)
}
