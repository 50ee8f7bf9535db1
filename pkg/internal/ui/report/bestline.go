package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/explain"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/tutor"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// moment is a move of the line of best play.
type moment struct {
	tutor.Step
	// turn counts from the start of the game. It is 0 for what comes between turns.
	turn int
	// crucial says that an observation or a collapse follows.
	crucial bool
}

func (a Article) moments() (moments []moment) {
	turns := a.turnsPlayed()
	for i, s := range a.Line {
		m := moment{Step: s}
		if isTurn(a.about(), s.Before.Position, s.Move.Move) {
			turns++
			m.turn = turns
			m.crucial = i+1 < len(a.Line) && !isTurn(a.about(), s.Move.Next, a.Line[i+1].Move.Move)
		}
		moments = append(moments, m)
	}
	return moments
}

func (a Article) line(d *document) {
	if len(a.Line) == 0 {
		return
	}
	about := a.about()
	d.add(heading("A line of best play"), paragraph(a.lineIntroduction()))
	if slices.ContainsFunc(a.Line, func(s tutor.Step) bool { return inDoubt(explain.Of(s.Move.Next).View) }) {
		d.say("Beside a board stand its odds: what each square would show if the board were observed at that moment. " +
			"Before each observation come the threats, which are the lines that it may give.")
	}
	for _, m := range a.moments() {
		next := m.Move.Next
		var text string
		if m.Before.Position.Kind() == game.Chance {
			text = chanceText(about, m.Step)
		} else {
			text = decisionText(about, m.Step)
		}
		if next.Kind() == game.End && about.Scored {
			text += " " + summary(next.Board())
		}
		d.add(step{m.turn, text})
		switch {
		case m.crucial:
			a.showInFull(d, next)
		case m.turn > 0:
			d.add(a.sceneOf(next, views(explain.Of(next))[:1]))
		default:
			d.add(scene{Board: next.Board()})
		}
	}
	d.add(commands{strings.Join(lineNames(a.Line), " ")})
}

func (a Article) lineIntroduction() string {
	about := a.about()
	text := "This is one game in which both sides play their best. Where moves are equally good, it takes one of them."
	if about.Horizon > 0 {
		text = "This is the quickest win against the longest defence."
	}
	if slices.ContainsFunc(a.Line, func(s tutor.Step) bool { return s.Before.Position.Kind() == game.Chance }) {
		text += " Where chance decides, it follows the likeliest outcome after which play goes on."
	}
	switch last := a.Line[len(a.Line)-1].Move.Next; {
	case last.Kind() != game.End:
		return text
	case about.Scored:
		return text + " " + summary(last.Board())
	default:
		return text + " In the end: " + words.Ending(about, last.Outcome()) + "."
	}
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

func decisionText(about game.About, s tutor.Step) string {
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
func countBest(a evaluate.Analysis) (best, all int) {
	return len(evaluate.Names(a.Best())), len(evaluate.Names(a.Moves))
}

func chanceText(about game.About, s tutor.Step) string {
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
		text = "Chance decides: " + words.List(order, len(order)) + " of games."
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

func lineNames(line []tutor.Step) []string {
	var names []string
	for _, step := range line {
		names = append(names, step.Move.Name)
	}
	return names
}
