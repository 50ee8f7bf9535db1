package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

//go:embed page.html
var pageTemplate string

func writeHTML(writing Writing, w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		// SVG escapes every text that it is given.
		"svg":  func(b game.Board) template.HTML { return template.HTML(draw.SVG(b)) },
		"odds": func(o draw.Odds) template.HTML { return template.HTML(o.SVG()) },
		"wordy": func(cell string) bool {
			return strings.Contains(cell, " ") && !strings.Contains(cell, "√") && len(cell) > 14
		},
		"chance":  words.Chance,
		"moves":   (*Article).pageOfMoves,
		"percent": func(share float64) string { return fmt.Sprintf("%.2f", 100*share) },
		"fields":  strings.Fields,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{"Title": writing.title(), "Sections": writing.sections()})
}

// pageOfMoves is what the template "moves" takes.
func (a *Article) pageOfMoves() map[string]any {
	about, values := a.about(), a.moveValues()
	return map[string]any{
		"Headings": words.Headings(about), "BarKey": barKey(about),
		"Moves": eachOutcome(a.ranked()).Moves, "Pictured": len(a.pictured()),
		"LongValues": a.hasLongValues(), "ExactValues": exactRows(about, eachOutcome(a.Analysis)),
		"Figures": func(v game.Value) []words.Figure { return words.Figures(about, v) },
		"Bar":     func(v game.Value) bar { return newBar("", about, v, values) },
	}
}
