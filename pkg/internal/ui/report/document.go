package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/explain"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// document is an article in no format yet.
type document struct {
	Title  string
	Blocks []block
}

// block is one of the types below. Each can be set as plain text, which any format may fall back on.
type block interface{ text() string }

type (
	heading   string
	paragraph string
	// caption names what follows it.
	caption string
	items   []string
	// commands are lines to copy.
	commands []string
	// step is a paragraph about one move. What comes between turns has no Number.
	step struct {
		Number int
		Text   string
	}
	// scene is a board, and beside it the odds of its squares.
	scene struct {
		Board game.Board
		Odds  []captionedOdds
	}
	// symbols explain the marks in the pictures.
	symbols []draw.Symbol
	// kets are the parts of a quantum state.
	kets []explain.Part
	// table may give its rows a picture and a bar, which a format without room for them sets below it.
	table struct {
		Headings []string
		Rows     []row
		// BarKey names the three parts of a bar.
		BarKey [3]string
	}
)

type captionedOdds struct {
	draw.Odds
	Caption string
}

type row struct {
	// Name stands for the row outside its table.
	Name   string
	Cells  []words.Figure
	Marked bool
	Board  *game.Board
	Bar    *bar
}

// bar has the shares of the first player, of neither and of the second.
type bar struct {
	Shares [3]float64
	Figure string
}

func (d *document) add(blocks ...block) { d.Blocks = append(d.Blocks, blocks...) }

func (d *document) say(paragraphs ...string) {
	for _, text := range paragraphs {
		if text != "" {
			d.add(paragraph(text))
		}
	}
}

// addTable sets exact numbers that are too long for their cells in a table of their own.
func (d *document) addTable(t table) {
	const longest = len("1023/1024")
	if !t.has(func(cell words.Figure) bool { return len(cell.Exact) > longest }) {
		d.add(t.trimmed())
		return
	}
	rounded, exact := t.apart()
	d.add(rounded.trimmed(), exact)
}

func cells(texts ...string) []words.Figure {
	figures := make([]words.Figure, len(texts))
	for i, text := range texts {
		figures[i].Text = text
	}
	return figures
}

// tableOf takes the headings first.
func tableOf(texts [][]string) table {
	t := table{Headings: texts[0]}
	for _, line := range texts[1:] {
		t.Rows = append(t.Rows, row{Cells: cells(line...)})
	}
	return t
}

func (t table) has(test func(words.Figure) bool) bool {
	return slices.ContainsFunc(t.Rows, func(r row) bool { return slices.ContainsFunc(r.Cells, test) })
}

// HasBoards reports whether any row has a picture.
func (t table) HasBoards() bool {
	return slices.ContainsFunc(t.Rows, func(r row) bool { return r.Board != nil })
}

// HasBars reports whether any row has a bar.
func (t table) HasBars() bool {
	return slices.ContainsFunc(t.Rows, func(r row) bool { return r.Bar != nil })
}

// columns keeps those in which some cell passes the test, with each cell as changed.
func (t table) columns(test func(words.Figure) bool, changed func(words.Figure) words.Figure) table {
	kept := table{Rows: slices.Clone(t.Rows), BarKey: t.BarKey}
	for i := range kept.Rows {
		kept.Rows[i].Cells = nil
	}
	for column, heading := range t.Headings {
		if !slices.ContainsFunc(t.Rows, func(r row) bool { return test(r.Cells[column]) }) {
			continue
		}
		kept.Headings = append(kept.Headings, heading)
		for i, r := range t.Rows {
			kept.Rows[i].Cells = append(kept.Rows[i].Cells, changed(r.Cells[column]))
		}
	}
	return kept
}

func hasText(cell words.Figure) bool  { return cell.Text != "" }
func hasExact(cell words.Figure) bool { return cell.Exact != "" }

// trimmed leaves out the empty columns.
func (t table) trimmed() table {
	return t.columns(hasText, func(cell words.Figure) words.Figure { return cell })
}

// certain has the exact numbers that words.Chance leaves out.
var certain = map[string]string{"0.00%": "0", "100.00%": "1"}

// apart parts the rounded figures from the exact ones.
func (t table) apart() (rounded, exact table) {
	rounded = t.columns(hasText, func(cell words.Figure) words.Figure { return words.Figure{Text: cell.Text} })
	exact = t.columns(hasExact, func(cell words.Figure) words.Figure {
		return words.Figure{Text: cmp.Or(cell.Exact, certain[cell.Text], cell.Text)}
	})
	exact.Headings = append([]string{"Exactly"}, exact.Headings...)
	for i, r := range exact.Rows {
		exact.Rows[i] = row{Cells: append(cells(r.Name), r.Cells...)}
	}
	return rounded, exact
}

// newBar draws a score against the largest among all the values.
func newBar(about game.About, v game.Value, all []game.Value) *bar {
	b := &bar{[3]float64{v.Win.Float(), v.Draw().Float(), v.Loss.Float()}, words.Figures(about, v)[0].Text}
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

func barKey(about game.About) [3]string {
	if about.Scored {
		return [3]string{about.Players[game.First] + "'s margin", "neither", about.Players[game.Second] + "'s margin"}
	}
	return [3]string(words.Headings(about))
}
