package ledger

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
)

// shortID is how much of an ID status shows, and so a name under which people restore a ledger.
const shortID = 8

var (
	idPattern = regexp.MustCompile(`^[0-9a-f]{24}$`)
	ownFiles  = disk.Own("ledger")
	ownTable  = disk.Own("rounds")
)

// IsID reports whether name has the form of a game.Problem.ID.
func IsID(name string) bool { return idPattern.MatchString(name) }

// Root returns the directory that holds one for each solve.
func Root(state string) string { return filepath.Join(state, "solves") }

// Dir returns a solve's directory. It is named by the ID, unless the ledger lies under the short ID alone.
func Dir(state, id string) (string, error) {
	if !IsID(id) {
		return "", ErrNotStored
	}
	dir, short := filepath.Join(Root(state), id), filepath.Join(Root(state), id[:shortID])
	if _, err := os.Stat(Path(dir)); disk.Absent(err) {
		if c, _ := Read(short); c.Header.ID == id { // Its reader finds any fault again.
			return short, nil
		}
	}
	return dir, nil
}

// Path returns the ledger of the solve kept in dir.
func Path(dir string) string { return filepath.Join(dir, "ledger") }

// Remove deletes the ledger and the table in dir, and returns the bytes freed.
func Remove(dir string) (int64, error) {
	table, err := disk.Remove(dir, ownTable)
	if err != nil {
		return table, err
	}
	ledger, err := disk.Remove(dir, ownFiles)
	return table + ledger, err
}

// misplaced says how to mend a ledger that lies where Dir does not look for it.
func misplaced(dir, id string) error {
	name, home := filepath.Base(dir), filepath.Join(filepath.Dir(dir), id)
	_, err := os.Stat(Path(home))
	switch {
	case name == id, err != nil && IsID(id) && name == id[:shortID]:
		return nil
	case err == nil:
		return fmt.Errorf("the ledger %s is not used, as its solve has another: to use it, move it over %s",
			Path(dir), Path(home))
	}
	return fmt.Errorf("the ledger %s is sound, but in the wrong directory: move it to %s", Path(dir), Path(home))
}
