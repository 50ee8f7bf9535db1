package tiqtaqtoe

import (
	"context"
	"math"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/second"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// These are fitted to measured runs of the reference solver. They size its memo and never give a value.
const (
	referenceSecondsPerNode, referenceBytesPerNode = 0.5e-6, 12
	// With less than this share of the memo that it could fill, its work grows manyfold.
	leastShare = 1.0 / 12
)

// referenceNodes are those of the reference solver for one of the tuned search. It is
// indexed by level: first for the objective win, then for the zero-sum ones.
var referenceNodes = [...][2]float64{1: {12, 4}, 2: {5, 11}, 3: {12, 9}, 4: {6, 4}, 5: {7, 3}}

func (v *variant) nodesOfReference(size float64) float64 {
	if v.Objective == rules.Win {
		return size * referenceNodes[v.Level][0]
	}
	// Under these objectives the tuned search gains more on it with each square.
	return size * referenceNodes[v.Level][1] * math.Pow(1.6, float64(max(v.Rows*v.Cols-9, 0)))
}

func (v *variant) ReferenceSeconds(size float64) float64 {
	return v.nodesOfReference(size) * referenceSecondsPerNode
}

func (v *variant) NewReference(config game.SolverConfig) (second.Solver, error) {
	// Beyond this, a check is one that only a large machine finishes, and any will do to begin it.
	const mostRequired = 256 << 20
	useful := v.nodesOfReference(config.Size) * referenceBytesPerNode
	if least := int64(min(useful*leastShare, mostRequired)); config.Memory < least {
		return nil, &game.MemoryError{Minimum: least}
	}
	config.Memory = int64(min(float64(config.Memory), useful+second.LeastMemory))
	solver, err := reference.NewLarge(v.plainRules, config)
	if err != nil {
		return nil, err
	}
	return solver, nil
}

func (v *variant) Reference(ctx context.Context, moves []string) (game.Value, error) {
	return v.reference().Value(ctx, moves)
}

func (v *variant) ReferenceMoves(moves []string) (map[string]exact.Number, error) {
	return v.reference().Moves(moves)
}
