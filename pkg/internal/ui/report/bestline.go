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
	Number int
	Text   string
	After  game.Board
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
		intro += " In the end: " + words.Ending(about, last.Outcome()) + "."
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
	text := fmt.Sprintf("%s plays %s", about.Players[s.Before.Position.Mover()], words.Move(s.Move.Move))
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
