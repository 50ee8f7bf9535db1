package online

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/reference"
)

// leastReferenceBytes is for each node of the tuned search. A memo that forgets much repeats much.
const leastReferenceBytes = 32

func (v *variant) NewReference(config game.SolverConfig) (crosscheck.Solver, error) {
	if least := int64(config.Size * leastReferenceBytes); config.Memory < least {
		return nil, &game.MemoryError{Minimum: least}
	}
	return reference.NewSolver(reference.Rules(v.Settings), config.Memory), nil
}

func (v *variant) Reference(ctx context.Context, moves []string) (game.Value, error) {
	return crosscheck.Value(ctx, v.reference, moves)
}

func (v *variant) ReferenceMoves(moves []string) (map[string]exact.Number, error) {
	return reference.Rules(v.Settings).Listed(moves)
}
