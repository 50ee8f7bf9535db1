package worker

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
)

// Each worker on a state directory holds one seat, memo/N, with a Badger
// database for each set of rules in it.
func memoDir(state string) string { return filepath.Join(state, "memo") }

// takeSeat locks the first seat that is free. A solo worker wants the first of all.
func takeSeat(state string, solo bool) (dir string, release func(), err error) {
	for seat := 0; ; seat++ {
		dir = filepath.Join(memoDir(state), strconv.Itoa(seat))
		if !solo && disk.Locked(dir) {
			continue
		}
		release, err = disk.Lock(dir)
		if !errors.Is(err, disk.ErrInUse) {
			return dir, release, err
		}
		if solo {
			return "", nil, fmt.Errorf("the state directory %s is %w: wait for it to end, or pass another --state", state, disk.ErrInUse)
		}
	}
}

// MemoBytes returns the disk space that the memos in a state directory take.
func MemoBytes(state string) int64 { return disk.Usage(memoDir(state)) }

// RemoveMemo deletes the memo of a game.Problem.RulesID, or every memo if
// rulesID is empty, and returns the bytes freed. It refuses a memo in use.
func RemoveMemo(state, rulesID string) (int64, error) {
	seats, err := os.ReadDir(memoDir(state))
	if disk.Absent(err) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	var memos []string
	for _, seat := range seats {
		if !seat.IsDir() {
			continue
		}
		dir := filepath.Join(memoDir(state), seat.Name())
		release, err := disk.Lock(dir)
		if errors.Is(err, disk.ErrInUse) {
			return 0, fmt.Errorf("the memo %w: stop that solve or worker first", err)
		} else if err != nil {
			return 0, err
		}
		defer release()
		entries, err := os.ReadDir(dir)
		if err != nil {
			return 0, err
		}
		for _, entry := range entries {
			// A damaged memo that was set aside has a suffix.
			if id, _, _ := strings.Cut(entry.Name(), "."); entry.IsDir() && (rulesID == "" || id == rulesID) {
				memos = append(memos, filepath.Join(dir, entry.Name()))
			}
		}
	}
	var freed int64
	for _, memo := range memos {
		size := disk.Usage(memo)
		if err := os.RemoveAll(memo); err != nil {
			return freed, err
		}
		freed += size
	}
	return freed, nil
}
