package analysis

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

func openStore(config Config, _ int64) store { return config.Book }

func (b Book) values(rules string) func(string) (game.Value, bool) {
	values := b(rules)
	return func(key string) (game.Value, bool) {
		value, ok := values[key]
		return value, ok
	}
}

func (Book) warm(context.Context, string, game.Solver) {}

func (Book) generation(string) string { return "" }

func (Book) tables(string) int { return 0 }

func (Book) teach(game.Problem, game.Solver) error { return nil }
