package report

import (
	"io"
	"strconv"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/sheet"
)

// writeRows writes a heading, which any row gives the names for, and then the rows.
func writeRows[R any](w io.Writer, sample R, rows []R, fields func(*sheet.Line, R)) error {
	line := &sheet.Line{Heading: true}
	for _, row := range append([]R{sample}, rows...) {
		fields(line, row)
		line = &sheet.Line{Out: line.End()}
	}
	_, err := w.Write(line.Out)
	return err
}

// addValue adds a value's numbers and any chance as decimals, and then exactly.
func addValue(line *sheet.Line, about game.About, v game.Value, chance *exact.Number) {
	names, numbers := []string{"win", "draw", "loss"}, shares(v)
	if about.Scored {
		names, numbers = []string{"score"}, []exact.Number{v.Score}
	}
	if chance != nil {
		names = append(names, "chance")
		numbers = append(numbers, *chance)
	}
	for i, n := range numbers {
		line.Number(names[i], n.Float())
	}
	for i, n := range numbers {
		line.Exact(names[i]+"_exact", n)
	}
}

func (a Article) writeCSV(w io.Writer) error {
	about := a.about()
	return writeRows(w, evaluate.Move{}, a.ranked().Moves, func(line *sheet.Line, m evaluate.Move) {
		line.Text("move", m.Name)
		line.Text("label", m.Label)
		line.List("equivalent", m.Equivalent)
		line.Plain("best", strconv.FormatBool(m.Best))
		var chance *exact.Number
		if a.Problem.Root.Kind() == game.Chance {
			chance = &m.Chance
		}
		addValue(line, about, m.Value, chance)
		line.Text("game", a.Problem.Spec.Game)
		line.Text("rules", a.rulesText())
		line.List("position", a.Problem.Spec.Moves)
		line.Text("own_reading", about.OwnReading)
	})
}
