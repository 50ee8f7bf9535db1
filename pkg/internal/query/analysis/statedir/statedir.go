// Package statedir is the analysis.Store of a state directory, which it only reads. A solve that
// cannot be read or trusted is passed over, as a search gives the true values.
package statedir

import (
	"context"
	"sync"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/worker/memos"
)

// rereadInterval is how soon a solve that another process stores is seen.
const rereadInterval = time.Second

// Store is safe for concurrent use.
type Store struct {
	dir   string
	games game.Registry
	room  int64
	warn  func(error)

	mu      sync.Mutex
	due     time.Time // When to list again. Zero before the first time.
	listing bool
	solves  []solves.Summary
	loaded  []*solves.Stored // The oldest first.
	// refused has the time of change of each ledger that was passed over, by ID.
	refused map[string]time.Time
	// generations are by the rules, and as fresh as the list.
	generations map[string]string
}

// New returns a Store that holds at most room bytes of ledgers, and warns of each damaged one.
func New(dir string, games game.Registry, room int64, warn func(error)) *Store {
	return &Store{
		dir: dir, games: games, room: room, warn: warn,
		refused: map[string]time.Time{}, generations: map[string]string{},
	}
}

// lock takes s.mu, with the list of solves fresh. Listing reads every ledger, so it takes at most
// a small share of the time, and other callers go on with the last list meanwhile.
func (s *Store) lock() {
	s.mu.Lock()
	start := time.Now()
	if s.listing || start.Before(s.due) {
		return
	}
	s.listing = true
	if s.due.IsZero() {
		s.solves, _ = solves.List(s.dir)
	} else {
		s.mu.Unlock()
		listed, _ := solves.List(s.dir)
		s.mu.Lock()
		s.solves = listed
	}
	s.listing = false
	clear(s.generations)
	s.due = time.Now().Add(max(rereadInterval, 10*time.Since(start)))
}

// Values looks in every solve under the rules, finished or not.
func (s *Store) Values(rules string) analysis.Lookup { return s.lookUp(rules, (*solves.Stored).Value) }

func (s *Store) Confirmed(rules string) analysis.Lookup {
	return s.lookUp(rules, (*solves.Stored).Confirmed)
}

func (s *Store) lookUp(rules string, in func(*solves.Stored, string) (game.Value, bool)) analysis.Lookup {
	s.lock()
	defer s.mu.Unlock()
	var ledgers []*solves.Stored
	for _, solve := range s.solves {
		if solve.RulesID != rules {
			continue
		}
		if ledger := s.load(solve); ledger != nil {
			ledgers = append(ledgers, ledger)
		}
	}
	return func(key string) (game.Value, bool) {
		for _, ledger := range ledgers {
			if value, ok := in(ledger, key); ok {
				return value, true
			}
		}
		return game.Value{}, false
	}
}

func (s *Store) Generation(rules string) string {
	s.lock()
	defer s.mu.Unlock()
	if _, known := s.generations[rules]; !known {
		s.generations[rules] = solves.Generation(s.dir, rules)
	}
	return s.generations[rules]
}

func (s *Store) Tables(rules string) (count int) {
	s.lock()
	defer s.mu.Unlock()
	for _, solve := range s.solves {
		if solve.RulesID == rules && solve.Layered && solve.Damage == nil {
			count++
		}
	}
	return count
}

func (s *Store) Teach(problem game.Problem, solver game.Solver) error {
	return solves.Teach(s.dir, problem, solver)
}

func (s *Store) Warm(ctx context.Context, memoID string, solver game.Solver) {
	memos.Warm(ctx, s.dir, memoID, solver)
}
