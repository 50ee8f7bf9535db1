// Package cli runs the tiqtaq command line, so that a program can add games of
// its own to it.
package cli

import (
	"fmt"
	"os"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/command"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/process"
)

// Games returns the built-in families, the default first.
func Games() game.Registry { return games.Builtin() }

// Main runs the command in os.Args and exits. Every command offers the extra
// families through --game, beside the built-in ones. docs/own-game.md is the guide.
func Main(extra ...game.Family) {
	app := command.App{Games: Games(), Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	if err := app.Add(extra...); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(process.ExitBadInput)
	}
	app.Main(os.Args[1:])
}
