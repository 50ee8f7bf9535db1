package command

import (
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

func TestAnOwnGameMayNotTakeANameThatIsInUse(t *testing.T) {
	for want, family := range map[string]game.Family{
		`already a game "Goff"`: {Name: "Goff"},
		"--seed is in use":      {Name: "own", Options: []game.Option{{Name: "seed"}}},
		"--sides is in use":     {Name: "own", Options: []game.Option{{Name: "board"}, {Name: "sides"}, {Name: "sides"}}},
	} {
		app := App{Games: games.Builtin()}
		if err := app.Add(family); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
