package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
)

// Root returns the directory of all memos. Each worker on a state directory holds one slot, memo/N, with a Badger
// database for each set of rules in it.
func Root(state string) string { return filepath.Join(state, "memo") }

// TakeSlot locks the first slot that is free. A solo worker wants the first of all.
func TakeSlot(state string, solo bool) (dir string, release func(), err error) {
	for slot := 0; ; slot++ {
		dir = filepath.Join(Root(state), strconv.Itoa(slot))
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

// Copies returns where each slot would keep the database of a game.Problem.MemoID.
func Copies(state, memoID string) (dirs []string) {
	slots, _ := os.ReadDir(Root(state)) // Without it there are none.
	for _, slot := range slots {
		dirs = append(dirs, filepath.Join(Root(state), slot.Name(), memoID))
	}
	return dirs
}

// Remove deletes the memo of a game.Problem.RulesID, or every memo if
// rulesID is empty, and returns the bytes freed. It refuses a memo in use.
func Remove(state, rulesID string) (int64, error) {
	slots, err := os.ReadDir(Root(state))
	if disk.Absent(err) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	var memos []string
	for _, slot := range slots {
		if !slot.IsDir() {
			continue
		}
		dir := filepath.Join(Root(state), slot.Name())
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
			// A later layout has a suffix, and so has a damaged memo that was set aside.
			if entry.IsDir() && (rulesID == "" || entry.Name()[:strings.IndexAny(entry.Name()+".", "-.")] == rulesID) {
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
