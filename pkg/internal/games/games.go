// Package games lists the games that tiqtaq ships.
package games

import (
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/chess"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/goff"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/nim"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tictactoe"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe"
)

// Builtin returns the built-in families, the default first.
func Builtin() game.Registry {
	return game.Registry{
		tiqtaqtoe.Family(),
		online.Family(),
		goff.Family(),
		chess.Family(),
		tictactoe.Family(),
		nim.Family(),
	}
}
