package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/playout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/adopt"
)

// Add offers a user's own games beside the others. It fails if one takes a name that is in use.
func (a *App) Add(families ...game.Family) error {
	for _, family := range families {
		if slices.ContainsFunc(a.Games, func(f game.Family) bool { return strings.EqualFold(f.Name, family.Name) }) {
			return fmt.Errorf("there is already a game %q: give yours another name", family.Name)
		}
		taken := commandFlags()
		for _, o := range family.Options {
			if taken[o.Name] {
				return fmt.Errorf("--%s is in use: give that option of %s another name", o.Name, family.Name)
			}
			taken[o.Name] = true
		}
		family.Behaviour = playout.Behaviour(family)
		a.Games = append(a.Games, family)
	}
	return nil
}

// commandFlags names the flags that stand beside those of games.
func commandFlags() map[string]bool {
	names := map[string]bool{"help": true}
	for _, cmd := range new(App).commands() {
		if cmd.Flags().Lookup("game") != nil {
			cmd.Flags().VisitAll(func(f *pflag.Flag) { names[f.Name] = true })
		}
	}
	return names
}

// adoptSolves runs before each command.
func (a *App) adoptSolves(cmd *cobra.Command) {
	flag := cmd.Flags().Lookup("state")
	if flag == nil {
		return
	}
	state, err := (&runFlags{state: flag.Value.String()}).stateDir()
	if err != nil {
		return // The command says so, if it needs one.
	}
	if err := adopt.Solves(cmd.Context(), state, a.Games); err != nil {
		a.warn(err)
	}
}
