package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// chart has a bar for each of some values.
type chart struct {
	Key  [3]string
	Bars []bar
}

type bar struct {
	Name, Figure string
	// Shares are those of the first player, of neither and of the second.
	Shares [3]float64
}

// newBar draws a score against the largest among all the values.
func newBar(name string, about game.About, v game.Value, all []game.Value) bar {
	b := bar{name, words.Figures(about, v)[0].Text, [3]float64{v.Win.Float(), v.Draw().Float(), v.Loss.Float()}}
	if about.Scored {
		largest := 1.0
		for _, other := range all {
			largest = max(largest, math.Abs(other.Score.Float()))
		}
		share := v.Score.Float() / largest
		b.Shares = [3]float64{max(share, 0), 1 - math.Abs(share), max(-share, 0)}
	}
	return b
}

func (c *chart) add(name string, about game.About, v game.Value, all []game.Value) {
	c.Bars = append(c.Bars, newBar(name, about, v, all))
}

func barKey(about game.About) [3]string {
	if about.Scored {
		return [3]string{about.Players[game.First] + "'s margin", "neither", about.Players[game.Second] + "'s margin"}
	}
	return [3]string(words.Headings(about))
}

func (a Article) moveValues() (values []game.Value) {
	for _, m := range a.Analysis.Moves {
		values = append(values, m.Value)
	}
	return values
}

func (a Article) chart() *chart {
	c, values := &chart{Key: barKey(a.about())}, a.moveValues()
	for _, m := range a.pictured() {
		c.add(m.Name, a.about(), m.Value, values)
	}
	return c
}

func (c *chart) text() string {
	if c == nil {
		return ""
	}
	length := 50
	for _, b := range c.Bars {
		length = min(length, max(30, 68-terminal.Width(b.Name)))
	}
	var rows [][]string
	for _, b := range c.Bars {
		first := int(math.Round(b.Shares[0] * float64(length)))
		second := min(int(math.Round(b.Shares[2]*float64(length))), length-first)
		rows = append(rows, []string{b.Name, strings.Repeat("█", first) + strings.Repeat("·", length-first-second) + strings.Repeat("▒", second), b.Figure})
	}
	return plain.Table([]terminal.Column{{}, {Title: fmt.Sprintf("█ %s   · %s   ▒ %s", c.Key[0], c.Key[1], c.Key[2])}, {Right: true}}, rows)
}
