package worker

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/worker/internal/store"
	"github.com/tiqtaq/tiqtaq/worker/memos"
)

// MemoBytes returns the disk space that the memos in a state directory take.
func MemoBytes(state string) int64 { return store.Usage(state) }

// RemoveMemo deletes the memos of a game.Problem.RulesID, or every memo if
// rulesID is empty, and returns the bytes freed. It refuses a memo in use.
func RemoveMemo(state, rulesID string) (int64, error) { return store.Remove(state, rulesID) }

// WarmSolver is memos.Warm.
func WarmSolver(ctx context.Context, state, memoID string, solver game.Solver) {
	memos.Warm(ctx, state, memoID, solver)
}
