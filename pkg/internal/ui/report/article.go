package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// Article is a stored solve, told for readers. Its Stats are totals over every run.
type Article struct {
	Result
	// Replies are the best answers to the root's first moves, or nil.
	Replies []Reply
	// Options are those of the game's family.
	Options []game.Option
	// SolveCommand reproduces the solve, and VerifyCommand checks it.
	SolveCommand, VerifyCommand string
	// Confirmed is how far that check has got.
	Confirmed verify.Confirmation
}

// section is a part of an article, in no format yet. Its parts appear in this order.
type section struct {
	Title      string
	Paragraphs []string
	Scene      *scene
	// Moves, if set, asks for the table of its root's moves, with pictures and a chart.
	Moves *Article
	Items []string
	// Key explains the marks in the pictures.
	Key   []draw.Symbol
	Table [][]string // The headings first.
	Chart *chart
	// Notes are lines that are never broken, as they hold exact values.
	Notes    []string
	Gallery  []picture
	Steps    []step
	Commands []string
}

// picture is a small board with its caption.
type picture struct {
	Caption string
	Board   game.Board
}

func (a Article) about() game.About { return a.Problem.Game.About() }

const mostPictured = 24

// pictured returns the moves that get a picture.
func (a Article) pictured() []analysis.Move {
	return a.Analysis.Moves[:min(len(a.Analysis.Moves), mostPictured)]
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
	sections := []section{a.lead(), a.rules(), {Paragraphs: a.guide(2, math.MaxInt)}, a.objective()}
	if len(a.Problem.Spec.Moves) > 0 || a.hasPieces() {
		sections = append(sections, a.position())
	}
	if len(a.Analysis.Moves) > 0 {
		sections = append(sections, a.moves())
	}
	if groups := a.groups(); len(groups) > 0 {
		sections = append(sections, a.groupSection(groups))
	}
	if len(a.Replies) > 0 {
		sections = append(sections, a.replySection())
	}
	if len(a.Line) > 0 {
		sections = append(sections, a.line())
	}
	return append(sections, a.cost())
}

func (a Article) lead() section {
	about, v := a.about(), a.Analysis.Value
	s := section{Paragraphs: a.guide(0, 1)}
	text := a.answer()
	if moves := a.Problem.Spec.Moves; len(moves) > 0 {
		text = "This report is about the position after " + strings.Join(moves, " ") + ". " + text
	}
	if lead := v.Win.Sub(v.Loss); !about.Scored && a.Problem.Root.Kind() != game.End {
		margin, favoured := strings.TrimLeft(words.Points(lead), "+-"), about.Players[words.Winner(lead)]
		if lead.IsZero() {
			text += " Neither player is favoured."
		} else {
			text += fmt.Sprintf(" That favours %s by %s percentage points.", favoured, margin)
		}
		s.Table = [][]string{{"Result", "Chance", "Exactly"}}
		for i, share := range shares(v) {
			s.Table = append(s.Table, []string{words.Headings(about)[i], share.Percent(), share.String()})
		}
	}
	s.Paragraphs = append(s.Paragraphs, text)
	if a.Problem.Root.Kind() == game.Decision {
		s.Paragraphs = append(s.Paragraphs, a.bestAndWorst())
	}
	return s
}

func (a Article) hasPieces() bool {
	return slices.ContainsFunc(a.Problem.Root.Board().Cells, func(c game.Cell) bool { return len(c.Marks) > 0 })
}

func (a Article) position() section {
	board := a.Problem.Root.Board()
	s := section{Title: "The position", Paragraphs: []string{summary(board)}, Scene: &scene{Board: board}}
	if len(a.Problem.Spec.Moves) > 0 {
		s.Scene = new(a.fullScene(a.Problem.Root))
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
	if a.ValueOnly {
		return fmt.Sprintf("One best %s for %s is %s. The others were not valued: none is better, and some may be as good.",
			a.noun(), mover, best[0])
	}
	if worst.Best {
		return fmt.Sprintf("Every %s has that value, whichever %s chooses.", a.noun(), mover)
	}
	verb := " is "
	if len(best) > 1 {
		verb = "s are "
	}
	return fmt.Sprintf("%s's best %s%s%s. None is worse than %s, after which the result is: %s.",
		mover, a.noun(), verb, list(best, 4), words.Move(worst.Move), words.Verdict(a.about(), worst.Value))
}

func (a Article) moves() section {
	if a.ValueOnly {
		return section{Title: "One best " + a.noun(), Moves: &a}
	}
	all := 0
	for _, m := range a.Analysis.Moves {
		all += 1 + len(m.Equivalent)
	}
	text := "The table has " + words.Count(all, a.noun())
	if all > len(a.Analysis.Moves) && a.Problem.Root.Kind() == game.Decision {
		text = fmt.Sprintf("Counting as one those that are the same, such as mirror images, the %s come down to %d", words.Count(all, a.noun()), len(a.Analysis.Moves))
	}
	if a.noun() == "opening" {
		text = "An opening is a first move. " + text
	}
	order := "the likeliest first"
	if a.Problem.Root.Kind() == game.Decision {
		order = "the best for " + a.about().Players[a.Problem.Root.Mover()] + " first"
	}
	return section{
		Title: "The " + a.noun() + "s", Moves: &a,
		Paragraphs: []string{text + ", " + order + ". Each value assumes best play by both sides from there on."},
	}
}

// group is a published name with its openings, the best first.
type group struct {
	name  string
	moves []analysis.Move
}

func (a Article) groups() []group {
	if len(a.Problem.Spec.Moves) > 0 || a.ValueOnly {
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
			"Every value is exact, not sampled. The solve, over all its runs, took " + effort(a.Stats) + " A node is one visit of the search to a position, and a task is one part of the search.",
			"A second program, the reference solver, can check the values by a plainer method. " + a.Confirmed.String(),
			"The first command solves it again, and the second makes that check in full.",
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
