package command

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/shell"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/play"
)

const (
	// defaultLookAhead is the depth of the search in a game that cannot be solved.
	defaultLookAhead = "2"
	maxSelfPlayGames = 10_000_000
)

func (a *App) playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play against perfect play, or against each other",
		Long: `Play in the terminal. Type a move, or help, hint, undo or quit. At the end a
review shows each mistake and what it cost.

With --turns N the opponent is not perfect: it searches N turns ahead.
Quantum chess always needs that, and looks ` + defaultLookAhead + ` turns ahead unless told otherwise.`,
		Example: examples(
			"play", "play X in TiqTaqToe Level 2",
			"play --level 3 --as o --own-dice", "play O, and type in what your dice roll",
			"play --game quantum-chess --as both", "two people",
			"play --games 20000 --seed 1", "let the solver play itself, and compare with the solved value",
		),
	}
	var (
		side  string
		setup play.Setup
		games int
	)
	cmd.Flags().StringVar(&side, "as", "first", "your `side`: first, second, a player's name such as x or o, both, or none")
	offer(cmd, "as", "first", "second", "both", "none")
	cmd.Flags().Uint64Var(&setup.Seed, "seed", 0, "repeat the same rolls and replies with the same `number` (default: a new one)")
	cmd.Flags().BoolVar(&setup.OwnDice, "own-dice", false, "type in the results of real dice")
	cmd.Flags().Var(wholeNumber{&games, 1, maxSelfPlayGames}, "games", "let the solver play that many games against itself, and count the results")
	choice := a.addGameFlags(cmd)
	run := addRunFlags(cmd, "state", "threads", "memory", "quiet")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		problem, err := a.openForPlay(choice.spec())
		if err != nil {
			return err
		}
		if setup.People, err = people(side, problem.Game.About()); err != nil {
			return err
		}
		if games > 0 && (setup.OwnDice || cmd.Flags().Changed("as") && setup.People != [2]bool{}) {
			return game.BadInput("with --games the solver plays both sides and rolls the dice: leave out --as and --own-dice")
		}
		if !cmd.Flags().Changed("seed") {
			setup.Seed = rand.Uint64N(1_000_000)
		}
		state, err := run.stateDir()
		if err != nil {
			return err
		}
		coach := a.newCoach(state, run)
		defer coach.Analyzer.Close()
		if games > 0 {
			return a.selfPlay(cmd, coach, problem, games, setup.Seed)
		}

		file, isFile := a.Stdin.(*os.File)
		setup.Echo = !isFile || !term.IsTerminal(int(file.Fd()))
		session := play.NewSession(coach, problem, setup, a.Stdout)
		err = session.Run(cmd.Context(), a.Stdin)
		if session.Over() {
			return err
		}
		extra := run.stateArgs()
		if cmd.Flags().Changed("as") {
			extra = append(extra, "--as", side)
		}
		if setup.OwnDice {
			extra = append(extra, "--own-dice")
		}
		goOn := "To go on from here: " + shell.GameCommand(a.Games, "play", session.Spec(), extra...)
		if cmd.Context().Err() != nil {
			return interrupted("%s", goOn)
		}
		fmt.Fprintln(a.Stdout, goOn)
		return err
	}
	return cmd
}

// openForPlay gives a horizon to a game that cannot do without one.
func (a *App) openForPlay(spec game.Spec) (game.Problem, error) {
	problem, err := a.Games.Open(spec)
	if err != nil || problem.Game.About().Unsolvable == nil {
		return problem, err
	}
	spec.Options[play.HorizonOption] = defaultLookAhead
	return a.Games.Open(spec)
}

func people(side string, about game.About) ([2]bool, error) {
	is := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, side) })
	}
	switch {
	case is(about.Players[game.First], "first"):
		return [2]bool{true, false}, nil
	case is(about.Players[game.Second], "second"):
		return [2]bool{false, true}, nil
	case is("both", "none"):
		return [2]bool{is("both"), is("both")}, nil
	default:
		return [2]bool{}, game.BadInput("--as %q is not a side: choose from %s (or first), %s (or second), both, none", side, about.Players[game.First], about.Players[game.Second])
	}
}

func (a *App) selfPlay(cmd *cobra.Command, coach play.Coach, problem game.Problem, games int, seed uint64) error {
	tally, err := coach.SelfPlay(cmd.Context(), problem, games, seed)
	if err != nil {
		return err
	}
	fmt.Fprint(a.Stdout, tally.Text(terminal.StyleFor(a.Stdout)))
	if !tally.Agrees() {
		return fmt.Errorf("the games with --seed %d are not within sampling error of the solved value", seed)
	}
	_, err = fmt.Fprintf(a.Stdout, "That is within sampling error of the solved value (--seed %d).\n", seed)
	return err
}
