package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// Article is a stored solve, told for readers. Its Stats are totals over every run.
type Article struct {
	Result
	// SolveCommand reproduces the solve, and VerifyCommand checks it.
	SolveCommand, VerifyCommand string
}

// Format is one way to write an Article.
type Format struct {
	Name string
	// UsesLine says that it shows the line of best play.
	UsesLine bool
	Write    func(Article, io.Writer) error
}

// Formats lists the formats, the default first.
func Formats() []Format {
	return []Format{
		{"text", true, Article.writeText},
		{"markdown", true, Article.writeMarkdown},
		{"csv", false, Article.writeCSV},
		{"json", true, Article.writeJSON},
		{"html", true, Article.writeHTML},
	}
}

// section is a part of an article, in no format yet. Its parts appear in this order.
type section struct {
	Title      string
	Paragraphs []string
	Board      *game.Board
	// Moves asks for the table of the root's moves, with pictures and a chart.
	Moves bool
	Items []string
	// Key explains the marks in the pictures.
	Key      []draw.Symbol
	Table    [][]string // The headings first.
	Steps    []step
	Commands []string
}

func (a Article) about() game.About { return a.Problem.Game.About() }

// pictured returns the moves that get a picture.
func (a Article) pictured() []analysis.Move {
	const most = 24
	return a.Analysis.Moves[:min(len(a.Analysis.Moves), most)]
}

func (a Article) title() string {
	if about := a.about(); about.Horizon > 0 {
		return about.Title + ": searched " + words.Count(about.Horizon, "turn") + " deep"
	}
	return a.about().Title + ": solved"
}

// noun is what the root's moves are called.
func (a Article) noun() string {
	switch {
	case a.Problem.Root.Kind() == game.Chance:
		return "outcome"
	case len(a.Problem.Spec.Moves) == 0:
		return "opening"
	default:
		return "move"
	}
}

func (a Article) sections() []section {
	sections := []section{a.lead(), a.rules()}
	if len(a.Analysis.Moves) > 0 {
		sections = append(sections, a.moves())
	}
	if groups := a.groups(); len(groups) > 0 {
		sections = append(sections, a.groupSection(groups))
	}
	if len(a.Line) > 0 {
		sections = append(sections, a.line())
	}
	return append(sections, a.cost())
}

func (a Article) lead() section {
	about, v := a.about(), a.Analysis.Value
	var s section
	text := a.answer()
	if moves := a.Problem.Spec.Moves; len(moves) > 0 {
		text = "This is the position after " + strings.Join(moves, " ") + ". " + text
	}
	if len(a.Problem.Spec.Moves) > 0 || about.Scored {
		s.Board = new(a.Problem.Root.Board())
	}
	if lead := v.Win.Sub(v.Loss); !about.Scored && a.Problem.Root.Kind() != game.End {
		margin, favoured := strings.TrimLeft(words.Points(lead), "+-"), about.Players[words.Winner(lead)]
		if lead.IsZero() {
			text += " Neither player is favoured."
		} else {
			text += fmt.Sprintf(" That favours %s by %s points.", favoured, margin)
		}
		text += " Exactly: " + words.Exactly(about, v) + "."
	}
	s.Paragraphs = []string{text}
	if a.Problem.Root.Kind() == game.Decision {
		s.Paragraphs = append(s.Paragraphs, a.bestAndWorst())
	}
	return s
}

func (a Article) bestAndWorst() string {
	var best []string
	for _, m := range a.Analysis.Moves {
		if m.Best {
			best = append(best, words.Move(m.Move))
		}
	}
	mover, worst := a.about().Players[a.Problem.Root.Mover()], a.Analysis.Moves[len(a.Analysis.Moves)-1]
	if worst.Best {
		return fmt.Sprintf("Every %s has that value, whichever %s chooses.", a.noun(), mover)
	}
	verb := " is "
	if len(best) > 1 {
		verb = "s are "
	}
	return fmt.Sprintf("%s's best %s%s%s. None is worse than %s, which leads to this: %s.",
		mover, a.noun(), verb, list(best, 4), words.Move(worst.Move), words.Verdict(a.about(), worst.Value))
}

func (a Article) rulesText() string {
	rules := a.about().Rules
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(rules)) {
		settings = append(settings, fmt.Sprintf("%s %v", strings.ReplaceAll(name, "_", " "), rules[name]))
	}
	return strings.Join(settings, ", ")
}

func (a Article) rules() section {
	about := a.about()
	s := section{Title: "The rules, and what best play means", Paragraphs: []string{
		about.Objective + " The settings are " + a.rulesText() + ".",
	}}
	if about.OwnReading != "" {
		s.Paragraphs = append(s.Paragraphs, about.OwnReading)
	}
	for _, kind := range about.MoveKinds {
		s.Items = append(s.Items, fmt.Sprintf("%s (%s): %s", kind.Name, kind.Example, kind.Help))
	}
	var boards []game.Board
	for _, m := range a.pictured() {
		boards = append(boards, m.Next.Board())
	}
	for _, step := range a.Line {
		boards = append(boards, step.Move.Next.Board())
	}
	s.Key = draw.Key(boards...)
	return s
}

func (a Article) moves() section {
	all := 0
	for _, m := range a.Analysis.Moves {
		all += 1 + len(m.Equivalent)
	}
	text := "The table has " + words.Count(all, a.noun())
	if all > len(a.Analysis.Moves) {
		text = fmt.Sprintf("Up to symmetry, the %s come down to %d", words.Count(all, a.noun()), len(a.Analysis.Moves))
	}
	order := "the likeliest first"
	if a.Problem.Root.Kind() == game.Decision {
		order = "the best for " + a.about().Players[a.Problem.Root.Mover()] + " first"
	}
	return section{
		Title: "The " + a.noun() + "s", Moves: true,
		Paragraphs: []string{text + ", " + order + ". Each value assumes best play by both sides from there on."},
	}
}

// group is a published name with its openings, the best first.
type group struct {
	name  string
	moves []analysis.Move
}

func (a Article) groups() []group {
	if len(a.Problem.Spec.Moves) > 0 {
		return nil
	}
	var groups []group
	published := a.about().Groups
	for _, m := range a.Analysis.Moves {
		at := slices.IndexFunc(published, func(g game.Group) bool { return slices.Contains(g.Moves, m.Name) })
		if at < 0 {
			continue
		}
		i := slices.IndexFunc(groups, func(g group) bool { return g.name == published[at].Name })
		if i < 0 {
			i, groups = len(groups), append(groups, group{name: published[at].Name})
		}
		groups[i].moves = append(groups[i].moves, m)
	}
	return groups
}

func (a Article) groupSection(groups []group) section {
	about := a.about()
	table := [][]string{slices.Concat([]string{"Name", "Best opening"}, words.Headings(about), []string{"Also covers"})}
	for _, g := range groups {
		var others []string
		for _, m := range g.moves[1:] {
			others = append(others, fmt.Sprintf("%s (%s)", m.Name, words.Figures(about, m.Value)[0].Text))
		}
		row := []string{g.name, g.moves[0].Name}
		for _, f := range words.Figures(about, g.moves[0].Value) {
			row = append(row, f.Text)
		}
		table = append(table, append(row, strings.Join(others, ", ")))
	}
	return section{Title: "By their published names", Table: table, Paragraphs: []string{
		"A published name can cover openings that differ. Each row gives the best of them, and the others with their figure for “" + words.Headings(about)[0] + "”.",
	}}
}

func (a Article) cost() section {
	return section{
		Title: "What it took, and how to repeat it",
		Paragraphs: []string{
			"Every value is exact, not sampled. The solve, over all its runs, took " + effort(a.Stats),
			"The first command solves it again. The second checks the stored result with a separate, plain solver.",
		},
		Commands: []string{a.SolveCommand, a.VerifyCommand},
	}
}

// list joins at most that many items with commas and a last "and".
func list(items []string, most int) string {
	if more := len(items) - most; more > 1 {
		items = append(items[:most:most], fmt.Sprintf("%d more", more))
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}
