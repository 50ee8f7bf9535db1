// Package ledger is a solve's durable record: an append-only file of
// lines, each made by disk.Seal.
package ledger

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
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
	// Queue is random. It tells this ledger and its copies from any other of the same solve.
	Queue string `json:"queue"`
}

func (h Header) names(p game.Problem) bool {
	return h.RulesID == p.RulesID() && h.Spec.Game == p.Spec.Game &&
		maps.Equal(h.Spec.Options, p.Spec.Options) && slices.Equal(h.Spec.Moves, p.Spec.Moves)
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
	// Programs are the versions of the coordinators under which it has searched, in order.
	Programs []string `json:"programs,omitempty"`
	// Conflict names two results that disagree, for readers that lack the game.
	Conflict string `json:"conflict,omitempty"`
	Speed    Speed  `json:"speed,omitzero"`
	// LayerNodes is the part of Nodes that went into layers.
	LayerNodes uint64 `json:"layer_nodes,omitempty"`
}

// Credit adds a version to the Programs of the earlier runs' totals.
func (t *Totals) Credit(program string) {
	if len(t.Programs) == 0 && t.Nodes > 0 {
		t.Programs = []string{"unknown"}
	}
	if program != "" && !slices.Contains(t.Programs, program) {
		t.Programs = append(slices.Clip(t.Programs), program)
	}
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
	extent
}

// extent is how much of a file was read.
type extent struct {
	// Bytes and Lines measure the whole lines.
	Bytes int64
	Lines int
	// Torn says that a crash left part of a line after them.
	Torn bool
}

// formatError says that a file is of another release.
type formatError struct {
	path       string
	has, reads int
}

func (e *formatError) Error() string {
	return fmt.Sprintf("%s has format %d and this program reads %d: use the release that wrote it, or another --state",
		called(e.path), e.has, e.reads)
}

// called names a file in a message.
func called(path string) string {
	if path == TablePath(filepath.Dir(path)) {
		return "the table of rounds " + path
	}
	return "the ledger " + path
}

// DamageError says that a ledger cannot be trusted.
type DamageError struct {
	Path  string
	Cause error
	// Wrong says that the file is as it was written, but its results disagree or are impossible.
	Wrong bool
}

func (e *DamageError) Error() string {
	if e.Wrong {
		return fmt.Sprintf("%s is damaged (%v), and is not used. A worker or its memo was faulty: "+
			"mend that, then clean this solve and start again",
			called(e.Path), e.Cause)
	}
	return fmt.Sprintf("%s is damaged (%v), and was left as it is: "+
		"restore it from a backup, or move it away to solve again what it held",
		called(e.Path), e.Cause)
}

// Is makes it disk.ErrDamaged, and perhaps ErrWrong.
func (e *DamageError) Is(target error) bool {
	return target == disk.ErrDamaged || e.Wrong && target == ErrWrong
}

var (
	// ErrNotStored says that there is no ledger.
	ErrNotStored = errors.New("this solve is not in the state directory")
	// ErrWrong says that a search has given a wrong result.
	ErrWrong = errors.New("a result is wrong")
)

// Read reads the ledger in dir, which another process may be writing, and checks
// all that can be checked without its game. Restore checks the rest. With an
// error, it returns what came before the fault, and the latest totals that are intact.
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
	if err := c.readLines(path, data, func(text []byte) error { return c.add(path, text) }); err != nil {
		c.salvageTotals(data)
		return c, err
	}
	return c, cmp.Or(misplaced(dir, c.Header.ID), c.conflict(path))
}

// salvageTotals finds what an unusable solve has cost, so that it is not deleted lightly.
func (c *Contents) salvageTotals(data []byte) {
	for whole := range bytes.Lines(data) {
		var l line
		if text, intact := disk.Unseal(disk.Bare(whole)); intact && json.Unmarshal(text, &l) == nil && l.Totals != nil {
			c.Totals = *l.Totals
		}
	}
}

// readLines gives add the JSON of each line. What add refuses is damage, unless it is a *formatError.
func (c *extent) readLines(path string, data []byte, add func(text []byte) error) error {
	damage := func(cause error) error {
		return &DamageError{Path: path, Cause: fmt.Errorf("line %d: %w", c.Lines+1, cause)}
	}
	for whole := range bytes.Lines(data) {
		text := disk.Bare(whole)
		// A crash can only cut the last line short.
		c.Torn = !bytes.HasSuffix(whole, []byte("\n"))
		if c.Torn {
			if _, intact := disk.Unseal(text[:max(len(text)-1, 0)]); intact {
				return damage(errors.New("its end is wrong"))
			}
			break
		}
		if len(text) > 0 {
			content, intact := disk.Unseal(text)
			if !intact {
				return damage(errors.New("its checksum is wrong"))
			}
			if err := add(content); errors.As(err, new(*formatError)) {
				return err
			} else if err != nil {
				return damage(err)
			}
			c.Lines++
		}
		c.Bytes += int64(len(whole))
	}
	if c.Lines == 0 {
		return &DamageError{Path: path, Cause: errors.New("it has no header")}
	}
	return nil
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
			where := slices.Concat(c.Header.Spec.Moves, f.Moves)
			return &DamageError{path, &plan.ConflictError{Moves: where, A: known, B: f.Result}, true}
		}
		exact[f.Key] = f.Result
	}
	return nil
}

// Restore returns the plan that the ledger in dir gives. It returns a *DamageError if the ledger
// is not that of p, or if its facts are impossible or disagree.
func Restore(dir string, p game.Problem, options plan.Options, c Contents) (*plan.Plan, error) {
	if c.Lines > 0 && !c.Header.names(p) {
		return nil, &DamageError{Path: Path(dir), Cause: errors.New("its header names another game or position")}
	}
	gate := game.Gate(p.Game)
	for _, f := range c.Facts {
		if err := gate(f.Result); err != nil && f.Source != plan.Split {
			where := plan.Where(slices.Concat(p.Spec.Moves, f.Moves))
			return nil, &DamageError{Path(dir), fmt.Errorf("%s, %w", where, err), true}
		}
	}
	restored, err := plan.New(p, options, c.Facts)
	if errors.As(err, new(*plan.ConflictError)) {
		return nil, &DamageError{Path(dir), plan.FromStart(p, err), true}
	}
	return restored, err
}

func (c *Contents) add(path string, text []byte) error {
	var l line
	if err := json.Unmarshal(text, &l); err != nil {
		return err
	}
	switch {
	case (l.Header != nil) != (c.Lines == 0):
		return errors.New("the header is out of place")
	case l.Header != nil:
		c.Header = *l.Header
		if c.Header.Version != Version {
			return &formatError{path, c.Header.Version, Version}
		}
	case l.Totals != nil:
		c.Totals = *l.Totals
		if c.Totals.Speed.At > 0 {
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
