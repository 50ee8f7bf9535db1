package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/sheet"
)

func (a Article) writeCSV(w io.Writer) error {
	about := a.about()
	numbers, _ := columns(about, game.Value{})
	chance := a.Problem.Root.Kind() == game.Chance
	if chance {
		numbers = append(numbers, "chance")
	}
	header := append([]string{"move", "label", "equivalent", "best"}, numbers...)
	for _, name := range numbers {
		header = append(header, name+"_exact")
	}
	records := [][]string{append(header, "game", "rules", "position", "own_reading")}
	for _, m := range a.ranked().Moves {
		_, values := columns(about, m.Value)
		if chance {
			values = append(values, m.Chance)
		}
		record := []string{sheet.Text(m.Name), sheet.Text(m.Label), sheet.Text(strings.Join(m.Equivalent, " ")), strconv.FormatBool(m.Best)}
		for _, n := range values {
			record = append(record, strconv.FormatFloat(n.Float(), 'f', -1, 64))
		}
		for _, n := range values {
			record = append(record, sheet.Exact(n))
		}
		records = append(records, append(record,
			sheet.Text(a.Problem.Spec.Game), sheet.Text(a.rulesText()), sheet.Text(strings.Join(a.Problem.Spec.Moves, " ")), sheet.Text(about.OwnReading)))
	}
	return csv.NewWriter(w).WriteAll(records)
}

// columns gives a value's numbers, with their names.
func columns(about game.About, v game.Value) ([]string, []exact.Number) {
	if about.Scored {
		return []string{"score"}, []exact.Number{v.Score}
	}
	return []string{"win", "draw", "loss"}, shares(v)
}
