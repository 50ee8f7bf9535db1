package play

import (
	"context"
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/tutor"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// showReview lists the people's mistakes, and tells their play from their luck.
func (s *Session) showReview(ctx context.Context) error {
	review, err := s.coach.Review(ctx, s.now)
	if err != nil {
		return fmt.Errorf("no review: %w", err)
	}
	account, accounted := review.Account()
	var choices, mistakes, unvalued int
	var sentences []string
	for p := range game.Player(2) {
		if !s.setup.People[p] {
			continue
		}
		c, m, u := review.Count(p)
		choices += c
		mistakes += m
		unvalued += u
		if accounted {
			sentences = append(sentences, account.Sentence(review.About, p))
		}
	}
	title := "Review"
	if review.About.Horizon > 0 {
		title += ", looking " + words.Count(review.About.Horizon, "turn") + " ahead"
	}
	fmt.Fprintln(s.out)
	s.say("%s: %s in %s.", s.style.Bold(title), words.Count(mistakes, "mistake"), words.Count(choices, "choice"))
	if unvalued > 0 {
		s.say("That leaves out %s too big to search here. A stored solve would bring them in.",
			words.Count(unvalued, "choice"))
	}
	for i, t := range review.Turns {
		if t.IsMistake() && s.setup.People[t.Mover] {
			fmt.Fprint(s.out, s.mistakeText(review.About, i+1, t))
		}
	}
	if accounted {
		s.say("%s", strings.TrimSpace(strings.Join(sentences, " ")+" "+account.Moral(review.About)))
	}
	return nil
}

// mistakeText sets a turn beside the best move.
func (s *Session) mistakeText(about game.About, number int, t tutor.Turn) string {
	cost := fmt.Sprintf("Move %d cost %s: %s.", number, about.Players[t.Mover], words.Cost(about, t.Cost))
	return terminal.Paragraph(cost) + strings.TrimPrefix(s.style.Table([]terminal.Column{{}, {}, {}}, [][]string{
		{"  played", t.Name, words.Verdict(about, t.Played.Value)},
		{"  best", t.Best.Name, words.Verdict(about, t.Best.Value)},
	}), "\n")
}
