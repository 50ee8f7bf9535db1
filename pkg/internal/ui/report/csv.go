package report

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

func (a Article) writeCSV(w io.Writer) error {
	about := a.about()
	numbers := []string{"win", "draw", "loss"}
	if about.Scored {
		numbers = []string{"score"}
	}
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
		values := shares(m.Value)
		if about.Scored {
			values = []exact.Number{m.Value.Score}
		}
		if chance {
			values = append(values, m.Chance)
		}
		record := []string{asText(m.Name), asText(m.Label), asText(strings.Join(m.Equivalent, " ")), strconv.FormatBool(m.Best)}
		for _, n := range values {
			record = append(record, strconv.FormatFloat(n.Float(), 'f', -1, 64))
		}
		for _, n := range values {
			record = append(record, asText(inASCII(n)))
		}
		records = append(records, append(record,
			asText(a.Problem.Spec.Game), asText(a.rulesText()), asText(strings.Join(a.Problem.Spec.Moves, " ")), asText(about.OwnReading)))
	}
	return csv.NewWriter(w).WriteAll(records)
}

// asText puts an apostrophe before whatever a spreadsheet could take for a
// number, a date or a formula: all that does not start with a letter.
func asText(text string) string {
	if text == "" || 'a' <= text[0]|0x20 && text[0]|0x20 <= 'z' {
		return text
	}
	return "'" + text
}

// inASCII spares spreadsheets, which guess at encodings, the root sign.
func inASCII(n exact.Number) string {
	return strings.ReplaceAll(regexp.MustCompile(`(\d)√`).ReplaceAllString(n.String(), "$1*√"), "√2", "sqrt(2)")
}
