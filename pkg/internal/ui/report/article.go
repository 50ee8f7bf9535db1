package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// Article is a stored solve, told for readers. Its Stats are totals over every run.
type Article struct {
	Result
	// Replies are the best answers to the root's first moves, or nil.
	Replies []Reply
	// Variants differ from it in the objective, or in one reading of the rules.
	Variants []Variant
	// Options are those of the game's family.
	Options []game.Option
	// SolveCommand reproduces the solve, and VerifyCommand checks it.
	SolveCommand, VerifyCommand string
	// Programs are the versions that made the solve, if its ledger says.
	Programs []string
	// Confirmed is how far that check has got.
	Confirmed verify.Confirmation
}

func (a Article) document() document {
	d := document{Title: a.about().Title + ": solved"}
	if horizon := a.about().Horizon; horizon > 0 {
		d.Title = a.about().Title + ": searched " + words.Count(horizon, "turn") + " deep"
	}
	for _, section := range []func(*document){
		a.findings, a.rules, a.objective, a.position, a.moves, a.publishedNames, a.replies, a.readings, a.line, a.cost,
		a.states,
	} {
		section(&d)
	}
	return d
}

func (a Article) about() game.About { return a.Problem.Game.About() }

// mostPictured is how many moves get a picture.
const mostPictured = 24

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

func (a Article) position(d *document) {
	board := a.Problem.Root.Board()
	hasPieces := slices.ContainsFunc(board.Cells, func(c game.Cell) bool { return len(c.Marks) > 0 })
	switch {
	case len(a.Problem.Spec.Moves) > 0:
		d.add(heading("The position"), paragraph(summary(board)))
		a.showInFull(d, a.Problem.Root)
	case hasPieces:
		d.add(heading("The position"), paragraph(summary(board)), scene{Board: board})
	}
}

func (a Article) moves(d *document) {
	if len(a.Analysis.Moves) == 0 {
		return
	}
	_, all := countBest(a.Analysis)
	text, order := "The table has "+words.Count(all, a.noun()), "the likeliest first"
	if a.Problem.Root.Kind() == game.Decision {
		order = "the best for " + a.about().Players[a.Problem.Root.Mover()] + " first"
		if all > len(a.Analysis.Moves) {
			text = fmt.Sprintf("Counting as one those that are the same, such as mirror images, the %s come down to %d",
				words.Count(all, a.noun()), len(a.Analysis.Moves))
		}
	}
	if a.ValueOnly {
		text, order = "The table has one best "+a.noun(), "as the solve valued no other"
	}
	if a.noun() == "opening" {
		text = "An opening is a first move. " + text
	}
	d.add(heading("The " + a.noun() + "s"))
	d.say(text + ", " + order + ". Each value assumes best play by both sides from there on.")
	d.addTable(a.movesTable())
}

func (a Article) movesTable() table {
	about, moves := a.about(), eachOutcome(a.ranked()).Moves
	headings := slices.Concat([]string{"Move", "Name", "Best", "Chance"}, words.Headings(about), []string{"Same as"})
	t := table{Headings: headings, BarKey: barKey(about)}
	var values []game.Value
	for _, m := range moves {
		values = append(values, m.Value)
	}
	for i, m := range moves {
		r := row{Name: m.Name, Cells: cells(m.Name, m.Label, star(m.Best), ""), Marked: m.Best}
		if a.Problem.Root.Kind() == game.Chance {
			r.Cells[3] = words.Chance(m.Chance)
		}
		r.Cells = slices.Concat(r.Cells, words.Figures(about, m.Value), cells(strings.Join(m.Equivalent, " ")))
		if i < mostPictured {
			r.Board, r.Bar = new(m.Next.Board()), newBar(about, m.Value, values)
		}
		t.Rows = append(t.Rows, r)
	}
	return t
}

func star(marked bool) string {
	if marked {
		return "★"
	}
	return ""
}

// group is a published name with its openings, the best first.
type group struct {
	name  string
	moves []evaluate.Move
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
			i = len(groups)
			groups = append(groups, group{name: published[at].Name})
		}
		groups[i].moves = append(groups[i].moves, m)
	}
	return groups
}

func (a Article) publishedNames(d *document) {
	about, groups := a.about(), a.groups()
	if len(groups) == 0 {
		return
	}
	texts := [][]string{slices.Concat([]string{"Name", "Best opening"}, words.Headings(about), []string{"Also covers"})}
	for _, g := range groups {
		var others []string
		for _, m := range g.moves[1:] {
			others = append(others, fmt.Sprintf("%s (%s)", m.Name, words.Figures(about, m.Value)[0].Text))
		}
		best := g.moves[0]
		line := append([]string{g.name, best.Name}, rounded(about, best.Value)...)
		texts = append(texts, append(line, strings.Join(others, ", ")))
	}
	d.add(heading("By their published names"))
	d.say("A published name can cover openings that differ. Each row gives the best of them, " +
		"and the others with their figure for “" + words.Headings(about)[0] + "”.")
	d.addTable(tableOf(texts))
}

// rounded writes v under words.Headings, without its exact numbers.
func rounded(about game.About, v game.Value) (texts []string) {
	for _, f := range words.Figures(about, v) {
		texts = append(texts, f.Text)
	}
	return texts
}

func (a Article) cost(d *document) {
	d.add(heading("What it took, and how to repeat it"))
	d.say(
		"Every value is exact, not sampled. The solve, over all its runs, took "+effort(a.Stats)+
			" A node is one visit of the search to a position, and a task is one part of the search.",
		a.madeBy(),
		"A second program, the reference solver, can check the values by a plainer method. "+a.Confirmed.String(),
		"The first command solves it again, and the second makes that check in full.",
	)
	d.add(commands{a.SolveCommand, a.VerifyCommand})
}

func (a Article) madeBy() string {
	if len(a.Programs) == 0 {
		return "Its ledger does not say which version of tiqtaq made it."
	}
	return "It was made by tiqtaq, version " + strings.Join(a.Programs, " and ") + "."
}
