package report

import (
	_ "embed"
	"html/template"
	"io"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

//go:embed page.html
var pageTemplate string

type page struct {
	Title       string
	Sections    []section
	ValueTitles []string
	BarKey      [3]string
	Moves       []pageMove
}

type pageMove struct {
	Name, Label, Chance, SameAs string
	Best                        bool
	Board                       *game.Board
	Values                      []pageValue
	// Bar holds percentages.
	Bar [3]float64
}

type pageValue struct{ Rounded, Exact string }

func (a Article) writeHTML(w io.Writer) error {
	about := a.about()
	data := page{Title: a.title(), Sections: a.sections(), ValueTitles: valueTitles(about), BarKey: a.barKey()}
	for i, m := range a.Analysis.Moves {
		row := pageMove{Name: m.Name, Label: m.Label, Best: m.Best, SameAs: strings.Join(m.Equivalent, " ")}
		if i < len(a.pictured()) {
			row.Board = new(m.Next.Board())
		}
		if !m.Chance.IsZero() {
			row.Chance = withExact(m.Chance)
		}
		for j, text := range valueCells(about, m.Value) {
			value := pageValue{Rounded: text}
			if n := shares(m.Value)[j]; !about.Scored && !n.IsZero() && !n.Equal(exact.Int(1)) {
				value.Exact = n.String()
			}
			row.Values = append(row.Values, value)
		}
		for j, share := range a.bar(m.Value) {
			row.Bar[j] = 100 * share
		}
		data.Moves = append(data.Moves, row)
	}
	// SVG escapes every text that it is given.
	svg := func(b game.Board) template.HTML { return template.HTML(draw.SVG(b)) }
	t, err := template.New("page").Funcs(template.FuncMap{"svg": svg}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return t.Execute(w, data)
}
