package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"reflect"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// pageTemplate defines a template for each type of block, by its name.
//
//go:embed page.html
var pageTemplate string

func writeHTML(writing Writing, w io.Writer) error {
	page := template.New("page")
	page.Funcs(template.FuncMap{
		// These three escape every text that they are given.
		"svg":  func(b game.Board) template.HTML { return template.HTML(draw.SVG(b)) },
		"odds": func(o captionedOdds) template.HTML { return template.HTML(o.SVG()) },
		"set": func(b block) (template.HTML, error) {
			var html strings.Builder
			err := page.ExecuteTemplate(&html, reflect.TypeOf(b).Name(), b)
			return template.HTML(html.String()), err
		},
		"pictureCSS": func() template.CSS { return template.CSS(draw.CSS) },
		// unbroken are the pieces between which a line may break.
		"unbroken": terminal.Words,
		"percent":  func(share float64) string { return fmt.Sprintf("%.2f", 100*share) },
		"cramped":  table.cramped,
	})
	if _, err := page.Parse(pageTemplate); err != nil {
		return err
	}
	return page.Execute(w, writing.document())
}

// cramped reports whether a phone has no room for the columns side by side.
func (t table) cramped() bool {
	const phoneLetters, gap = 44, 2
	letters := 0
	for column, heading := range t.Headings {
		widest := 0
		pieces := terminal.Words(heading)
		for _, r := range t.Rows {
			pieces = append(append(pieces, terminal.Words(r.Cells[column].Text)...), r.Cells[column].Exact)
		}
		for _, piece := range pieces {
			widest = max(widest, terminal.Width(piece))
		}
		letters += widest + gap
	}
	return letters > phoneLetters || t.HasBoards() || t.HasBars()
}
