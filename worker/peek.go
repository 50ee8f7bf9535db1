package worker

import (
	"context"
	"os"
	"path/filepath"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/worker/internal/store"
)

// WarmSolver gives a solver what the memos in a state directory hold under a
// game.Problem.RulesID, until ctx ends. It only reads, takes no lock, and may be
// called while a worker runs. It passes over whatever is damaged.
func WarmSolver(ctx context.Context, state, rulesID string, solver game.Solver) {
	seats, _ := os.ReadDir(memoDir(state))
	for _, seat := range seats {
		store.Peek(ctx, filepath.Join(memoDir(state), seat.Name(), rulesID), func(key, value []byte) {
			_ = solver.Absorb(key, value)
		})
	}
}
