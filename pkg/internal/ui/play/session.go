// Package play runs games in the terminal.
package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/tutor"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/guess"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/input"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// Setup says who plays.
type Setup struct {
	// People says for each side whether its moves are typed.
	People [2]bool
	// OwnDice says that the outcomes of chance are typed too.
	OwnDice  bool
	Seed     uint64
	Strength tutor.Strength
	// Limit is that of a move that the computer must guess.
	Limit guess.Limit
	// Echo repeats what is read, as a terminal would, so that a transcript is whole.
	Echo bool
}

// Session is one game at a terminal.
type Session struct {
	match
	setup    Setup
	opponent tutor.Opponent
	// guessed says that the computer's last move was a guess.
	guessed bool
	about   game.About
	out     io.Writer
	style   terminal.Style
	// shown says that the board on the screen is the present one.
	shown bool
}

// NewSession starts a game at the problem's root.
func NewSession(coach tutor.Coach, problem game.Problem, setup Setup, out io.Writer) *Session {
	s := &Session{
		match: match{coach: coach, random: newRandom(setup.Seed), now: problem},
		setup: setup, about: problem.Game.About(), out: out, style: terminal.StyleFor(out),
	}
	s.opponent = tutor.Opponent{Coach: coach, Strength: setup.Strength, Limit: setup.Limit, Random: s.random}
	s.choose = func(ctx context.Context, problem game.Problem) (game.Move, error) {
		move, known, err := s.opponent.Choose(ctx, problem)
		if err == nil && !known && !s.guessed {
			s.say("Exact values are out of reach here, so the computer guesses.")
		}
		s.guessed = !known
		return move, err
	}
	return s
}

// Spec names the position that the game has reached.
func (s *Session) Spec() game.Spec { return s.now.Spec }

// Over reports whether the game has ended.
func (s *Session) Over() bool { return s.now.Root.Kind() == game.End }

// errLeft says that the player has left the game.
var errLeft = errors.New("the player left")

// Run plays until the game ends, the player leaves or the input runs out.
func (s *Session) Run(ctx context.Context, in io.Reader) error {
	next, stop := iter.Pull2(input.Read(ctx, in))
	defer stop()
	if err := s.takeUp(s.setup.People); err != nil {
		return err
	}
	s.introduce()
	for !s.Over() {
		var err error
		switch {
		case len(s.now.Spec.Moves) >= game.MaxMoves:
			s.say("The game stops here, at the limit of %d moves.", game.MaxMoves)
			return nil
		case s.waitsForPerson():
			err = s.ask(ctx, next)
		default:
			err = s.moveItself(ctx)
		}
		if errors.Is(err, errLeft) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	s.showBoard()
	s.say("The game is over: %s.", words.Ending(s.about, s.now.Root.Outcome()))
	s.say("Moves: %s", strings.Join(s.now.Spec.Moves, " "))
	if s.setup.People == [2]bool{} {
		return nil
	}
	return s.showReview(ctx)
}

func (s *Session) say(format string, args ...any) {
	fmt.Fprint(s.out, terminal.Paragraph(fmt.Sprintf(format, args...)))
}

// describeOpponent is true of the computer at the present position.
func (s *Session) describeOpponent() string {
	switch {
	case s.setup.Strength == tutor.Gentle:
		return "a gentle opponent, which slips now and then"
	case !s.guessed:
		return "perfect play"
	case s.about.Horizon > 0:
		return "a search " + words.Count(s.about.Horizon, "turn") +
			" deep for forced wins and losses, which otherwise guesses"
	default:
		return "a short search, which guesses while exact values are out of reach"
	}
}

func (s *Session) introduce() {
	s.guessed = !s.opponent.Knows(s.now)
	opponent := s.describeOpponent()
	s.say("%s", s.style.Bold(s.about.Title))
	s.say("%s", s.about.Objective)
	if s.about.OwnReading != "" {
		s.say("%s", s.about.OwnReading)
	}
	switch people, names := s.setup.People, s.about.Players; {
	case people[game.First] && people[game.Second]:
		s.say("Two people play.")
	case people[game.First]:
		s.say("You are %s, against %s.", names[game.First], opponent)
	case people[game.Second]:
		s.say("You are %s, against %s.", names[game.Second], opponent)
	default:
		s.say("Both sides are %s.", opponent)
	}
	help := fmt.Sprintf("Type a move, or help, hint, undo or quit. --seed %d repeats this game.", s.setup.Seed)
	s.say("%s", s.style.Faint(help))
}

func (s *Session) waitsForPerson() bool {
	if s.now.Root.Kind() == game.Decision {
		return s.setup.People[s.now.Root.Mover()]
	}
	if !s.setup.OwnDice {
		return false
	}
	outcomes, err := s.now.Root.Moves()
	return err != nil || len(outcomes) > 1
}

func (s *Session) showBoard() {
	if !s.shown {
		fmt.Fprint(s.out, "\n"+draw.Text(s.style, s.now.Root.Board()))
	}
	s.shown = true
}

func (s *Session) moveItself(ctx context.Context) error {
	before := s.now.Root
	// The board about to be observed is worth seeing; each step inside the observation is not.
	if before.Kind() == game.Chance && !s.justRolled() {
		s.showBoard()
	}
	move, err := s.advance(ctx)
	if err != nil {
		return err
	}
	s.shown = false
	if before.Kind() == game.Chance {
		s.say("Chance gives %s, with odds of %s.", words.Move(move), move.Chance.Percent())
	} else {
		s.say("%s plays %s.", s.style.Player(before.Mover(), s.about.Players[before.Mover()]), words.Move(move))
	}
	return nil
}

// justRolled reports whether chance made one of the last two moves.
func (s *Session) justRolled() bool {
	rolled := func(t turn) bool { return t.before.Root.Kind() == game.Chance }
	return slices.ContainsFunc(s.turns[max(len(s.turns)-2, 0):], rolled)
}

// ask takes one line from the player.
func (s *Session) ask(ctx context.Context, next func() (input.Line, error, bool)) error {
	prompt := "dice"
	if s.now.Root.Kind() == game.Decision {
		prompt = s.style.Player(s.now.Root.Mover(), s.about.Players[s.now.Root.Mover()])
	}
	if !s.shown {
		s.showBoard()
		if s.now.Root.Kind() == game.Chance {
			s.say("Type what your dice show, such as %s, or roll, or moves for a list.", s.someMoves(2))
		}
	}
	fmt.Fprintf(s.out, "%s> ", prompt)
	line, err, ok := next()
	if s.setup.Echo && ok && err == nil {
		fmt.Fprintln(s.out, terminal.Escape(line.Text))
	}
	switch {
	case err != nil || !ok:
		fmt.Fprintln(s.out)
		return cmp.Or(err, errLeft)
	case line.Err != nil:
		s.say("Not read: %v.", line.Err)
		return nil
	}
	err = s.obey(ctx, line.Text)
	// A search that passes a limit of size is no reason to end the game.
	if err != nil && ctx.Err() == nil && !errors.Is(err, errLeft) {
		s.say("%s.", terminal.Escape(err.Error()))
		return nil
	}
	return err
}
