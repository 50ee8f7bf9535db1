// Package solves reads and removes the solves in a state directory. It needs no broker.
package solves

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/ledger"
	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// ErrNotStored says that a state directory holds nothing of a solve.
var ErrNotStored = ledger.ErrNotStored

// ErrDamaged says that a ledger is not as it was written, or is ErrWrong.
var ErrDamaged = disk.ErrDamaged

// ErrWrong says that a ledger's results disagree, are impossible or have been refuted.
var ErrWrong = ledger.ErrWrong

// ErrUnfinished says that a stored solve has not reached its answer.
var ErrUnfinished = errors.New("this solve is not finished")

// Summary describes a stored solve.
type Summary struct {
	// ID is the game.Problem.ID, and RulesID the game.Problem.RulesID.
	ID, RulesID  string
	Title        string
	Spec         game.Spec
	RulesVersion int
	// Finished says that every move of the root has its value, and Valued that the root and a best move have.
	Finished, Valued bool
	// Layered says that it has its value, and the whole table of the layers on which that rests.
	Layered bool
	// ValueOnly says that the latest run asked for no more than that.
	ValueOnly bool
	// Command is the latest run's coordinator.Config.Command.
	Command []string
	// Programs are the versions that made it, with "unknown" for one that left no record. There may be none.
	Programs []string
	// Running says that a process is working on it now, and Waiting why that is held up, if it is.
	Running  bool
	Waiting  string
	Progress float64
	// Nodes, Seconds, CPUSeconds and Tasks are totals over every run. Time with no worker is left out.
	Nodes               uint64
	Seconds, CPUSeconds float64
	Tasks               int
	// Updated is when the ledger last changed, and Checked when its Checks did, if it has any.
	Updated, Checked time.Time
	// Bytes is the size of the ledger, and DiskBytes the room that it takes with its table of rounds.
	Bytes, DiskBytes int64
	// Damage is why the ledger cannot be used, or nil. Unless it is ErrDamaged, the
	// ledger may be sound. If List sets it, any other field but ID may be empty.
	Damage error

	// mark names the file that refutes this ledger, or is empty if its header is lost.
	mark string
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

	dir      string
	contents ledger.Contents
	// These are by key. confirmed has those values that the reference solver has found too.
	values, confirmed map[string]game.Value
}

func read(dir string) (Summary, ledger.Contents, error) {
	c, err := ledger.Read(dir)
	h, t := c.Header, c.Totals
	s := Summary{
		ID: filepath.Base(dir), RulesID: h.RulesID, Title: h.Title, Spec: h.Spec, RulesVersion: h.RulesVersion,
		Finished: t.Finished && err == nil, Valued: (t.Valued || t.Finished) && err == nil, ValueOnly: t.ValueOnly,
		Command: t.Command, Programs: t.Programs, Running: disk.Locked(dir), Progress: t.Progress,
		Nodes: t.Nodes, Seconds: t.Seconds, CPUSeconds: t.CPUSeconds, Tasks: t.Tasks,
		Updated: c.Updated, Bytes: c.Bytes, DiskBytes: disk.Usage(dir), mark: markOf(h),
	}
	state := filepath.Dir(filepath.Dir(dir))
	if home, _ := ledger.Dir(state, h.ID); home == dir {
		s.ID = h.ID
	}
	if record, err := os.Stat(filepath.Join(ChecksDir(state, s.ID), ChecksName)); err == nil {
		s.Checked = record.ModTime()
	}
	s.Layered = s.Valued && ledger.HasTableOf(dir, h.RulesID)
	if s.Running {
		s.Waiting = t.Waiting
	}
	return s, c, err
}

// List describes the solves in a state directory, the latest first. Like Load, it
// takes no lock, may be called while another process is solving, and knows no game.
func List(state string) ([]Summary, error) {
	dirs, err := os.ReadDir(ledger.Root(state))
	if errors.Is(err, syscall.ENOTDIR) || errors.Is(err, fs.ErrPermission) {
		return nil, game.BadInput("the state directory cannot be read (%w): check --state", err)
	} else if err != nil && !disk.Absent(err) {
		return nil, fmt.Errorf("the state directory cannot be read: %w", err)
	}
	var solves []Summary
	for _, dir := range dirs {
		s, _, err := read(filepath.Join(ledger.Root(state), dir.Name()))
		// What has neither a solve's name nor a ledger's header is somebody else's.
		if !errors.Is(err, ErrNotStored) && (ledger.IsID(s.ID) || s.RulesID != "") {
			s.Damage = cmp.Or(err, refutation(state, s))
			solves = append(solves, s)
		}
	}
	slices.SortStableFunc(solves, func(a, b Summary) int { return b.Updated.Compare(a.Updated) })
	return solves, nil
}

// Open reads the solve of p, or returns ErrNotStored. It refuses, with ErrDamaged,
// every ledger that a coordinator would refuse to resume, and one that has been refuted.
func Open(state string, p game.Problem) (*Stored, error) {
	s, err := OpenToCheck(state, p)
	if err != nil {
		return nil, err
	}
	if s.Damage != nil {
		return nil, s.Damage
	}
	return s, nil
}

// OpenToCheck is Open, but it returns a refuted solve too, with its Damage set.
func OpenToCheck(state string, p game.Problem) (*Stored, error) {
	s, err := Load(state, p.ID())
	if err != nil {
		return nil, err
	}
	if _, err := ledger.Restore(s.dir, p, plan.Options{}, s.contents); err != nil {
		return nil, err
	}
	s.Damage = cmp.Or(refutation(state, s.Summary), s.holdAgainstChecks(state, p))
	return s, nil
}

// Load reads a solve for a caller that has only a game.Problem.ID. Without the game it cannot
// tell whether the results are to be trusted, so they must not be shown.
func Load(state, id string) (*Stored, error) {
	dir, err := ledger.Dir(state, id)
	if err != nil {
		return nil, err
	}
	summary, contents, err := read(dir)
	if err != nil {
		return nil, err
	}
	s := &Stored{Summary: summary, dir: dir, contents: contents, values: map[string]game.Value{}}
	for _, f := range contents.Facts {
		if f.Source == plan.Split {
			continue
		}
		s.Records = append(s.Records, Record{f.Moves, f.Key, f.Result, f.Source == plan.Aggregated})
		if !f.Result.Floor {
			s.values[f.Key] = f.Result.Value
		}
	}
	return s, nil
}

// Remove deletes a solve, damaged or not, and returns the bytes freed. It
// refuses one that is running, and leaves any file that a coordinator did not make.
func Remove(state, id string) (int64, error) {
	dir, err := ledger.Dir(state, id)
	if err != nil {
		return 0, err
	}
	if _, err := os.Stat(dir); disk.Absent(err) {
		return 0, ErrNotStored
	}
	release, err := disk.Lock(dir)
	if errors.Is(err, disk.ErrInUse) {
		return 0, fmt.Errorf("%w: stop that solve first", err)
	} else if err != nil {
		return 0, err
	}
	defer release()
	return ledger.Remove(dir)
}

// Value returns the exact value of the position with a key, if it is stored.
// It holds for every problem with the same RulesID.
func (s *Stored) Value(key string) (game.Value, bool) {
	v, ok := s.values[key]
	return v, ok
}

// Confirmed is Value, for one that the reference solver has found too.
func (s *Stored) Confirmed(key string) (game.Value, bool) {
	v, ok := s.confirmed[key]
	return v, ok
}

// Speeds yields the nodes per second that the ledger has noted since it was last rewritten, in order.
func (s *Stored) Speeds(yield func(at time.Time, nodesPerSecond float64) bool) {
	for _, speed := range s.contents.Speeds {
		if !yield(time.UnixMilli(speed.At), speed.NodesPerSecond) {
			return
		}
	}
}
