package play

import (
	"context"
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// showReview lists the typed choices that were not among the best.
func (s *Session) showReview(ctx context.Context) error {
	var mistakes []string
	choices := 0
	for _, t := range s.turns {
		if !t.typed || t.before.Root.Kind() != game.Decision {
			continue
		}
		a, err := s.coach.Analyze(ctx, t.before)
		if err != nil {
			return fmt.Errorf("no review: %w", err)
		}
		played, found := a.Find(t.move.Name)
		if !found {
			continue // A jump to the result of real dice is no choice.
		}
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
