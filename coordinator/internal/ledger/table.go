package ledger

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Beside its ledger, a solve that rests on layers has a table: a TableHeader, and then a line for
// each plan.Batch. Those hold for every position under the same rules, and are never rewritten.

// tableVersion rises whenever a line of a table changes its meaning.
const tableVersion = 1

// TablePath returns the table of the solve kept in dir.
func TablePath(dir string) string { return filepath.Join(dir, "rounds") }

// TableHeader says whose values a table has.
type TableHeader struct {
	Version    int    `json:"version"`
	RulesID    string `json:"rules_id"`
	Generation string `json:"generation"`
}

// Table is a table as read.
type Table struct {
	TableHeader
	Batches []plan.Batch
	extent
}

// ReadTable reads the table in dir, which another process may be writing. It returns ErrNotStored
// if there is none, or if that is of another generation, and a *DamageError if it is not of p's rules.
func ReadTable(dir string, p game.Problem, generation string) (Table, error) {
	t, err := ReadAnyTable(dir, p)
	if err == nil && t.Generation != generation {
		return Table{}, ErrNotStored
	}
	return t, err
}

// ReadAnyTable is ReadTable for whatever generation.
func ReadAnyTable(dir string, p game.Problem) (t Table, err error) {
	path := TablePath(dir)
	data, err := os.ReadFile(path)
	if disk.Absent(err) {
		return t, ErrNotStored
	} else if err != nil {
		return t, fmt.Errorf("the table of rounds cannot be read: %w", err)
	}
	gate := game.Gate(p.Game)
	err = t.readLines(path, data, func(text []byte) error {
		if t.Lines == 0 {
			return t.TableHeader.read(text, path, p)
		}
		var b plan.Batch
		err := json.Unmarshal(text, &b)
		if err == nil && len(b.Solved) == 0 {
			err = errors.New("it is of no known kind")
		}
		for i := 0; err == nil && i < len(b.Solved); i++ {
			err = gate(game.Result{Value: b.Solved[i].Value})
		}
		t.Batches = append(t.Batches, b)
		return err
	})
	return t, err
}

func (h *TableHeader) read(text []byte, path string, p game.Problem) error {
	err := json.Unmarshal(text, h)
	switch {
	case err == nil && h.Version > tableVersion:
		return &formatError{path, h.Version, tableVersion}
	case err == nil && (h.Version < 1 || h.RulesID != p.RulesID()):
		return errors.New("its header names another game")
	}
	return err
}

// HasTableOf reports whether dir has a table of those rules, going by its first line.
func HasTableOf(dir, rulesID string) bool {
	file, err := os.Open(TablePath(dir))
	if err != nil {
		return false
	}
	defer file.Close()
	first, _ := bufio.NewReader(file).ReadSlice('\n') // What is cut short is not intact.
	text, intact := disk.Unseal(disk.Bare(first))
	var header TableHeader
	return intact && json.Unmarshal(text, &header) == nil && header.RulesID == rulesID
}

// TableWriter appends to a table, as a Writer does to a ledger.
type TableWriter struct{ appender }

// OpenTable goes on with a table that was just read, or makes one if that had no lines.
func OpenTable(dir string, p game.Problem, generation string, t Table) (*TableWriter, error) {
	w := &TableWriter{appender{path: TablePath(dir)}}
	if t.Lines > 0 {
		return w, w.resume(t.extent)
	}
	return w, w.replace([]any{TableHeader{tableVersion, p.RulesID(), generation}})
}

// Append writes the batches.
func (w *TableWriter) Append(batches []plan.Batch) error {
	lines := make([]any, len(batches))
	for i := range batches {
		lines[i] = batches[i]
	}
	return w.append(lines)
}
