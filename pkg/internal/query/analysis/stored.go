//go:build !js

package analysis

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const (
	// rereadInterval is how soon a solve that another process stores is seen.
	rereadInterval = time.Second
	// A ledger in memory takes about this many times its file's bytes.
	loadedFactor = 6
)

// storedSolves reads the solves of a state directory. One that cannot be read or
// trusted is passed over, as a search gives the true values.
type storedSolves struct {
	dir   string
	games game.Registry
	warn  func(error)
	// room is the most bytes for the ledgers that are held.
	room int64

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

// ledgers returns the stored solves under some rules, finished or not.
func (s *storedSolves) ledgers(rules string) []*solves.Stored {
	if s.dir == "" {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.relist()
	var ledgers []*solves.Stored
	for _, solve := range s.solves {
		if solve.RulesID != rules {
			continue
		}
		if ledger := s.load(solve); ledger != nil {
			ledgers = append(ledgers, ledger)
		}
	}
	return ledgers
}

// relist is called with s.mu held. Listing reads every ledger, so it takes at most
// a small share of the time, and other callers go on with the last list meanwhile.
func (s *storedSolves) relist() {
	start := time.Now()
	if s.listing || start.Before(s.due) {
		return
	}
	first := s.due.IsZero()
	if s.listing = true; !first {
		s.mu.Unlock()
	}
	listed, _ := solves.List(s.dir)
	if !first {
		s.mu.Lock()
	}
	s.solves, s.listing = listed, false
	clear(s.generations)
	s.due = time.Now().Add(max(rereadInterval, 10*time.Since(start)))
}

// load reads a ledger again only if it has changed.
func (s *storedSolves) load(solve solves.Summary) *solves.Stored {
	if i := slices.IndexFunc(s.loaded, func(l *solves.Stored) bool { return l.ID == solve.ID }); i >= 0 {
		if old := s.loaded[i]; solve.Damage == nil && old.Bytes >= solve.Bytes && !old.Updated.Before(solve.Updated) {
			return old
		}
		s.loaded = slices.Delete(s.loaded, i, i+1)
	}
	if changed, known := s.refused[solve.ID]; known && changed.Equal(solve.Updated) {
		return nil
	}
	if !s.makeRoom(solve) {
		return nil
	}
	var ledger *solves.Stored
	problem, err := s.games.Open(solve.Spec)
	if err = cmp.Or(solve.Damage, err); err == nil {
		ledger, err = solves.Open(s.dir, problem)
	}
	if err != nil {
		if s.refused[solve.ID] = solve.Updated; s.warn != nil && errors.Is(err, solves.ErrDamaged) {
			s.warn(err)
		}
		return nil
	}
	s.loaded = append(s.loaded, ledger)
	return ledger
}

// makeRoom drops the ledgers of other rules until a solve's fits, and reports whether
// it does. One alone always does, as it may hold what no search here could find.
func (s *storedSolves) makeRoom(solve solves.Summary) bool {
	for {
		bytes := solve.Bytes
		for _, l := range s.loaded {
			bytes += l.Bytes
		}
		if len(s.loaded) == 0 || loadedFactor*bytes <= s.room {
			return true
		}
		other := slices.IndexFunc(s.loaded, func(l *solves.Stored) bool { return l.RulesID != solve.RulesID })
		if other < 0 {
			return false
		}
		s.loaded = slices.Delete(s.loaded, other, other+1)
	}
}

func storedValue(ledgers []*solves.Stored, key string) (game.Value, bool) {
	for _, ledger := range ledgers {
		if value, ok := ledger.Value(key); ok {
			return value, true
		}
	}
	return game.Value{}, false
}
