package play

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// largestReviewed is the size of the largest search that a recorded move is worth.
// A game is often taken up late just because its start is out of reach.
const largestReviewed = 3e8

// showReview lists the typed choices that were not among the best.
func (s *Session) showReview(ctx context.Context) error {
	var mistakes []string
	choices, tooBig := 0, 0
	for _, t := range s.turns {
		if !t.typed || t.before.Root.Kind() != game.Decision {
			continue
		}
		if moves, err := t.before.Root.Moves(); err == nil && !slices.ContainsFunc(moves, func(m game.Move) bool { return m.Name == t.move.Name }) {
			continue // A jump to a board is no choice.
		}
		if _, known := s.coach.Analyzer.Lookup(t.before); !known && t.recorded && t.before.Root.Size() > largestReviewed {
			tooBig++
			continue
		}
		a, err := s.coach.Analyze(ctx, t.before)
		if err != nil {
			return fmt.Errorf("no review: %w", err)
		}
		played, _ := a.Find(t.move.Name)
		if choices++; !played.Best {
			mistakes = append(mistakes, s.mistakeText(t, played, a.Moves[0]))
		}
	}
	title := "Review"
	if s.about.Horizon > 0 {
		title += ", looking " + words.Count(s.about.Horizon, "turn") + " ahead"
	}
	fmt.Fprintln(s.out)
	s.say("%s: %s in %s.", s.style.Bold(title), words.Count(len(mistakes), "mistake"), words.Count(choices, "choice"))
	if tooBig > 0 {
		s.say("That leaves out %s of --moves, too big to search here. A stored solve would bring them in.", words.Count(tooBig, "early choice"))
	}
	fmt.Fprint(s.out, strings.Join(mistakes, ""))
	return nil
}

// mistakeText sets a turn, whose move is of the class played, beside the best move.
func (s *Session) mistakeText(t turn, played, best analysis.Move) string {
	cost := fmt.Sprintf("Move %d cost %s: %s.", len(t.before.Spec.Moves)+1, s.about.Players[t.before.Root.Mover()], words.Cost(s.about, played.Cost))
	return terminal.Paragraph(cost) + strings.TrimPrefix(s.style.Table([]terminal.Column{{}, {}, {}}, [][]string{
		{"  played", t.move.Name, words.Verdict(s.about, played.Value)},
		{"  best", best.Name, words.Verdict(s.about, best.Value)},
	}), "\n")
}
