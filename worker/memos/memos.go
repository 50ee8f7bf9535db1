// Package memos reads and removes what workers have kept in a state directory. It needs no broker.
package memos

import (
	"context"
	"strings"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/worker/internal/store"
)

// Warm gives a solver what the memos in a state directory hold under a
// game.Problem.MemoID, until ctx ends. It only reads, takes no lock, and may be
// called while a worker runs. It passes over whatever is damaged or is not to be trusted.
func Warm(ctx context.Context, state, memoID string, solver game.Solver) {
	rulesID, _, _ := strings.Cut(memoID, "-")
	owner := store.Owner{MemoID: memoID, Generation: solves.Generation(state, rulesID)}
	for _, dir := range store.Copies(state, memoID) {
		store.Peek(ctx, dir, owner, func(key, value []byte) { _ = solver.Absorb(key, value) })
	}
}

// Bytes returns the disk space that the memos in a state directory take.
func Bytes(state string) int64 { return store.Usage(state) }

// Remove deletes the memos of a game.Problem.RulesID, or every memo if
// rulesID is empty, and returns the bytes freed. It refuses a memo in use.
func Remove(state, rulesID string) (int64, error) { return store.Remove(state, rulesID) }
