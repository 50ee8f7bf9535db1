package play

import (
	"context"
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

// The most moves that a list names.
const mostHinted, mostListed = 8, 400

func (s *Session) showHelp() {
	for _, kind := range s.about.MoveKinds {
		s.say("%s, as in %s. %s", s.style.Bold(kind.Name), kind.Example, kind.Help)
	}
	fmt.Fprint(s.out, s.style.Table([]terminal.Column{{}, {}}, [][]string{
		{"moves", "list the legal moves"},
		{"hint", "name the best moves"},
		{"analyze", "value every move"},
		{"undo", "take back your last move"},
		{"review", "show the mistakes so far"},
		{"roll", "with --own-dice, let the program roll this once"},
		{"board", "draw the board again"},
		{"quit", "leave, with the command that goes on from here"},
	}))
}

// someMoves names a few legal moves of each kind.
func (s *Session) someMoves(perKind int) string {
	moves, _ := s.now.Root.Moves() // Examples are optional.
	var examples []string
	seen := map[string]int{}
	for _, m := range moves {
		if seen[m.Kind]++; seen[m.Kind] <= perKind {
			examples = append(examples, m.Name)
		}
	}
	if len(examples) == 0 {
		return "another move"
	}
	return strings.Join(examples, " or ")
}

func some(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], " "), len(names)-most)
	}
	return strings.Join(names, " ")
}

func (s *Session) showMoves() error {
	moves, err := s.now.Root.Moves()
	if err != nil {
		return err
	}
	if s.now.Root.Kind() == game.Chance {
		var rows [][]string
		for _, m := range moves {
			rows = append(rows, []string{m.Name, m.Chance.Percent(), m.Label})
		}
		fmt.Fprint(s.out, s.style.Table([]terminal.Column{{Title: "Outcome"}, {Title: "Chance", Right: true}, {}}, rows))
		return nil
	}
	all := make([]string, len(moves))
	for i, m := range moves {
		all[i] = m.Name
	}
	s.say("%s", some(all, mostListed))
	return nil
}

func (s *Session) showHint(ctx context.Context) error {
	if s.now.Root.Kind() == game.Chance {
		return s.showAnalysis(ctx)
	}
	a, err := s.coach.advise(ctx, s.now, nil)
	if err != nil {
		return err
	}
	best := "Best: " + some(names(a.choices), mostHinted)
	if len(a.choices) == len(a.Moves) && len(a.Moves) > 1 {
		best = "Every move has the same value"
	}
	s.say("%s. Then: %s.", best, words.Verdict(s.about, a.Value))
	return nil
}

func (s *Session) showAnalysis(ctx context.Context) error {
	a, err := s.coach.Analyze(ctx, s.now)
	if err == nil {
		fmt.Fprint(s.out, report.MovesText(s.style, s.about, a, true))
	}
	return err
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
