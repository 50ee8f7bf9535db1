package command

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/tutor"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/guess"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/shell"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/play"
)

const maxSelfPlayGames = 10_000_000

var strengths = []string{string(tutor.Best), string(tutor.Gentle), string(tutor.Perfect)}

func (a *App) playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play against the computer, or against each other",
		Long: `Play in the terminal. Type a move, or help, hint, undo or quit. At the end a
review shows each mistake and what it cost.

The computer plays perfectly where exact values are stored or a few seconds
away. Elsewhere, as in quantum chess or with --turns, it searches for a moment
and guesses.`,
		Example: examples(
			"play", "play X in TiqTaqToe Level 2",
			"play --level 3 --as o --own-dice", "play O, and type in what your dice roll",
			"play --opponent gentle", "against an opponent that slips now and then",
			"play --game quantum-chess --fen gardner", "chess on 5×5 against the computer",
			"play --game quantum-chess --as both", "two people",
			"play --games 20000 --seed 1", "let the solver play itself, and compare with the solved value",
		),
	}
	var (
		side     string
		setup    play.Setup
		strength string
		games    int
	)
	cmd.Flags().StringVar(&side, "as", "first",
		"your `side`: first, second, a player's name such as x or o, both, or none")
	offer(cmd, "as", "first", "second", "both", "none")
	cmd.Flags().StringVar(&strength, "opponent", string(tutor.Best),
		"the computer's `strength`: best, gentle, or perfect however long that takes")
	offer(cmd, "opponent", strengths...)
	cmd.Flags().DurationVar(&setup.Limit.Time, "think", 0,
		"the `time` for a move that the computer must guess (default: under a second)")
	cmd.Flags().Uint64Var(&setup.Limit.Nodes, "think-nodes", 0,
		"a limit for the same in `nodes`, which makes the same move on every machine")
	cmd.Flags().Uint64Var(&setup.Seed, "seed", 0,
		"repeat the same rolls and replies with the same `number` (default: a new one)")
	cmd.Flags().BoolVar(&setup.OwnDice, "own-dice", false, "type in the results of real dice")
	cmd.Flags().Var(wholeNumber{&games, 1, maxSelfPlayGames}, "games",
		"let the solver play that many games against itself, and count the results")
	choice := a.addGameFlags(cmd)
	run := addRunFlags(cmd, "state", "threads", "memory", "json", "quiet")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		problem, err := choice.open()
		if err != nil {
			return err
		}
		if setup.People, err = people(side, problem.Game.About()); err != nil {
			return err
		}
		setup.Strength = tutor.Strength(strings.ToLower(strength))
		if !slices.Contains(strengths, string(setup.Strength)) {
			return game.BadInput("--opponent %q is not known: choose from %s", strength, strings.Join(strengths, ", "))
		}
		if setup.Limit.Time < 0 {
			return game.BadInput("--think %v is no time: give one such as 2s", setup.Limit.Time)
		}
		setup.Limit = cmp.Or(setup.Limit, guess.Usual)
		if games > 0 && setup.Strength == tutor.Gentle {
			return game.BadInput("--games checks perfect play against the solved value: leave out --opponent")
		}
		if games > 0 && (setup.OwnDice || cmd.Flags().Changed("as") && setup.People != [2]bool{}) {
			return game.BadInput("with --games the solver plays both sides and rolls the dice: leave out --as and --own-dice")
		}
		if games == 0 && run.json && cmd.Flags().Changed("json") {
			return game.BadInput("--json writes the tally of --games: pass --games N too, or leave it out")
		}
		if !cmd.Flags().Changed("seed") {
			setup.Seed = rand.Uint64N(1_000_000)
		}
		coach := a.newCoach(run)
		defer coach.Analyzer.Close()
		if games > 0 {
			return a.selfPlay(cmd, run, coach, problem, games, setup.Seed)
		}

		file, isFile := a.Stdin.(*os.File)
		setup.Echo = !isFile || !term.IsTerminal(int(file.Fd()))
		session := play.NewSession(coach, problem, setup, a.Stdout)
		err = session.Run(cmd.Context(), a.Stdin)
		if session.Over() {
			return err
		}
		extra := run.stateArgs()
		for _, name := range []string{"as", "opponent", "think", "think-nodes"} {
			if flag := cmd.Flag(name); flag.Changed {
				extra = append(extra, "--"+name, flag.Value.String())
			}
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

// sideNamed reads a player's own name, or first or second.
func sideNamed(name string, about game.About) (_ game.Player, known bool) {
	names := []string{about.Players[game.First], about.Players[game.Second], "first", "second"}
	at := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
	return game.Player(at & 1), at >= 0
}

func people(side string, about game.About) ([2]bool, error) {
	player, named := sideNamed(side, about)
	switch both := strings.EqualFold(side, "both"); {
	case named:
		return [2]bool{player == game.First, player == game.Second}, nil
	case both || strings.EqualFold(side, "none"):
		return [2]bool{both, both}, nil
	default:
		return [2]bool{}, game.BadInput("--as %q is not a side: choose from %s (or first), %s (or second), both, none",
			side, about.Players[game.First], about.Players[game.Second])
	}
}

func (a *App) selfPlay(
	cmd *cobra.Command, run *runFlags, coach tutor.Coach, problem game.Problem, games int, seed uint64,
) error {
	tally, err := play.SelfPlay(cmd.Context(), coach, problem, games, seed)
	if err != nil {
		return err
	}
	if err := a.print(run, tally.Document(problem.Spec, seed), tally.Text); err != nil {
		return err
	}
	if !tally.Agrees() {
		return fmt.Errorf("the games with --seed %d are not within sampling error of the solved value", seed)
	}
	if !run.json {
		_, err = fmt.Fprintf(a.Stdout, "That is within sampling error of the solved value (--seed %d).\n", seed)
	}
	return err
}
