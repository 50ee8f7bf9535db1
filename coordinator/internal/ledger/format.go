// Package ledger is a solve's durable record: an append-only file of
// checksummed lines, each the CRC-32C of its JSON, a space and the JSON.
package ledger

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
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
	Totals  Totals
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
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("the ledger %s is damaged (%v), and was left as it is: restore it from a backup, or move it away to start this solve again", e.Path, e.Cause)
}

// ErrNotStored says that there is no ledger.
var ErrNotStored = errors.New("this solve is not in the state directory")

// Root returns the directory that holds one for each solve.
func Root(state string) string { return filepath.Join(state, "solves") }

// Dir returns a solve's directory. An ID that is a path cannot reach outside the state directory.
func Dir(state, id string) (string, error) {
	if id == "." || !filepath.IsLocal(id) || id != filepath.Base(id) {
		return "", ErrNotStored
	}
	return filepath.Join(Root(state), id), nil
}

// Path returns the ledger of the solve kept in dir.
func Path(dir string) string { return filepath.Join(dir, "ledger") }

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

const prefixLength = len("01234567 ")

func prefix(data []byte) []byte { return fmt.Appendf(nil, "%08x ", crc32.Checksum(data, castagnoli)) }

func intact(text []byte) bool {
	return len(text) > prefixLength && bytes.Equal(text[:prefixLength], prefix(text[prefixLength:]))
}

// Read reads the ledger in dir, which another process may be writing. With a
// *DamageError, it returns what came before the damage.
func Read(dir string) (Contents, error) {
	var c Contents
	path := Path(dir)
	data, err := os.ReadFile(path)
	if disk.Absent(err) {
		return c, ErrNotStored
	} else if err != nil {
		return c, err
	}
	if info, err := os.Stat(path); err == nil {
		c.Updated = info.ModTime()
	}
	for {
		text, rest, whole := bytes.Cut(data, []byte("\n"))
		if !whole {
			break
		}
		if err := c.add(text); err != nil {
			return c, &DamageError{path, fmt.Errorf("line %d: %w", c.Lines+1, err)}
		}
		if c.Header.Version != Version {
			return c, fmt.Errorf("the ledger %s has format %d and this program reads %d: use the release that wrote it, or another --state", path, c.Header.Version, Version)
		}
		c.Bytes, c.Lines, data = c.Bytes+int64(len(text))+1, c.Lines+1, rest
	}
	// A ledger is born whole with its header, and a crash can only cut a later line short.
	switch c.Torn = len(data) > 0; {
	case c.Lines == 0:
		return c, &DamageError{path, errors.New("it has no header")}
	case c.Torn && intact(data[:len(data)-1]):
		return c, &DamageError{path, fmt.Errorf("line %d: its end is wrong", c.Lines+1)}
	case c.Header.ID != filepath.Base(dir):
		return c, &DamageError{path, errors.New("it belongs to another solve")}
	}
	return c, nil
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
		c.Totals = *l.Totals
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
