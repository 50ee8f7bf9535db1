package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

func shares(v game.Value) []exact.Number { return []exact.Number{v.Win, v.Draw(), v.Loss} }

// layout says what a table of moves has room for.
type layout struct{ exact, equivalents bool }

// MovesText is the table of a position's moves or outcomes. The exact numbers
// and the equivalent moves go under it if the page is too narrow for them.
func MovesText(style terminal.Style, about game.About, a evaluate.Analysis, costs bool) string {
	a = eachOutcome(a)
	var (
		table string
		fit   layout
	)
	for _, fit = range []layout{{true, true}, {true, false}, {false, true}, {false, false}} {
		if table = movesTable(style, about, a, costs, fit); style.Fits(table) {
			break
		}
	}
	text := table + terminal.Paragraph(style.Faint(tableKey(about, a, costs)))
	if !fit.equivalents {
		text += equivalents(style, a)
	}
	if !fit.exact && !about.Scored {
		text += "\n" + exactTable(style, about, a)
	}
	return text
}

func equivalents(style terminal.Style, a evaluate.Analysis) string {
	var classes []string
	for _, m := range a.Moves {
		if len(m.Equivalent) > 0 {
			classes = append(classes, m.Name+" = "+strings.Join(m.Equivalent, " "))
		}
	}
	if len(classes) == 0 {
		return ""
	}
	return terminal.Paragraph(style.Faint("Equivalent: " + strings.Join(classes, "; ") + "."))
}

func movesTable(style terminal.Style, about game.About, a evaluate.Analysis, costs bool, fit layout) string {
	chance := a.Position.Kind() == game.Chance
	share := func(f words.Figure) string {
		if !fit.exact || f.Exact == "" {
			return fmt.Sprintf("%7s", f.Text)
		}
		return fmt.Sprintf("%7s %s", f.Text, style.Faint(f.Exact))
	}
	columns := []terminal.Column{{Title: "  Move"}, {}, {Title: " Chance"}}
	if chance {
		columns[0].Title = "  Outcome"
	}
	for i, title := range words.Headings(about) {
		if !about.Scored {
			title = fmt.Sprintf("%7s", title)
		}
		columns = append(columns, terminal.Column{Title: title, Right: about.Scored && i == 0})
	}
	columns = append(columns, terminal.Column{Title: "Cost", Right: true}, terminal.Column{Title: "Same as", Wrap: true})

	var rows [][]string
	for _, m := range a.Moves {
		row := []string{"  " + m.Name, m.Label, ""}
		if m.Best {
			row[0] = style.Bold("* " + m.Name)
		}
		if chance {
			row[2] = share(words.Chance(m.Chance))
		}
		for _, f := range words.Figures(about, m.Value) {
			if !about.Scored {
				f.Text = share(f)
			}
			row = append(row, f.Text)
		}
		cost, same := "", ""
		if fit.equivalents {
			same = strings.Join(m.Equivalent, " ")
		}
		if costs && !chance && !m.Best {
			cost = words.ShortCost(about, a.Cost(m))
		}
		rows = append(rows, append(row, cost, same))
	}
	return style.Table(columns, rows)
}

func tableKey(about game.About, a evaluate.Analysis, costs bool) string {
	if a.Position.Kind() == game.Chance {
		return "Each chance is that outcome's alone."
	}
	mover := about.Players[a.Position.Mover()]
	key := "* best for " + mover + "."
	if about.Scored {
		key += " Scores are from " + about.Players[game.First] + "'s side."
	}
	switch {
	case !costs || a.Moves[len(a.Moves)-1].Best:
		return key
	case about.Scored:
		return key + " Cost: the change in " + mover + "'s score."
	default:
		return key + " Cost: the change in " + mover + "'s chance to win/to lose, in points."
	}
}

// exactTable holds the numbers that are too long for the table of moves.
func exactTable(style terminal.Style, about game.About, a evaluate.Analysis) string {
	texts := [][]string{slices.Concat([]string{"  Exactly", "Chance"}, words.Headings(about))}
	for _, m := range a.Moves {
		row := []string{"  " + m.Name, ""}
		if a.Position.Kind() == game.Chance {
			row[1] = m.Chance.String()
		}
		for _, n := range shares(m.Value) {
			row = append(row, n.String())
		}
		texts = append(texts, row)
	}
	return tableOf(texts).grid(style)
}
