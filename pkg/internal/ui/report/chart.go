package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// bar returns the shares of the first player, of neither and of the second. A
// score is drawn against the largest that any move has.
func (a Article) bar(v game.Value) [3]float64 {
	if !a.about().Scored {
		return [3]float64{v.Win.Float(), v.Draw().Float(), v.Loss.Float()}
	}
	largest := 1.0
	for _, m := range a.Analysis.Moves {
		largest = max(largest, math.Abs(m.Value.Score.Float()))
	}
	share := v.Score.Float() / largest
	return [3]float64{max(share, 0), 1 - math.Abs(share), max(-share, 0)}
}

func (a Article) barKey() [3]string {
	about := a.about()
	if about.Scored {
		return [3]string{about.Players[game.First] + "'s margin", "neither", about.Players[game.Second] + "'s margin"}
	}
	return [3]string(words.Headings(about))
}

func (a Article) chart() string {
	const length = 50
	var rows [][]string
	for _, m := range a.pictured() {
		bar := a.bar(m.Value)
		first := int(math.Round(bar[0] * length))
		second := min(int(math.Round(bar[2]*length)), length-first)
		rows = append(rows, []string{
			m.Name, strings.Repeat("█", first) + strings.Repeat("·", length-first-second) + strings.Repeat("▒", second), words.Figures(a.about(), m.Value)[0].Text,
		})
	}
	key := a.barKey()
	return plain.Table([]terminal.Column{{}, {Title: fmt.Sprintf("█ %s   · %s   ▒ %s", key[0], key[1], key[2])}, {Right: true}}, rows)
}
