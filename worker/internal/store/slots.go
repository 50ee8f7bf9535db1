package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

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
			return "", nil, fmt.Errorf("the state directory %s is %w: wait for it to end, or pass another --state",
				state, disk.ErrInUse)
		}
	}
}

var (
	slotName = regexp.MustCompile(`^(0|[1-9][0-9]*)$`)
	// memoName is a game.Problem.MemoID, whose first part is the RulesID, or a damaged memo that was set aside.
	memoName = regexp.MustCompile(`^([0-9a-f]{24})(-[0-9]+)?(\.damaged)?$`)
	// badgerFiles are all that Badger makes.
	badgerFiles = regexp.MustCompile(
		`^([0-9]{5,}\.(sst|mem|vlog)|MANIFEST(-REWRITE)?|(REWRITE-)?KEYREGISTRY|DISCARD|LOCK)$`)
)

// subdirs lists the directories in dir that have such a name. It follows no link.
func subdirs(dir string, name *regexp.Regexp) (dirs []string, err error) {
	entries, err := os.ReadDir(dir)
	if disk.Absent(err) {
		return nil, nil
	}
	for _, entry := range entries {
		if entry.IsDir() && name.MatchString(entry.Name()) {
			dirs = append(dirs, filepath.Join(dir, entry.Name()))
		}
	}
	return dirs, err
}

// Copies returns where each slot would keep the database of a game.Problem.MemoID.
func Copies(state, memoID string) (dirs []string) {
	slots, _ := subdirs(Root(state), slotName) // Without it there are none.
	for _, slot := range slots {
		dirs = append(dirs, filepath.Join(slot, memoID))
	}
	return dirs
}

// Usage returns the disk space that the memos take.
func Usage(state string) (bytes int64) {
	slots, _ := subdirs(Root(state), slotName) // What cannot be read cannot be counted.
	for _, slot := range slots {
		memos, _ := subdirs(slot, memoName)
		for _, memo := range memos {
			bytes += disk.Usage(memo)
		}
	}
	return bytes
}

// Remove deletes the memo of a game.Problem.RulesID, or every memo if
// rulesID is empty, and returns the bytes freed. It refuses a memo in use.
func Remove(state, rulesID string) (freed int64, err error) {
	slots, err := subdirs(Root(state), slotName)
	if err != nil {
		return 0, err
	}
	var doomed []string
	for _, slot := range slots {
		memos, err := subdirs(slot, memoName)
		if err != nil {
			return 0, err
		}
		// A directory with no memo may be somebody else's, and gets no lock file.
		if len(memos) == 0 && !disk.Locked(slot) {
			continue
		}
		release, err := disk.Lock(slot)
		if errors.Is(err, disk.ErrInUse) {
			return 0, fmt.Errorf("the memo %w: stop that solve or worker first", err)
		} else if err != nil {
			return 0, err
		}
		defer release()
		doomed = append(doomed, memos...)
	}
	for _, memo := range doomed {
		if strings.HasPrefix(filepath.Base(memo), rulesID) {
			size, err := disk.Remove(memo, badgerFiles)
			freed += size
			if err != nil {
				return freed, err
			}
		}
	}
	return freed, nil
}

// makeRoom deletes the other memos in dir's slot, the longest unused first, until
// the slot takes at most limit bytes. It returns what they and dir take then.
func makeRoom(dir string, limit int64) (others, own int64) {
	memos, _ := subdirs(filepath.Dir(dir), memoName) // What cannot be read cannot be deleted.
	memos = slices.DeleteFunc(memos, func(memo string) bool { return memo == dir })
	used := map[string]time.Time{}
	for _, memo := range memos {
		if info, err := os.Stat(memo); err == nil {
			used[memo], others = info.ModTime(), others+disk.Usage(memo)
		}
	}
	slices.SortFunc(memos, func(a, b string) int { return used[a].Compare(used[b]) })
	for own = disk.Usage(dir); len(memos) > 0 && others+own > limit; memos = memos[1:] {
		freed, _ := disk.Remove(memos[0], badgerFiles)
		others -= freed
	}
	return others, own
}
