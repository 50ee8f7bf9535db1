package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// gameFlags are --game, --moves and one flag for each option of any family.
type gameFlags struct {
	games   game.Registry
	flags   *pflag.FlagSet
	name    string
	moves   []string
	options map[string]*string
}

func (a *App) addGameFlags(cmd *cobra.Command) *gameFlags {
	f := &gameFlags{games: a.Games, flags: cmd.Flags(), options: map[string]*string{}}
	var names []string
	for _, family := range a.Games {
		names = append(names, family.Name)
	}
	f.flags.StringVar(&f.name, "game", "", "the `game`, default first: "+strings.Join(names, ", "))
	offer(cmd, "game", names...)
	for _, family := range a.Games {
		for _, o := range family.Options {
			if f.options[o.Name] == nil {
				usage, choices := describeOption(a.Games, o.Name)
				f.options[o.Name] = f.flags.String(o.Name, "", usage)
				offer(cmd, o.Name, choices...)
			}
		}
	}
	f.flags.StringArrayVar(&f.moves, "moves", nil, "the position, as `moves` from the start, such as \"1 5 2-9 e2-7\"")
	offer(cmd, "moves")
	return f
}

// describeOption gives each meaning that a flag has, with the games in which it has that one.
func describeOption(games game.Registry, name string) (usage string, choices []string) {
	var meanings []string
	owners := map[string][]string{}
	for _, family := range games {
		i := slices.IndexFunc(family.Options, func(o game.Option) bool { return o.Name == name })
		if i < 0 {
			continue
		}
		o := family.Options[i]
		meaning := o.Usage
		if len(o.Choices) > 0 {
			meaning += ": " + strings.Join(o.Choices, ", ")
		}
		if o.Default != "" {
			meaning += fmt.Sprintf(" (default %s)", o.Default)
		}
		owners[meaning] = append(owners[meaning], family.Name)
		if len(owners[meaning]) == 1 {
			meanings = append(meanings, meaning)
		}
		known := func(choice string) bool { return slices.Contains(choices, choice) }
		choices = append(choices, slices.DeleteFunc(slices.Clone(o.Choices), known)...)
	}
	for i, meaning := range meanings {
		meanings[i] += " [" + strings.Join(owners[meaning], ", ") + "]"
	}
	return strings.Join(meanings, "; "), choices
}

const choicesAnnotation = "choices"

// offer makes the shell complete a flag with the choices, and not with file names.
func offer(cmd *cobra.Command, flag string, choices ...string) {
	// These fail only for a flag that is missing or has its completion already.
	_ = cmd.Flags().SetAnnotation(flag, choicesAnnotation, choices)
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// spec holds only the options that were given, so that Open refuses one that
// the game lacks.
func (f *gameFlags) spec() game.Spec {
	spec := game.Spec{Game: f.name, Options: map[string]string{}, Moves: game.SplitMoves(strings.Join(f.moves, " "))}
	for name, value := range f.options {
		if f.flags.Changed(name) {
			spec.Options[name] = *value
		}
	}
	return spec
}

// given reports whether any game flag is on the command line.
func (f *gameFlags) given() bool {
	return f.flags.Changed("game") || f.flags.Changed("moves") || len(f.spec().Options) > 0
}

func (f *gameFlags) open() (game.Problem, error) { return f.games.Open(f.spec()) }
