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

// mistake is a typed move that was not among the best.
type mistake struct {
	// number is the move's place in the list of the game's moves, from 1.
	number       int
	mover        game.Player
	played, best analysis.Move
}

// review returns the mistakes, and how many typed choices there were.
func (m *match) review(ctx context.Context) (mistakes []mistake, choices int, err error) {
	for _, t := range m.turns {
		if !t.typed || t.before.Root.Kind() != game.Decision {
			continue
		}
		a, err := m.coach.Analyze(ctx, t.before)
		if err != nil {
			return nil, 0, err
		}
		played, found := a.Find(t.move.Name)
		if !found {
			continue // A jump to the result of real dice is no choice.
		}
		if choices++; !played.Best {
			played.Move = t.move
			mistakes = append(mistakes, mistake{len(t.before.Spec.Moves) + 1, t.before.Root.Mover(), played, a.Moves[0]})
		}
	}
	return mistakes, choices, nil
}

func (s *Session) showReview(ctx context.Context) error {
	mistakes, choices, err := s.review(ctx)
	if err != nil {
		return fmt.Errorf("no review: %w", err)
	}
	title := "Review"
	if s.about.Horizon > 0 {
		title += ", looking " + words.Count(s.about.Horizon, "turn") + " ahead"
	}
	fmt.Fprintln(s.out)
	s.say("%s: %s in %s.", s.style.Bold(title), words.Count(len(mistakes), "mistake"), words.Count(choices, "choice"))
	for _, m := range mistakes {
		s.say("Move %d cost %s: %s.", m.number, s.about.Players[m.mover], words.Cost(s.about, m.played.Cost))
		fmt.Fprint(s.out, strings.TrimPrefix(s.style.Table([]terminal.Column{{}, {}, {}}, [][]string{
			{"  played", m.played.Name, words.Verdict(s.about, m.played.Value)},
			{"  best", m.best.Name, words.Verdict(s.about, m.best.Value)},
		}), "\n"))
	}
	return nil
}
