package draw

import (
	"cmp"
	"html"
	"math"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// bows are how far the middle of a link may lie to one side.
var bows = []float64{0, 14, -14, 28, -28, 42, -42, 56, -56}

func (s *canvas) link(b game.Board, index int, marks []placed) {
	link, ends := b.Links[index], endsOf(b, index, marks)
	if ends[0] == ends[1] {
		return
	}
	wave, step := 0.0, 8.0
	if link.Style == game.Entangled {
		wave, step = 3.5, 2
	}
	bow := slices.MinFunc(bows, func(x, y float64) int {
		return cmp.Compare(clutter(b, ends, x, marks), clutter(b, ends, y, marks))
	})
	s.add(`<polyline class="link %s player-%d" points="`, html.EscapeString(string(link.Style)), link.Player)
	for _, p := range curve(ends, bow, wave, step) {
		s.add("%.1f,%.1f ", p.x, p.y)
	}
	s.add(`"/>`)
}

// endsOf finds the two marks that a link is about. If they cannot be told, it takes the middles of the squares.
func endsOf(b game.Board, index int, marks []placed) [2]point {
	link, earlier := b.Links[index], 0
	for _, other := range b.Links[:index] {
		if other.Player == link.Player && other.From == link.From && other.To == link.To {
			earlier++
		}
	}
	for _, from := range marks {
		to := slices.IndexFunc(marks, func(m placed) bool { return m.cell == link.To && m.Text == from.Text })
		if from.cell != link.From || from.Player != link.Player || to < 0 {
			continue
		}
		if earlier == 0 {
			return [2]point{from.point, marks[to].point}
		}
		earlier--
	}
	return [2]point{inCell(b, link.From, point{50, 46}), inCell(b, link.To, point{50, 46})}
}

// curve has points a step apart, on a line with a bow and with ripples of the wave's height.
func curve(ends [2]point, bow, wave, step float64) (points []point) {
	from, to := ends[0], ends[1]
	length := math.Hypot(to.x-from.x, to.y-from.y)
	along := point{(to.x - from.x) / length, (to.y - from.y) / length}
	for t := 0.0; t <= length; t += step {
		across := bow*math.Sin(math.Pi*t/length) + wave*math.Sin(t/2.6)
		points = append(points, point{from.x + t*along.x + across*along.y, from.y + t*along.y - across*along.x})
	}
	return points
}

// clutter is least for the bow that best keeps a link on the board and clear of other marks.
func clutter(b game.Board, ends [2]point, bow float64, marks []placed) float64 {
	cost := math.Abs(bow) / 8
	for _, p := range curve(ends, bow, 0, 6) {
		if min(p.x, p.y, float64(b.Cols)*side-p.x, float64(b.Rows)*side-p.y) < 6 {
			cost += 100
		}
		for _, m := range marks {
			if m.point != ends[0] && m.point != ends[1] {
				cost += max(0, 40*m.scale-math.Hypot(m.x-p.x, m.y-p.y))
			}
		}
	}
	return cost
}
