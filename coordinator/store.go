package coordinator

import (
	"context"
	"errors"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// ErrNotStored says that a state directory holds nothing of a solve.
var ErrNotStored = errors.New("this solve is not in the state directory")

// ErrUnfinished says that a stored solve has not reached its answer.
var ErrUnfinished = errors.New("this solve is not finished")

// Summary describes a stored solve.
type Summary struct {
	// ID is the game.Problem.ID, and RulesID the game.Problem.RulesID.
	ID, RulesID  string
	Title        string
	Spec         game.Spec
	RulesVersion int
	Finished     bool
	// Running says that a process is working on it now.
	Running  bool
	Progress float64
	// Nodes, Seconds, CPUSeconds and Tasks are totals over every run.
	Nodes               uint64
	Seconds, CPUSeconds float64
	Tasks               int
	Updated             time.Time
	// Bytes is the size of the ledger.
	Bytes int64
	// Damage is why the ledger cannot be trusted, or nil. Only List sets it,
	// and then any other field but ID may be empty.
	Damage error
}

// Record is something that a ledger knows of one position.
type Record struct {
	// Moves lead to the position from the solve's root.
	Moves []string
	// Key is the position's game.Position.Key.
	Key    string
	Result game.Result
	// Aggregated says that the coordinator derived it from the position's moves.
	Aggregated bool
}

// Stored is a solve's ledger as it was when read. It is safe for concurrent use.
type Stored struct {
	Summary
	// Records are in the order in which they were written.
	Records []Record
}

// List describes the solves in a state directory, the latest first. Like Load,
// it takes no lock and may be called while another process is solving.
func List(state string) ([]Summary, error) { return nil, nil }

// Load reads the solve with a game.Problem.ID, or returns ErrNotStored.
func Load(state, id string) (*Stored, error) { return nil, ErrNotStored }

// Remove deletes a solve, damaged or not, and returns the bytes freed. It
// refuses one that is running.
func Remove(state, id string) (int64, error) { return 0, ErrNotStored }

// Value returns the exact value of the position with a key, if it is stored.
// It holds for every problem with the same RulesID.
func (s *Stored) Value(key string) (game.Value, bool) { return game.Value{}, false }

// Solution returns the stored answer to p, with the Stats of a run that had
// nothing left to do, or ErrUnfinished.
func (s *Stored) Solution(p game.Problem) (Solution, error) { return Solution{}, ErrUnfinished }

// Reaggregate derives the answer to p again from the results of the tasks
// alone. Its error names the position where the ledger contradicts itself.
func (s *Stored) Reaggregate(p game.Problem) (Solution, error) { return Solution{}, ErrUnfinished }

// Run solves cfg.Problem, going on from whatever its ledger holds. When ctx
// ends, it returns ctx's error with every finished task recorded.
func Run(ctx context.Context, cfg Config) (Solution, error) { return Solution{}, errors.ErrUnsupported }
