package solves

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// checksVersion rises whenever Checks change their form or meaning.
const checksVersion = 2

// ChecksName is the file in ChecksDir.
const ChecksName = "record.json"

// ChecksDir holds the record of a solve's checks. It is also the state directory of their queue.
func ChecksDir(state, id string) string { return filepath.Join(state, "verified", id) }

// Checks are what the reference solver has found. They hold values and no verdicts,
// so they stay true if the ledger grows or is altered.
type Checks struct {
	Version int `json:"version"`
	// Solve is the game.Problem.ID.
	Solve string `json:"solve"`
	// Values are by the moves from the root, with spaces between them.
	Values map[string]game.Value `json:"values"`
	// Again has those of them that the check under way has yet to find again.
	Again map[string]bool `json:"again,omitempty"`
}

// NoChecks returns the record of a solve that has never been checked.
func NoChecks(p game.Problem) *Checks {
	return &Checks{Solve: p.ID(), Values: map[string]game.Value{}, Again: map[string]bool{}}
}

// ReadChecks returns NoChecks if there are none.
func ReadChecks(state string, p game.Problem) (*Checks, error) {
	path := filepath.Join(ChecksDir(state, p.ID()), ChecksName)
	c := &Checks{Again: map[string]bool{}}
	err := disk.Load(path, checksVersion, c)
	if err == nil && !c.fit(p) {
		err = fmt.Errorf("%s is %w, or is of another solve", path, ErrDamaged)
	}
	switch {
	case disk.Absent(err):
		return NoChecks(p), nil
	case errors.Is(err, ErrDamaged):
		return nil, fmt.Errorf("%w: verify --afresh replaces it", err)
	}
	return c, err
}

func (c *Checks) fit(p game.Problem) bool {
	gate := game.Gate(p.Game)
	for _, value := range c.Values {
		if gate(game.Result{Value: value}) != nil {
			return false
		}
	}
	return c.Solve == p.ID() && c.Values != nil && c.Again != nil
}

// Write stores them in dir.
func (c *Checks) Write(dir string) error {
	c.Version = checksVersion
	if err := disk.Save(filepath.Join(dir, ChecksName), c); err != nil {
		return fmt.Errorf("record what was confirmed: %w", err)
	}
	return nil
}

// contradiction refutes a ledger that has changed for the worse since it was checked.
func (s *Stored) contradiction(state string, p game.Problem) error {
	checks, err := ReadChecks(state, p)
	if err != nil {
		return nil // They say nothing of the ledger.
	}
	for _, r := range s.Records {
		if value, ok := checks.Values[strings.Join(r.Moves, " ")]; ok && !r.Result.Allows(p.Game, value) {
			where := plan.Where(slices.Concat(p.Spec.Moves, r.Moves))
			const finding = "%s the store says %v, but the reference solver gave %v"
			return &RefutedError{s.ID, fmt.Sprintf(finding, where, r.Result.Value, value)}
		}
	}
	return nil
}
