//go:build !js

package analysis

import (
	"context"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/worker/memos"
)

// openStore returns the state directory, of which it holds at most room bytes.
func openStore(config Config, room int64) store {
	return &storedSolves{
		dir: config.State, room: room, games: config.Games, warn: config.OnDamage, refused: map[string]time.Time{},
	}
}

func (s *storedSolves) values(rules string) func(string) (game.Value, bool) {
	ledgers := s.ledgers(rules)
	return func(key string) (game.Value, bool) { return storedValue(ledgers, key) }
}

func (s *storedSolves) warm(ctx context.Context, memoID string, solver game.Solver) {
	if s.dir != "" {
		memos.Warm(ctx, s.dir, memoID, solver)
	}
}
