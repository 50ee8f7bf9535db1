// Package ledger is a solve's durable record: an append-only file of
// checksummed lines, each the CRC-32C of its JSON, a space and the JSON.
package ledger

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Version rises whenever a line changes its meaning.
const Version = 1

// Header is the first line.
type Header struct {
	Version      int       `json:"version"`
	ID           string    `json:"id"`
	RulesID      string    `json:"rules_id"`
	RulesVersion int       `json:"rules_version"`
	Title        string    `json:"title"`
	Spec         game.Spec `json:"spec"`
	// Queue names the solve on a broker. It is random, so that two state
	// directories with the same solve do not mix.
	Queue string `json:"queue"`
}

// Totals are a solve's costs over every run.
type Totals struct {
	Nodes      uint64  `json:"nodes"`
	Seconds    float64 `json:"seconds"`
	CPUSeconds float64 `json:"cpu_seconds"`
	Tasks      int     `json:"tasks"`
	Progress   float64 `json:"progress"`
	Finished   bool    `json:"finished,omitempty"`
	// Valued says that the root's value and a best move are known. ValueOnly says
	// that the latest run asked for no more, and so what Progress is a share of.
	Valued    bool `json:"valued,omitempty"`
	ValueOnly bool `json:"value_only,omitempty"`
	// Command and Waiting are the latest run's coordinator.Config.Command and wire.Snapshot.Waiting.
	Command []string `json:"command,omitempty"`
	Waiting string   `json:"waiting,omitempty"`
	// Conflict names two results that disagree, for readers that lack the game.
	Conflict string `json:"conflict,omitempty"`
	Speed    Speed  `json:"speed,omitzero"`
}

// Speed is how fast the search went at one time, in milliseconds since 1970.
type Speed struct {
	At             int64   `json:"at"`
	NodesPerSecond float64 `json:"nodes_per_second"`
}

// line has exactly one field set.
type line struct {
	Header *Header    `json:"header,omitempty"`
	Fact   *plan.Fact `json:"fact,omitempty"`
	Totals *Totals    `json:"totals,omitempty"`
}

// Contents is a ledger as read.
type Contents struct {
	Header Header
	Facts  []plan.Fact
	// Totals are the latest, with the tasks that were finished after them.
	Totals Totals
	// Speeds are those of all the totals, in order.
	Speeds  []Speed
	Updated time.Time
	// Bytes and Lines measure the whole lines.
	Bytes int64
	Lines int
	// Torn says that a crash left part of a line after them.
	Torn bool
}

// DamageError says that a ledger cannot be trusted.
type DamageError struct {
	Path  string
	Cause error
	// Conflict says that the file is as it was written, but its results disagree.
	Conflict bool
}

func (e *DamageError) Error() string {
	if e.Conflict {
		return fmt.Sprintf("the ledger %s is damaged (%v), and is not used. A worker or its memo was faulty: mend that, then clean this solve and the memos and start again", e.Path, e.Cause)
	}
	return fmt.Sprintf("the ledger %s is damaged (%v), and was left as it is: restore it from a backup, or move it away to start this solve again", e.Path, e.Cause)
}

// Is makes it ErrDamaged.
func (e *DamageError) Is(target error) bool { return target == ErrDamaged }

var (
	// ErrNotStored says that there is no ledger.
	ErrNotStored = errors.New("this solve is not in the state directory")
	// ErrDamaged is every *DamageError.
	ErrDamaged = errors.New("the ledger is damaged")
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

const prefixLength = len("01234567 ")

func prefix(data []byte) []byte { return fmt.Appendf(nil, "%08x ", crc32.Checksum(data, castagnoli)) }

func intact(text []byte) bool {
	return len(text) > prefixLength && bytes.Equal(text[:prefixLength], prefix(text[prefixLength:]))
}

// Read reads the ledger in dir, which another process may be writing, and checks
// all that can be checked without its game. Restore checks the rest. With an
// error, it returns what came before the fault.
func Read(dir string) (Contents, error) {
	var c Contents
	path := Path(dir)
	info, err := os.Stat(path)
	if disk.Absent(err) {
		return c, ErrNotStored
	}
	var data []byte
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a file", path)
	} else if err == nil {
		c.Updated = info.ModTime()
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return c, fmt.Errorf("the ledger cannot be read: %w", err)
	}
	damage := func(cause error) error {
		return &DamageError{Path: path, Cause: fmt.Errorf("line %d: %w", c.Lines+1, cause)}
	}
	for whole := range bytes.Lines(data) {
		// An editor, or a copy in text mode, may have added these.
		text := bytes.TrimRight(bytes.TrimPrefix(whole, []byte("\ufeff")), "\r\n")
		// A crash can only cut the last line short.
		if c.Torn = !bytes.HasSuffix(whole, []byte("\n")); c.Torn {
			if len(text) > 0 && intact(text[:len(text)-1]) {
				return c, damage(errors.New("its end is wrong"))
			}
			break
		}
		if len(text) > 0 {
			if err := c.add(text); err != nil {
				return c, damage(err)
			}
			if c.Header.Version != Version {
				return c, fmt.Errorf("the ledger %s has format %d and this program reads %d: use the release that wrote it, or another --state", path, c.Header.Version, Version)
			}
			c.Lines++
		}
		c.Bytes += int64(len(whole))
	}
	if c.Lines == 0 {
		return c, &DamageError{Path: path, Cause: errors.New("it has no header")}
	}
	return c, cmp.Or(misplaced(dir, c.Header.ID), c.conflict(path))
}

func (c *Contents) conflict(path string) error {
	if c.Totals.Conflict != "" {
		return &DamageError{path, errors.New(c.Totals.Conflict), true}
	}
	exact := map[string]game.Result{}
	for _, f := range c.Facts {
		if f.Source == plan.Split || f.Result.Floor {
			continue
		}
		if known, ok := exact[f.Key]; ok && !known.Value.Equal(f.Result.Value) {
			return &DamageError{path, &plan.ConflictError{Moves: slices.Concat(c.Header.Spec.Moves, f.Moves), A: known, B: f.Result}, true}
		}
		exact[f.Key] = f.Result
	}
	return nil
}

// Restore returns the plan that the facts of the ledger in dir give, or a *DamageError if they disagree.
func Restore(dir string, p game.Problem, options plan.Options, facts []plan.Fact) (*plan.Plan, error) {
	restored, err := plan.New(p, options, facts)
	if errors.As(err, new(*plan.ConflictError)) {
		return nil, &DamageError{Path(dir), plan.FromStart(p, err), true}
	}
	return restored, err
}

func (c *Contents) add(text []byte) error {
	if !intact(text) {
		return errors.New("its checksum is wrong")
	}
	var l line
	if err := json.Unmarshal(text[prefixLength:], &l); err != nil {
		return err
	}
	switch {
	case (l.Header != nil) != (c.Lines == 0):
		return errors.New("the header is out of place")
	case l.Header != nil:
		c.Header = *l.Header
	case l.Totals != nil:
		if c.Totals = *l.Totals; c.Totals.Speed.At > 0 {
			c.Speeds = append(c.Speeds, c.Totals.Speed)
		}
	case l.Fact != nil && l.Fact.Result.For <= game.Second:
		c.Facts = append(c.Facts, *l.Fact)
		if l.Fact.Source == plan.Searched {
			c.Totals.Tasks++
		}
	default:
		return errors.New("it is of no known kind")
	}
	return nil
}
