//go:build !js

package analysis

import (
	"context"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/worker/memos"
)

// openStore returns the state directory, of which it holds at most room bytes.
func openStore(config Config, room int64) store {
	return &storedSolves{
		dir: config.State, room: room, games: config.Games, warn: config.OnDamage, refused: map[string]time.Time{},
		generations: map[string]string{},
	}
}

func (s *storedSolves) values(rules string) func(string) (game.Value, bool) {
	ledgers := s.ledgers(rules)
	return func(key string) (game.Value, bool) { return storedValue(ledgers, key) }
}

func (s *storedSolves) generation(rules string) string {
	if s.dir == "" {
		return ""
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.relist()
	if _, known := s.generations[rules]; !known {
		s.generations[rules] = solves.Generation(s.dir, rules)
	}
	return s.generations[rules]
}

func (s *storedSolves) warm(ctx context.Context, memoID string, solver game.Solver) {
	if s.dir != "" {
		memos.Warm(ctx, s.dir, memoID, solver)
	}
}

func (s *storedSolves) tables(rules string) (count int) {
	if s.dir == "" {
		return 0
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.relist()
	for _, solve := range s.solves {
		if solve.RulesID == rules && solve.Layered && solve.Damage == nil {
			count++
		}
	}
	return count
}

func (s *storedSolves) teach(problem game.Problem, solver game.Solver) error {
	if s.dir == "" {
		return nil
	}
	return solves.Teach(s.dir, problem, solver)
}
