package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// guide returns those of the game's paragraphs from one index to another that it has.
func (a Article) guide(from, to int) []string {
	guide := a.about().Guide
	return slices.Clone(guide[min(len(guide), from):min(len(guide), to)])
}

func (a Article) rules() section {
	about := a.about()
	s := section{Title: "How the game is played", Paragraphs: a.guide(1, 2)}
	if len(about.MoveKinds) > 0 {
		s.Paragraphs = append(s.Paragraphs, "These are the things that can happen, each with an example of how it is written:")
	}
	for _, kind := range about.MoveKinds {
		s.Items = append(s.Items, fmt.Sprintf("%s (%s): %s", kind.Name, kind.Example, kind.Help))
	}
	boards := []game.Board{a.Problem.Root.Board()}
	for _, p := range append(a.gallery(), a.replySection().Gallery...) {
		boards = append(boards, p.Board)
	}
	for _, step := range a.Line {
		boards = append(boards, step.Move.Next.Board())
	}
	s.Key = draw.Key(boards...)
	return s
}

// objective says what best play means, and lists the settings with what each is for.
func (a Article) objective() section {
	about := a.about()
	s := section{Title: "What best play means, and the settings", Paragraphs: []string{about.Objective}}
	if about.OwnReading != "" {
		s.Paragraphs = append(s.Paragraphs, about.OwnReading)
	}
	for _, o := range a.Options {
		if value, ok := about.Rules[strings.ReplaceAll(o.Name, "-", "_")]; ok {
			s.Items = append(s.Items, fmt.Sprintf("--%s %v: %s.", o.Name, value, strings.ReplaceAll(o.Usage, "`", "")))
		}
	}
	return s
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
