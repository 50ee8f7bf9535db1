package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

func (a Article) rules(d *document) {
	about := a.about()
	opening := min(len(about.Guide), 2)
	d.add(heading("How the game is played"))
	d.say(about.Guide[:opening]...)
	var kinds items
	for _, kind := range about.MoveKinds {
		kinds = append(kinds, fmt.Sprintf("%s (%s): %s", kind.Name, kind.Example, kind.Help))
	}
	if len(kinds) > 0 {
		d.add(paragraph("These are the things that can happen, each with an example of how it is written:"), kinds)
	}
	if key := draw.Key(a.boards()...); len(key) > 0 {
		d.add(symbols(key))
	}
	d.say(about.Guide[opening:]...)
}

// boards are all that the article pictures.
func (a Article) boards() []game.Board {
	boards := []game.Board{a.Problem.Root.Board()}
	for _, r := range append(a.movesTable().Rows, a.repliesTable().Rows...) {
		if r.Board != nil {
			boards = append(boards, *r.Board)
		}
	}
	for _, step := range a.Line {
		boards = append(boards, step.Move.Next.Board())
	}
	return boards
}

// objective says what best play means, and lists the settings with what each is for.
func (a Article) objective(d *document) {
	about := a.about()
	d.add(heading("What best play means, and the settings"))
	d.say(about.Objective, about.OwnReading)
	var settings items
	for _, o := range a.Options {
		if value, ok := about.Rules[strings.ReplaceAll(o.Name, "-", "_")]; ok {
			settings = append(settings, fmt.Sprintf("--%s %v: %s.", o.Name, value, strings.ReplaceAll(o.Usage, "`", "")))
		}
	}
	d.add(settings)
}

// rulesText is the settings on one line.
func (a Article) rulesText() string {
	rules := a.about().Rules
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(rules)) {
		settings = append(settings, fmt.Sprintf("%s %v", strings.ReplaceAll(name, "_", " "), rules[name]))
	}
	return strings.Join(settings, ", ")
}
