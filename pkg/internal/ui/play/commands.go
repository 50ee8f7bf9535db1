package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/guess"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

// The most moves that a list names.
const mostHinted, mostListed = 8, 400

// obey carries out a typed line, which is a command or a move.
func (s *Session) obey(ctx context.Context, text string) error {
	word := strings.ToLower(strings.Join(game.SplitMoves(text), " "))
	// A user's own game may have a move with the name of a command, such as roll.
	if move, err := s.now.Root.Play(word); err == nil && strings.EqualFold(move.Name, word) {
		return s.playTyped(text)
	}
	switch word {
	case "":
	case "quit", "exit", "q":
		return errLeft
	case "help", "?":
		s.showHelp()
	case "board":
		s.shown = false
	case "moves":
		return s.showMoves()
	case "hint":
		return s.showHint(ctx)
	case "analyze", "analyse":
		return s.showAnalysis(ctx)
	case "review":
		return s.showReview(ctx)
	case "undo":
		name, ok := s.undo()
		if !ok {
			return errors.New("There is no move of yours to take back")
		}
		s.say("Took back %s.", name)
		s.shown = false
	case "roll":
		if s.now.Root.Kind() != game.Chance {
			return errors.New("There is nothing to roll now")
		}
		return s.moveItself(ctx)
	default:
		return s.playTyped(text)
	}
	return nil
}

func (s *Session) playTyped(text string) error {
	typed := game.SplitMoves(text)
	if len(typed) != 1 || len(typed[0]) > game.MaxMoveLength {
		return fmt.Errorf("Type one move at a time, such as %s, or help", s.someMoves(1))
	}
	move, err := game.ReadMove(s.now.Root, typed[0])
	if err != nil {
		return fmt.Errorf("%q is not legal: %w. Try %s, or help", typed[0], err, s.someMoves(1))
	}
	if err := s.play(move, true); err != nil {
		return err
	}
	s.shown = false
	return nil
}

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
	moves, _ := analysis.Playable(s.now.Root) // Examples are optional.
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
	moves, err := analysis.Playable(s.now.Root)
	if len(moves) == 0 {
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
	problem, err := s.coach.WithHorizon(s.now)
	if err != nil {
		return err
	}
	a, err := s.coach.Advise(ctx, problem, nil)
	if err != nil {
		return err
	}
	about, names := problem.Game.About(), evaluate.Names(a.Choices)
	best := "Best: " + some(names, mostHinted)
	if len(a.Choices) == len(a.Moves) && len(a.Moves) > 1 {
		best = "Every move has the same value"
	}
	s.say("%s. Then: %s.", best, words.Verdict(about, a.Value))
	if about.Horizon == 0 || !a.Value.Score.IsZero() || len(names) == 1 {
		return nil
	}
	// It has its own random numbers, so that a hint leaves a seeded game as it is.
	search := guess.Search{
		Limit: s.setup.Limit, Random: newRandom(s.setup.Seed),
		Allows: func(name string) bool { return slices.Contains(names, name) },
	}
	move, err := search.Move(ctx, problem.Root)
	if err == nil {
		s.say("Of those, the computer's guess is %s.", move.Name)
	}
	return err
}

func (s *Session) showAnalysis(ctx context.Context) error {
	problem, err := s.coach.WithHorizon(s.now)
	if err != nil {
		return err
	}
	a, err := s.coach.Analyze(ctx, problem)
	if err == nil {
		fmt.Fprint(s.out, report.MovesText(s.style, problem.Game.About(), s.coach.QuickestFirst(ctx, problem, a), true))
	}
	return err
}
