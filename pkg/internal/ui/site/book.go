package main

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
)

// In a game of over largeSize, a position after two moves still takes a browser seconds while its memo is empty.
const largeSize = 2e6

// book has values by the ID of their rules, and then by their position's key.
type book map[string]map[string]game.Value

// add puts in the positions of the game's first two moves, or three if it is large.
func (b book) add(ctx context.Context, analyzer *analysis.Analyzer, problem game.Problem) error {
	depth := 2
	if problem.Root.Size() > largeSize {
		depth = 3
	}
	values, positions := map[string]game.Value{}, []game.Position{problem.Root}
	for range depth {
		var next []game.Position
		for _, p := range positions {
			problem.Root = p
			root, err := analyzer.Analyze(ctx, problem, nil)
			if err != nil {
				return err
			}
			for _, m := range root.Moves {
				if _, seen := values[m.Next.Key()]; !seen {
					values[m.Next.Key()], next = m.Value, append(next, m.Next)
				}
			}
		}
		positions = next
	}
	b[problem.RulesID()] = values
	return nil
}
