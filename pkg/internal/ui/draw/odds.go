package draw

import (
	"html"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/explain"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// Odds is a board to be drawn with the chances of its squares in place of its marks.
type Odds struct {
	Board   game.Board
	Players [2]string
	Squares []explain.Square
}

// labels says what a square may show. One that is surely empty says nothing.
func (o Odds) labels(s explain.Square, paint func(game.Player, string) string) (labels []string) {
	for player, chance := range s.Marks {
		if !chance.IsZero() {
			labels = append(labels, paint(game.Player(player), o.Players[player])+" "+words.ShortPercent(chance))
		}
	}
	if len(labels) > 0 && !s.Empty().IsZero() {
		labels = append(labels, "empty "+words.ShortPercent(s.Empty()))
	}
	return labels
}

// Text draws the odds for a terminal.
func (o Odds) Text(style terminal.Style) []string {
	const width = len("empty 12.5%")
	cells := make([][]string, len(o.Squares))
	for i, s := range o.Squares {
		cells[i] = append([]string{style.Faint(o.Board.Cells[i].Name)}, o.labels(s, style.Player)...)
	}
	return frame(style, o.Board, cells, width)
}

// SVG draws the odds as SVG draws a board, at about twice the size. Each square is also
// shaded from the left and from the right by the two players' chances.
func (o Odds) SVG() string {
	const lineHeight = 22.0
	var described []string
	var picture canvas
	picture.tiles(o.Board, true)
	for i, s := range o.Squares {
		corner := inCell(o.Board, i, point{})
		picture.shade(corner, 0, s.Marks[game.First], game.First)
		picture.shade(corner, 1-s.Marks[game.Second].Float(), s.Marks[game.Second], game.Second)
		labels := o.labels(s, func(_ game.Player, name string) string { return name })
		for j, label := range labels {
			font := `font-size="20"`
			if terminal.Width(label) > len("X 12.5%") { // It is squeezed to fit, in any typeface.
				font = `font-size="16" textLength="88" lengthAdjust="spacingAndGlyphs"`
			}
			y := corner.y + side/2 + 13 + lineHeight*(float64(j)-float64(len(labels)-1)/2)
			picture.add(`<text class="figure" x="%g" y="%g" %s>%s</text>`, corner.x+side/2, y, font, html.EscapeString(label))
		}
		if len(labels) > 0 {
			described = append(described, o.Board.Cells[i].Name+": "+strings.Join(labels, ", "))
		}
	}
	var s canvas
	size := point{float64(o.Board.Cols) * side, float64(o.Board.Rows) * side}
	s.open(o.Board, size, 55, "The odds of each square. "+strings.Join(described, "; "))
	s.WriteString(picture.String())
	return s.close()
}

// shade covers a share of a square's width, beginning at another share from its left.
func (s *canvas) shade(corner point, from float64, share exact.Number, player game.Player) {
	const gap, inner = 3, side - 6
	if !share.IsZero() {
		s.add(`<rect class="shade player-%d" x="%.1f" y="%g" width="%.1f" height="%g"/>`,
			player, corner.x+gap+inner*from, corner.y+gap, inner*share.Float(), inner)
	}
}
