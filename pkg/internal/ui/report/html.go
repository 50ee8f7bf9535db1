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

func (a Article) writeHTML(w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		// SVG escapes every text that it is given.
		"svg":  func(b game.Board) template.HTML { return template.HTML(draw.SVG(b)) },
		"odds": func(o draw.Odds) template.HTML { return template.HTML(o.SVG()) },
		"wordy": func(cell string) bool {
			return strings.Contains(cell, " ") && !strings.Contains(cell, "√") && len(cell) > 14
		},
		"figures": func(v game.Value) []words.Figure { return words.Figures(a.about(), v) },
		"chance":  words.Chance,
		"bar":     a.bar,
		"percent": func(share float64) string { return fmt.Sprintf("%.2f", 100*share) },
		"fields":  strings.Fields,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Title": a.title(), "Sections": a.sections(), "Headings": words.Headings(a.about()), "BarKey": a.barKey(),
		"Moves": eachOutcome(a.ranked()).Moves, "Pictured": len(a.pictured()),
		"LongValues": a.hasLongValues(), "ExactValues": exactRows(a.about(), eachOutcome(a.Analysis)),
	})
}
