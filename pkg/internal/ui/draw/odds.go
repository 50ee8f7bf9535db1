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

// SVG draws the odds as SVG draws a board, at twice the size. Each square is also
// shaded from the left and from the right by the two players' chances.
func (o Odds) SVG() string {
	const lineHeight, scale = 13.0, 56 / side
	var described []string
	var picture canvas
	picture.squares(o.Board)
	for i, s := range o.Squares {
		x, y := corner(o.Board, i)
		picture.shade(x, y, s.Marks[game.First], game.First)
		picture.shade(x+side*(1-s.Marks[game.Second].Float()), y, s.Marks[game.Second], game.Second)
		labels := o.labels(s, func(_ game.Player, name string) string { return name })
		for j, label := range labels {
			font := `font-size="13"`
			if terminal.Width(label) > len("X 12.5%") { // It is squeezed to fit, in any typeface.
				font = `font-size="10" textLength="54" lengthAdjust="spacingAndGlyphs"`
			}
			picture.add(`<text x="%g" y="%g" %s fill="currentColor">%s</text>`,
				x+side/2, y+side/2+8+lineHeight*(float64(j)-float64(len(labels)-1)/2), font, html.EscapeString(label))
		}
		if len(labels) > 0 {
			described = append(described, o.Board.Cells[i].Name+": "+strings.Join(labels, ", "))
		}
	}
	var s canvas
	s.open(float64(o.Board.Cols)*side, float64(o.Board.Rows)*side, scale, "The odds of each square. "+strings.Join(described, "; "))
	s.WriteString(picture.String())
	return s.close()
}

func (s *canvas) shade(x, y float64, chance exact.Number, player game.Player) {
	if !chance.IsZero() {
		s.add(`<rect x="%.1f" y="%g" width="%.1f" height="%g" fill="%s" fill-opacity=".28"/>`, x, y, side*chance.Float(), side, colours[player])
	}
}
