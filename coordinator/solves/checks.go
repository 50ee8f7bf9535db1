package solves

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/ledger"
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
	// Values are by the moves from the root, with spaces between them. That of a round's start is by "/ " and its name.
	// A floor is by that and " >= " and the number of its player.
	Values map[string]game.Value `json:"values"`
	// Again has those of them that the check under way has yet to find again.
	Again map[string]bool `json:"again,omitempty"`
	// Twins says that the tuned search, given those starts, reads the right value for every other.
	Twins bool `json:"twins,omitempty"`
}

// Check is layers of tasks for the reference solver, which a coordinator runs as it does those of a solve.
type Check struct {
	Layers []game.Layer
	// Accept is given each result once it is stored. An error ends the run.
	Accept func(game.Solved) error
}

const floorMark = " >= "

func nameOf(path string, r *game.Result) string {
	if r == nil || !r.Floor {
		return path
	}
	return fmt.Sprint(path, floorMark, r.For)
}

func resultOf(name string, value game.Value) (path string, r game.Result) {
	path, player, isFloor := strings.Cut(name, floorMark)
	r = game.Result{Value: value, Floor: isFloor}
	if player == "1" {
		r.For = game.Second
	}
	return path, r
}

// Note records what the reference solver has found after some moves. Of two floors it keeps the higher.
func (c *Checks) Note(g game.Game, path string, r game.Result) {
	earlier, found := c.Found(path, &r)
	if found && r.Floor && r.Allows(g, earlier) {
		return
	}
	c.Values[nameOf(path, &r)] = r.Value
	delete(c.Again, nameOf(path, &r))
}

// Found returns the value after some moves, or with a floor the one for its player, unless that is to be found again.
func (c *Checks) Found(path string, floor *game.Result) (game.Value, bool) {
	value, found := c.Values[nameOf(path, floor)]
	return value, found && !c.Again[nameOf(path, floor)]
}

// All yields what Found would return, by the moves.
func (c *Checks) All(yield func(path string, r game.Result) bool) {
	for name, value := range c.Values {
		if !c.Again[name] && !yield(resultOf(name, value)) {
			return
		}
	}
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
	for name, value := range c.Values {
		if _, r := resultOf(name, value); gate(r) != nil {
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

// OwnTable returns the starts that this solve has stored, even if they are set aside, as Clear would bring them back.
func (s *Stored) OwnTable(p game.Problem) (solved []game.Solved, err error) {
	table, err := ledger.ReadAnyTable(s.dir, p)
	if errors.Is(err, ErrNotStored) {
		return nil, nil
	}
	for _, b := range table.Batches {
		solved = append(solved, b.Solved...)
	}
	return solved, err
}

// BeginTable gives a solve that has not begun the starts that it need not search.
func BeginTable(state string, p game.Problem, solved []game.Solved) error {
	dir, err := ledger.Dir(state, p.ID())
	if err != nil || len(solved) == 0 {
		return err
	}
	if err := disk.MakeDir(dir); err != nil {
		return err
	}
	table, err := ledger.OpenTable(dir, p, Generation(state, p.RulesID()), ledger.Table{})
	if err != nil {
		return err
	}
	return cmp.Or(table.Append([]plan.Batch{{Solved: solved}}), table.Close())
}

// holdAgainstChecks notes what is confirmed, and refutes a ledger that has changed for the worse since it was checked.
func (s *Stored) holdAgainstChecks(state string, p game.Problem) error {
	checks, err := ReadChecks(state, p)
	if err != nil {
		return nil // They say nothing of the ledger.
	}
	s.confirmed = map[string]game.Value{}
	for _, r := range s.Records {
		value, found := checks.Values[strings.Join(r.Moves, " ")]
		if found && !r.Result.Allows(p.Game, value) {
			where := plan.Where(slices.Concat(p.Spec.Moves, r.Moves))
			const finding = "%s the store says %v, but the reference solver gave %v"
			return &RefutedError{s.ID, fmt.Sprintf(finding, where, r.Result.Value, value)}
		}
		if found {
			s.confirmed[r.Key] = value
		}
	}
	return nil
}
