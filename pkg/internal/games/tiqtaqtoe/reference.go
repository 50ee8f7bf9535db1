package tiqtaqtoe

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/reference"
)

const (
	// referenceBytes is the memory that the reference solver can use for each node of the tuned search.
	referenceBytes = 128
	// With less than this share of that, its work grows manyfold.
	leastShare = 1.0 / 32
	// Beyond mostRequired, a check is one that only a large machine finishes, and any will do to begin it.
	mostRequired = 256 << 20
)

func (v *variant) NewReference(config game.SolverConfig) (crosscheck.Solver, error) {
	useful := config.Size * referenceBytes
	if least := int64(min(useful*leastShare, mostRequired)); config.Memory < least {
		return nil, &game.MemoryError{Minimum: least}
	}
	config.Memory = int64(min(float64(config.Memory), useful+crosscheck.LeastMemory))
	solver, err := reference.NewLarge(v.plainRules, config)
	if err != nil {
		return nil, err
	}
	return solver, nil
}

func (v *variant) Reference(ctx context.Context, moves []string) (game.Value, error) {
	return crosscheck.Value(ctx, v.reference(), moves)
}

func (v *variant) ReferenceMoves(moves []string) (map[string]exact.Number, error) {
	return v.reference().Moves(moves)
}
