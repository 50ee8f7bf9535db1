package report

import (
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/present"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// SolveText is what solve prints.
func (r Result) SolveText(ink draw.Ink) string {
	return r.text(ink, len(r.Problem.Spec.Moves) > 0 || r.Problem.Game.About().Horizon > 0, false)
}

// AnalysisText is what analyze prints: the board too, and what each move costs.
func (r Result) AnalysisText(ink draw.Ink) string { return r.text(ink, true, true) }

func (r Result) text(ink draw.Ink, board, costs bool) string {
	about := r.Problem.Game.About()
	parts := []string{wrap(ink.Bold(r.Heading())) + wrap(about.Objective)}
	if board {
		parts = append(parts, ink.Board(r.Problem.Root.Board()))
	}
	if len(r.Analysis.Moves) > 0 {
		parts = append(parts, MovesText(ink, about, r.Analysis, costs))
	}
	summary := wrap(ink.Bold(r.answer()))
	if r.Problem.Root.Kind() == game.Chance && !about.Scored {
		summary += wrap("Exactly: " + exactly(about, r.Analysis.Value) + ".")
	}
	if len(r.Line) > 0 {
		summary += wrap("The line, against the longest defence: " + strings.Join(lineNames(r.Line), " "))
	}
	if about.OwnReading != "" {
		summary += wrap(about.OwnReading)
	}
	return strings.Join(append(parts, summary+wrap(ink.Faint(effort(r.Stats)))), "\n")
}

func wrap(text string) string { return draw.Wrap(text, draw.PageWidth) }

func shares(v game.Value) []exact.Number { return []exact.Number{v.Win, v.Draw(), v.Loss} }

func shareTitles(about game.About) []string {
	return []string{about.Players[game.First] + " wins", "Draw", about.Players[game.Second] + " wins"}
}

// layout says what a table of moves has room for.
type layout struct{ exact, equivalents bool }

// MovesText is the table of a position's moves or outcomes. The exact numbers
// and the equivalent moves go under it if the page is too narrow for them.
func MovesText(ink draw.Ink, about game.About, a analysis.Analysis, costs bool) string {
	var (
		table string
		fit   layout
	)
	for _, fit = range []layout{{true, true}, {true, false}, {false, true}, {false, false}} {
		if table = movesTable(ink, about, a, costs, fit); ink.Fits(table) {
			break
		}
	}
	text := table + wrap(ink.Faint(tableKey(about, a, costs)))
	if !fit.equivalents {
		text += equivalents(ink, a)
	}
	if !fit.exact && !about.Scored {
		text += "\n" + exactTable(ink, about, a)
	}
	return text
}

func equivalents(ink draw.Ink, a analysis.Analysis) string {
	var classes []string
	for _, m := range a.Moves {
		if len(m.Equivalent) > 0 {
			classes = append(classes, m.Name+" = "+strings.Join(m.Equivalent, " "))
		}
	}
	if len(classes) == 0 {
		return ""
	}
	return wrap(ink.Faint("Equivalent: " + strings.Join(classes, "; ") + "."))
}

func movesTable(ink draw.Ink, about game.About, a analysis.Analysis, costs bool, fit layout) string {
	chance := a.Position.Kind() == game.Chance
	share := func(n exact.Number) string {
		if !fit.exact || n.IsZero() || n.Equal(exact.Int(1)) {
			return fmt.Sprintf("%7s", n.Percent())
		}
		return fmt.Sprintf("%7s %s", n.Percent(), ink.Faint(n.String()))
	}
	columns := []draw.Column{{Title: "  Move"}, {}, {Title: " Chance"}}
	if chance {
		columns[0].Title = "  Outcome"
	}
	if about.Scored {
		columns = append(columns, draw.Column{Title: "Score", Right: true}, draw.Column{Title: "Result"})
	} else {
		for _, title := range shareTitles(about) {
			columns = append(columns, draw.Column{Title: fmt.Sprintf("%7s", title)})
		}
	}
	columns = append(columns, draw.Column{Title: "Cost", Right: true}, draw.Column{Title: "Same as", Wrap: true})

	var rows [][]string
	for _, m := range a.Moves {
		row := []string{"  " + m.Name, m.Label, ""}
		if m.Best {
			row[0] = ink.Bold("* " + m.Name)
		}
		if chance {
			row[2] = share(m.Chance)
		}
		if about.Scored {
			row = append(row, present.Score(m.Value.Score), shortVerdict(about, m.Value))
		} else {
			for _, n := range shares(m.Value) {
				row = append(row, share(n))
			}
		}
		cost, same := "", ""
		if fit.equivalents {
			same = strings.Join(m.Equivalent, " ")
		}
		if costs && !chance && !m.Best {
			cost = shortCost(about, m.Cost)
		}
		rows = append(rows, append(row, cost, same))
	}
	return ink.Table(columns, rows)
}

func shortVerdict(about game.About, v game.Value) string {
	if about.Horizon > 0 {
		verdict, _, _ := strings.Cut(present.Verdict(about, v), " within ")
		return verdict
	}
	return Ending(about, v)
}

func shortCost(about game.About, cost game.Value) string {
	if about.Scored {
		return present.Score(cost.Score.Neg())
	}
	return points(cost.Win.Neg()) + "/" + points(cost.Loss)
}

func tableKey(about game.About, a analysis.Analysis, costs bool) string {
	if a.Position.Kind() == game.Chance {
		return "Each chance includes those of the equivalent outcomes."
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
func exactTable(ink draw.Ink, about game.About, a analysis.Analysis) string {
	columns := []draw.Column{{Title: "  Exactly"}, {Title: "Chance"}}
	for _, title := range shareTitles(about) {
		columns = append(columns, draw.Column{Title: title})
	}
	var rows, tall [][]string
	for _, m := range a.Moves {
		row := []string{"  " + m.Name, ""}
		if !m.Chance.IsZero() {
			row[1] = m.Chance.String()
		}
		for _, n := range shares(m.Value) {
			row = append(row, n.String())
		}
		rows = append(rows, row)
		name := row[0]
		for i, text := range row[1:] {
			if text != "" {
				tall, name = append(tall, []string{name, columns[i+1].Title, text}), ""
			}
		}
	}
	if table := ink.Table(columns, rows); ink.Fits(table) {
		return table
	}
	return ink.Table([]draw.Column{columns[0], {}, {}}, tall)
}
