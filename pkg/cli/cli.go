// Package cli runs the tiqtaq command line, so that a program can add games of
// its own to it.
package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/command"
)

// Games returns the built-in families, the default first.
func Games() game.Registry { return games.Builtin() }

// Main runs the command in os.Args and exits. Every command offers the extra
// families through --game, beside the built-in ones.
func Main(extra ...game.Family) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first signal, a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	app := command.App{Games: append(Games(), extra...), Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	os.Exit(app.Run(ctx, os.Args[1:]))
}
