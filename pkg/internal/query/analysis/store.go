package analysis

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Lookup finds the value of a position by its key.
type Lookup func(key string) (game.Value, bool)

// Store is what was worked out before: a state directory, or a Book. Rules go by their game.Problem.RulesID.
type Store interface {
	Values(rules string) Lookup
	// Confirmed has those of the Values that the reference solver has found too.
	Confirmed(rules string) Lookup
	// Generation changes when what was learnt from stored memos is no longer to be trusted.
	Generation(rules string) string
	// Tables counts the solves that have a whole table of layers, and Teach has a solver learn those.
	Tables(rules string) int
	Teach(problem game.Problem, solver game.Solver) error
	// Warm loads stored memo entries into a solver.
	Warm(ctx context.Context, memoID string, solver game.Solver)
}

// Book is a Store of values alone, by their rules and then by their keys. A nil Book is empty.
type Book func(rules string) map[string]game.Value

func (b Book) Values(rules string) Lookup {
	var values map[string]game.Value
	if b != nil {
		values = b(rules)
	}
	return func(key string) (game.Value, bool) {
		value, ok := values[key]
		return value, ok
	}
}

func (Book) Confirmed(rules string) Lookup             { return Book(nil).Values(rules) }
func (Book) Generation(string) string                  { return "" }
func (Book) Tables(string) int                         { return 0 }
func (Book) Teach(game.Problem, game.Solver) error     { return nil }
func (Book) Warm(context.Context, string, game.Solver) {}
