package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/present"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// Article is a stored solve, told for readers. Its Stats are totals over every run.
type Article struct {
	Result
	// SolveCommand reproduces the solve, and VerifyCommand checks it.
	SolveCommand, VerifyCommand string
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

// step is one move of the line of best play.
type step struct {
	Number int
	Text   string
	After  game.Board
}

func (a Article) about() game.About { return a.Problem.Game.About() }

// pictured returns the moves that get a picture.
func (a Article) pictured() []analysis.Move {
	const most = 24
	return a.Analysis.Moves[:min(len(a.Analysis.Moves), most)]
}

func (a Article) title() string {
	if about := a.about(); about.Horizon > 0 {
		return about.Title + ": searched " + present.Count(about.Horizon, "turn") + " deep"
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
		switch margin := strings.TrimLeft(points(lead), "+-"); lead.Sign() {
		case 0:
			text += " Neither player is favoured."
		case 1:
			text += fmt.Sprintf(" That favours %s by %s points.", about.Players[game.First], margin)
		default:
			text += fmt.Sprintf(" That favours %s by %s points.", about.Players[game.Second], margin)
		}
		text += " Exactly: " + exactly(about, v) + "."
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
			best = append(best, Named(m.Move))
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
		mover, a.noun(), verb, list(best, 4), Named(worst.Move), present.Verdict(a.about(), worst.Value))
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
	text := "The table has " + present.Count(all, a.noun())
	if all > len(a.Analysis.Moves) {
		text = fmt.Sprintf("Up to symmetry, the %s come down to %d", present.Count(all, a.noun()), len(a.Analysis.Moves))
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
	table := [][]string{slices.Concat([]string{"Name", "Best opening"}, valueTitles(about), []string{"Also covers"})}
	for _, g := range groups {
		var others []string
		for _, m := range g.moves[1:] {
			others = append(others, fmt.Sprintf("%s (%s)", m.Name, valueCells(about, m.Value)[0]))
		}
		table = append(table, slices.Concat([]string{g.name, g.moves[0].Name}, valueCells(about, g.moves[0].Value), []string{strings.Join(others, ", ")}))
	}
	return section{Title: "By their published names", Table: table, Paragraphs: []string{
		"A published name can cover openings that differ. Each row gives the best of them, and the others with their figure for “" + valueTitles(about)[0] + "”.",
	}}
}

func valueTitles(about game.About) []string {
	if about.Scored {
		return []string{"Score", "Result"}
	}
	return shareTitles(about)
}

func valueCells(about game.About, v game.Value) []string {
	if about.Scored {
		return []string{present.Score(v.Score), shortVerdict(about, v)}
	}
	return []string{v.Win.Percent(), v.Draw().Percent(), v.Loss.Percent()}
}

func (a Article) line() section {
	about := a.about()
	s := section{Title: "A line of best play"}
	intro := "Where moves are equally good, the line takes one of them."
	if about.Horizon > 0 {
		intro = "This is the quickest win against the longest defence."
	}
	if slices.ContainsFunc(a.Line, func(s analysis.Step) bool { return s.Before.Position.Kind() == game.Chance }) {
		intro += " Where chance decides, it follows the likeliest outcome after which play goes on."
	}
	last := a.Line[len(a.Line)-1].Move.Next
	if last.Kind() == game.End {
		intro += " In the end: " + Ending(about, last.Outcome()) + "."
	}
	s.Paragraphs = []string{intro}
	for i, move := range a.Line {
		text := decisionText(about, move)
		if move.Before.Position.Kind() == game.Chance {
			text = chanceText(about, move)
		}
		s.Steps = append(s.Steps, step{len(a.Problem.Spec.Moves) + i + 1, text, move.Move.Next.Board()})
	}
	s.Commands = []string{strings.Join(lineNames(a.Line), " ")}
	return s
}

func decisionText(about game.About, s analysis.Step) string {
	text := fmt.Sprintf("%s plays %s", about.Players[s.Before.Position.Mover()], Named(s.Move.Move))
	if about.Horizon > 0 {
		return text + "." // Each step was valued at a horizon of its own.
	}
	best, all := 0, 0
	for _, m := range s.Before.Moves {
		if all += 1 + len(m.Equivalent); m.Best {
			best += 1 + len(m.Equivalent)
		}
	}
	switch {
	case all == 1:
		return text + ", the only move."
	case best == all:
		return text + fmt.Sprintf(". Each of the %d moves is worth the same.", all)
	case best == 1:
		return text + fmt.Sprintf(", the one best move of %d.", all)
	default:
		return text + fmt.Sprintf(". Of %d moves, %d are best.", all, best)
	}
}

func chanceText(about game.About, s analysis.Step) string {
	if len(s.Before.Moves) == 1 && len(s.Move.Equivalent) == 0 {
		return "Only one outcome is possible: " + Named(s.Move.Move) + "."
	}
	const goesOn = "play goes on"
	var order []string
	chances := map[string]exact.Number{}
	for _, m := range s.Before.Moves {
		what := goesOn
		if m.Next.Kind() == game.End {
			what = Ending(about, m.Value)
		}
		if chances[what].IsZero() {
			order = append(order, what)
		}
		chances[what] = chances[what].Add(m.Chance)
	}
	text := "Chance decides."
	if !slices.Equal(order, []string{goesOn}) {
		for i, what := range order {
			order[i] = what + " in " + chances[what].Percent()
		}
		text = "Chance decides: " + list(order, len(order)) + " of games."
	}
	text += fmt.Sprintf(" Here it gives %s, with odds of %s", Named(s.Move.Move), s.Move.Chance.Percent())
	if len(s.Move.Equivalent) > 0 {
		text += " counting the outcomes equivalent to it"
	}
	if s.Move.Next.Kind() == game.End {
		return text + "."
	}
	return text + ". From there: " + present.Verdict(about, s.Move.Value) + "."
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
