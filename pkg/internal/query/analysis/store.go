package analysis

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// store is what was worked out before: a state directory, or in a browser a Book.
type store interface {
	// values looks positions up by their keys, under some rules.
	values(rules string) func(key string) (game.Value, bool)
	// generation changes when what was learnt under some rules from stored memos is no longer to be trusted.
	generation(rules string) string
	// tables counts the solves under some rules that have a whole table of layers, and teach has a solver learn those.
	tables(rules string) int
	teach(problem game.Problem, solver game.Solver) error
	// warm loads stored memo entries into a solver.
	warm(ctx context.Context, memoID string, solver game.Solver)
}

// Book gives values by game.Position.Key, under the rules of a game.Problem.RulesID. It may give none.
type Book func(rules string) map[string]game.Value
