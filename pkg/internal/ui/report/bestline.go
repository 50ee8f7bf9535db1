package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// step is one move of the line of best play.
type step struct {
	// Number counts turns from the start of the game. It is 0 for what comes between them.
	Number int
	Text   string
	After  scene
}

func (a Article) line() section {
	about := a.about()
	s := section{Title: "A line of best play"}
	intro := "This is one game in which both sides play their best. Where moves are equally good, it takes one of them."
	if about.Horizon > 0 {
		intro = "This is the quickest win against the longest defence."
	}
	if slices.ContainsFunc(a.Line, func(s analysis.Step) bool { return s.Before.Position.Kind() == game.Chance }) {
		intro += " Where chance decides, it follows the likeliest outcome after which play goes on."
	}
	turns, noted := a.turnsPlayed(), false
	for i, move := range a.Line {
		before, next := move.Before.Position, move.Move.Next
		st := step{Text: decisionText(about, move), After: scene{Board: next.Board()}}
		if before.Kind() == game.Chance {
			st.Text = chanceText(about, move)
		}
		if isTurn(about, before, move.Move.Move) {
			turns++
			st.Number, st.After = turns, a.briefScene(next)
			if i+1 < len(a.Line) && !isTurn(about, next, a.Line[i+1].Move.Move) { // An observation or a collapse follows.
				st.After = a.fullScene(next)
			}
		}
		if next.Kind() == game.End && about.Scored {
			st.Text += " " + summary(next.Board())
			intro += " " + summary(next.Board())
		} else if next.Kind() == game.End {
			intro += " In the end: " + words.Ending(about, next.Outcome()) + "."
		}
		if noted {
			st.After.Note = ""
		}
		noted = noted || st.After.Note != ""
		s.Steps = append(s.Steps, st)
	}
	s.Paragraphs = []string{intro}
	if slices.ContainsFunc(s.Steps, func(st step) bool { return len(st.After.Views) > 0 && st.After.Views[0].Odds != nil }) {
		s.Paragraphs = append(s.Paragraphs, "Beside a board stand its odds: what each square would show if the board were observed at that moment. "+
			"Before each observation come the threats, which are the lines that it may give, and the quantum state.")
	}
	s.Commands = []string{strings.Join(lineNames(a.Line), " ")}
	return s
}

func isTurn(about game.About, before game.Position, m game.Move) bool {
	return before.Kind() == game.Decision && !slices.Contains(about.Interludes, m.Kind)
}

// turnsPlayed counts the turns that lead to the root.
func (a Article) turnsPlayed() (turns int) {
	p := a.Problem.Game.Start()
	for _, name := range a.Problem.Spec.Moves {
		m, _ := p.Play(name) // They were played when the problem was opened.
		if isTurn(a.about(), p, m) {
			turns++
		}
		p = m.Next
	}
	return turns
}

func decisionText(about game.About, s analysis.Step) string {
	text := fmt.Sprintf("%s plays %s", about.Players[s.Before.Position.Mover()], words.Move(s.Move.Move))
	if about.Horizon > 0 {
		return text + "." // Each step was valued at a horizon of its own.
	}
	best, all := countBest(s.Before)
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

// countBest counts a position's best moves and all its moves, with the equivalent ones.
func countBest(a analysis.Analysis) (best, all int) {
	for _, m := range a.Moves {
		if all += 1 + len(m.Equivalent); m.Best {
			best += 1 + len(m.Equivalent)
		}
	}
	return best, all
}

func chanceText(about game.About, s analysis.Step) string {
	if len(s.Before.Moves) == 1 && len(s.Move.Equivalent) == 0 {
		return "Only one outcome is possible: " + words.Move(s.Move.Move) + "."
	}
	const goesOn = "play goes on"
	var order []string
	chances := map[string]exact.Number{}
	for _, m := range s.Before.Moves {
		what := goesOn
		if m.Next.Kind() == game.End {
			what = words.Ending(about, m.Value)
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
	text += fmt.Sprintf(" Here it gives %s, with odds of %s", words.Move(s.Move.Move), s.Move.Chance.Percent())
	if len(s.Move.Equivalent) > 0 {
		text += " counting the outcomes equivalent to it"
	}
	if s.Move.Next.Kind() == game.End {
		return text + "."
	}
	return text + ". From there: " + words.Verdict(about, s.Move.Value) + "."
}

func lineNames(line []analysis.Step) []string {
	var names []string
	for _, step := range line {
		names = append(names, step.Move.Name)
	}
	return names
}
