package main

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
)

// A position of over slowSize takes a browser seconds while its memo is empty.
const slowSize = 1e6

// book has values by the ID of their rules, and then by their position's key.
type book map[string]map[string]game.Value

// add puts in the values of the moves of the problem's root, of the replies to those if it is the start,
// and so on below each move that is slow to search.
func (b book) add(ctx context.Context, analyzer *analysis.Analyzer, problem game.Problem, start bool) error {
	root, err := analyzer.Analyze(ctx, problem, nil)
	if err != nil {
		return err
	}
	rules := problem.RulesID()
	if b[rules] == nil {
		b[rules] = map[string]game.Value{}
	}
	for _, m := range root.Moves {
		key := m.Next.Key()
		_, done := b[rules][key]
		b[rules][key] = m.Value
		if done || !start && m.Next.Size() <= slowSize {
			continue
		}
		problem.Root = m.Next
		if err := b.add(ctx, analyzer, problem, false); err != nil {
			return err
		}
	}
	return nil
}
