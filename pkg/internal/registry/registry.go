// Package registry lists the games that tiqtaq ships.
package registry

import (
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/chess"
	"github.com/tiqtaq/tiqtaq/pkg/internal/goff"
	"github.com/tiqtaq/tiqtaq/pkg/internal/nim"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tictactoe"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tiqtaqtoe"
)

// Games returns the built-in families, the default first.
func Games() game.Registry {
	return game.Registry{
		tiqtaqtoe.Family(),
		goff.Family(),
		chess.Family(),
		tictactoe.Family(),
		nim.Family(),
	}
}
