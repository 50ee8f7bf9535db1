package statedir

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
)

// A ledger in memory takes about this many times its file's bytes.
const loadedFactor = 6

// load reads a ledger again only if it or its checks have changed.
func (s *Store) load(solve solves.Summary) *solves.Stored {
	if i := slices.IndexFunc(s.loaded, func(l *solves.Stored) bool { return l.ID == solve.ID }); i >= 0 {
		old := s.loaded[i]
		changed := old.Bytes < solve.Bytes || old.Updated.Before(solve.Updated) || old.Checked.Before(solve.Checked)
		if solve.Damage == nil && !changed {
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
		s.refused[solve.ID] = solve.Updated
		if errors.Is(err, solves.ErrDamaged) {
			s.warn(err)
		}
		return nil
	}
	s.loaded = append(s.loaded, ledger)
	return ledger
}

// makeRoom drops the ledgers of other rules until a solve's fits, and reports whether
// it does. One alone always does, as it may hold what no search here could find.
func (s *Store) makeRoom(solve solves.Summary) bool {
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
