package online

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/second"
)

// These are fitted to measured runs of the reference solver, for each node of the tuned
// search. The bytes hold about one entry, since a memo that forgets much repeats much.
const referenceSeconds, leastReferenceBytes = 5e-5, 160

func (*variant) ReferenceSeconds(size float64) float64 { return size * referenceSeconds }

func (v *variant) NewReference(config game.SolverConfig) (second.Solver, error) {
	if least := int64(config.Size * leastReferenceBytes); config.Memory < least {
		return nil, &game.MemoryError{Minimum: least}
	}
	return second.Func(reference.NewSolver(reference.Rules(v.Settings), config.Memory).Value), nil
}

func (v *variant) Reference(ctx context.Context, moves []string) (game.Value, error) {
	return v.reference.Value(ctx, moves)
}

func (v *variant) ReferenceMoves(moves []string) (map[string]exact.Number, error) {
	return reference.Rules(v.Settings).Listed(moves)
}
