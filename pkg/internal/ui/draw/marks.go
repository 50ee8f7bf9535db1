package draw

import (
	"html"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
)

// placed is a mark with its middle on the picture. At scale 1 it is about 60 units wide.
type placed struct {
	game.Mark
	cell int
	point
	scale float64
}

func placeMarks(b game.Board) (all []placed) {
	for cell, c := range b.Cells {
		for i, m := range c.Marks {
			var at point
			var scale float64
			switch look.Of(b).Marks {
			case look.Numbered:
				at, scale = byNumber(m, i)
			case look.Chessmen:
				at, scale = inGrid(i, len(c.Marks), 50, 94)
			default:
				at, scale = inGrid(i, len(c.Marks), 46, 82)
			}
			all = append(all, placed{m, cell, inCell(b, cell, at), scale})
		}
	}
	return all
}

// inGrid lays a square's marks out in a small grid of that width, and two along its diagonal.
func inGrid(index, count int, middleY, width float64) (at point, scale float64) {
	switch offset := float64(index) - 0.5; count {
	case 1:
		return point{50, middleY}, 1
	case 2:
		return point{50 + offset*width*0.46, middleY + offset*width*0.3}, width / 125
	}
	cols := int(math.Ceil(math.Sqrt(float64(count))))
	rows, step := (count+cols-1)/cols, width/float64(cols)
	x := (float64(index%cols) - float64(cols-1)/2) * step
	y := (float64(index/cols) - float64(rows-1)/2) * step * 0.85
	return point{50 + x, middleY + y}, step / 68
}

// byNumber gives each number its own place, so that small marks stay put as others come.
func byNumber(m game.Mark, index int) (at point, scale float64) {
	if isClassical(m) {
		return point{50, 48}, 1
	}
	_, digits := letterAndNumber(m)
	if number, err := strconv.Atoi(digits); err == nil && number > 0 {
		index = number - 1
	}
	return point{float64(25 + index%3*27), float64(25 + index%9/3*22)}, 0.42
}

func isClassical(m game.Mark) bool { return m.Style == game.Solid || m.Style == game.Locked }

func letterAndNumber(m game.Mark) (letter, number string) {
	_, size := utf8.DecodeRuneInString(m.Text)
	return m.Text[:size], m.Text[size:]
}

func (s *canvas) mark(b game.Board, m placed) {
	s.add(`<g class="mark %s player-%d" transform="translate(%.1f %.1f) scale(%.3g)">`,
		html.EscapeString(string(m.Style)), m.Player, m.x, m.y, m.scale)
	if isPartial(b, m.Mark) {
		s.add(`<g class="partial">`)
	} else {
		s.add(`<g>`)
	}
	switch look.Of(b).Marks {
	case look.Dice:
		s.die(m.Mark)
	case look.Numbered:
		s.numbered(m.Mark)
	case look.Chessmen:
		s.chessman(m.Text)
	case look.Stones:
		s.add(`<circle class="stone" r="25"/>`)
	default:
		s.glyph(m.Text, 19)
	}
	s.add(`</g>`)
	if isPartial(b, m.Mark) {
		s.tally(b, m.Worlds)
	}
	s.add(`</g>`)
}

// label is centred on the origin.
func (s *canvas) label(text string, size float64) {
	s.add(`<text font-size="%.0f" y="%.1f">%s</text>`, size, size*0.35, html.EscapeString(text))
}

// glyph draws X and O as strokes, which look the same whatever fonts there are.
func (s *canvas) glyph(text string, r float64) {
	switch strings.ToLower(text) {
	case "x":
		s.add(`<path class="glyph" stroke-width="%g" d="M-%g -%[2]gL%[2]g %[2]gM%[2]g -%[2]gL-%[2]g %[2]g"/>`, 1.5+r/4, r)
	case "o":
		s.add(`<circle class="glyph" stroke-width="%g" r="%.1f"/>`, 1.5+r/4, r*1.15)
	default:
		s.label(text, 3*r/math.Sqrt(float64(max(utf8.RuneCountInString(text), 1))))
	}
}

// die shows the mark's style by its outline.
func (s *canvas) die(m game.Mark) {
	const (
		body  = `<rect class="body" x="-26" y="-26" width="52" height="52" %s/>`
		badge = `<g class="badge" transform="translate(24 -24)"><circle r="10"/>%s</g>`
	)
	switch m.Style {
	case game.Half:
		s.add(body+badge, `rx="12"`, `<text font-size="13" y="4.5">½</text>`)
		s.glyph(m.Text, 10)
	case game.Entangled:
		s.add(`<circle class="body" r="27"/>`)
		s.glyph(m.Text, 10)
	case game.Cancelled:
		s.add(body, `rx="12" transform="rotate(45) scale(.86)"`)
		s.glyph(m.Text, 8.5)
	case game.Cycle:
		s.add(body, `rx="20"`)
		s.glyph(m.Text, 11)
	case game.Locked:
		s.add(body+badge, `rx="4"`, `<path d="M-4.5-1h9v6h-9zM-2.5-1v-2a2.5 2.5 0 0 1 5 0v2"/>`)
		s.glyph(m.Text, 11)
	default:
		s.add(body, `rx="12"`)
		s.glyph(m.Text, 11)
	}
}

func (s *canvas) numbered(m game.Mark) {
	letter, number := letterAndNumber(m)
	if isClassical(m) {
		s.glyph(letter, 20)
		s.add(`<text font-size="19" x="33" y="32">%s</text>`, html.EscapeString(number))
		return
	}
	corner := 23
	if m.Style == game.Cycle {
		corner = 6
	}
	s.add(`<rect class="body" x="-29" y="-23" width="58" height="46" rx="%d"/>`, corner)
	s.add(`<text font-size="32" y="8">%s<tspan font-size="25" dy="7">%s</tspan></text>`,
		html.EscapeString(strings.ToUpper(letter)), html.EscapeString(number))
}

// chessman gives both sides the filled figures, as text and not as emoji.
func (s *canvas) chessman(text string) {
	piece := strings.Index("kqrbnp", strings.ToLower(text))
	if piece < 0 || len(text) != 1 {
		s.glyph(text, 18)
		return
	}
	colour := "white"
	if text == strings.ToLower(text) {
		colour = "black"
	}
	s.add(`<text class="piece %s" font-size="84" y="29">%c%s</text>`, colour, '♚'+rune(piece), "\ufe0e")
}

// tally says how many worlds hold a mark.
func (s *canvas) tally(b game.Board, worlds int) {
	text := strconv.Itoa(worlds)
	width := float64(16 + 18*len(text))
	if look.Of(b).Marks == look.Chessmen {
		s.add(`<g class="tally" transform="translate(%g 28)">`, 44-width/2)
	} else {
		s.add(`<g class="tally" transform="translate(%.1f -27) scale(.6)">`, 42-width/3)
	}
	s.add(`<rect x="%g" y="-16" width="%g" height="32" rx="16"/>`, -width/2, width)
	s.label(text, 29)
	s.add(`</g>`)
}
