package play

import (
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

func TestATallyCanDisagree(t *testing.T) {
	const games = 20_000
	of := func(wins, losses int64) game.Value {
		return game.Value{Win: exact.Ratio(wins, games), Loss: exact.Ratio(losses, games)}
	}
	for name, c := range map[string]struct {
		played, solved game.Value
		agrees         bool
	}{
		"three standard errors off": {of(10_212, 9_788), of(10_000, 10_000), true},
		"five standard errors off":  {of(10_354, 9_646), of(10_000, 10_000), false},
		"an impossible draw":        {of(10_000, 9_999), of(10_000, 10_000), false},
		"another score":             {game.Value{Score: exact.Ratio(games-1, games)}, game.Value{Score: exact.Int(1)}, false},
	} {
		if got := (Tally{games: games, mean: c.played, solved: c.solved}).Agrees(); got != c.agrees {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
