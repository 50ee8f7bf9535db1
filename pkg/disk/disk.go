// Package disk guards the state directory that coordinators and workers share:
// its locks, its free space, and the files in it that are not tiqtaq's.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/gofrs/flock"
	"golang.org/x/sys/unix"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// MinFree is the default for the free bytes below which work stops, while there
// is still room to stop in good order.
const MinFree = 100 << 20

// ErrInUse says that another process holds a lock.
var ErrInUse = errors.New("in use by another process")

// MakeDir makes a directory within the state directory, and checks that it can be written.
func MakeDir(dir string) error {
	err := os.MkdirAll(dir, 0o750)
	if err == nil {
		if err = unix.Access(dir, unix.W_OK); err == nil {
			return nil
		}
		err = fmt.Errorf("%s: %w", dir, err)
	}
	return unwritable(err)
}

// Lock makes dir if need be and holds it until release is called or the process ends.
func Lock(dir string) (release func(), err error) {
	if err := MakeDir(dir); err != nil {
		return nil, err
	}
	lock := flock.New(lockFile(dir), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	// Locked holds the lock for an instant, and a killed process for a little longer.
	for range 20 {
		held, err := lock.TryLock()
		if err != nil {
			return nil, unwritable(err)
		}
		if held {
			return func() { _ = lock.Close() }, nil
		}
		time.Sleep(5 * time.Millisecond)
	}
	return nil, fmt.Errorf("%s is %w", dir, ErrInUse)
}

// Locked reports whether some process holds dir. It writes nothing.
func Locked(dir string) bool {
	lock := flock.New(lockFile(dir), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	held, err := lock.TryRLock()
	return err == nil && !held
}

// LockName is the file that Lock makes.
const LockName = "lock"

func lockFile(dir string) string { return filepath.Join(dir, LockName) }

func unwritable(cause error) error {
	switch {
	case errors.Is(cause, syscall.ENOSPC), errors.Is(cause, syscall.EDQUOT):
		return fmt.Errorf("the disk of the state directory is full (%w): "+
			"free some space and run the same command again", cause)
	case errors.Is(cause, syscall.EMFILE), errors.Is(cause, syscall.ENFILE):
		return fmt.Errorf("the state directory cannot be used (%w): raise ulimit -n, to 1024 or more", cause)
	case errors.Is(cause, syscall.EIO):
		return fmt.Errorf("the disk of the state directory has failed: %w", cause)
	}
	return game.BadInput("the state directory cannot be written (%w): "+
		"pass --state with a directory that you can write to", cause)
}

// Free returns the bytes that may still be written on dir's disk.
func Free(dir string) (int64, error) {
	var fsys syscall.Statfs_t
	// A directory that has been deleted is still on some disk.
	if err := syscall.Statfs(dir, &fsys); Absent(err) && dir != filepath.Dir(dir) {
		return Free(filepath.Dir(dir))
	} else if err != nil {
		return 0, fmt.Errorf("read the free space of %s: %w", dir, err)
	}
	return freeBytes(&fsys), nil
}

// CheckFree fails if dir's disk has fewer than least bytes free.
func CheckFree(dir string, least int64) error {
	free, err := Free(dir)
	if err != nil || free >= least {
		return err
	}
	return fmt.Errorf("the disk of %s is nearly full, with %s free and %s needed: "+
		"free some space, then run the same command to resume",
		dir, Bytes(free), Bytes(least))
}

// Usage returns the space that the files under dir take, not counting their holes.
func Usage(dir string) int64 {
	var total int64
	// Files come and go during the walk, and those that have gone take no space.
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				total += info.Sys().(*syscall.Stat_t).Blocks * 512
			}
		}
		return nil
	})
	return total
}

// Remove deletes the plain files in dir whose names match own, and then dir if
// nothing else is in it. It returns the bytes freed. Nothing in a state directory
// is deleted wholesale, as any other file may be the user's.
func Remove(dir string, own *regexp.Regexp) (freed int64, err error) {
	entries, err := os.ReadDir(dir)
	if Absent(err) {
		return 0, nil
	}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); entry.Type().IsRegular() && own.MatchString(entry.Name()) {
			size := Usage(path)
			if err := os.Remove(path); err != nil && !Absent(err) {
				return freed, err
			}
			freed += size
		}
	}
	_ = syscall.Rmdir(dir) // Unlike os.Remove, it spares a link.
	return freed, err
}

// Bytes writes a size for a message, such as "1.5 GiB".
func Bytes(n int64) string { return humanize.IBytes(uint64(max(n, 0))) }

// Absent reports whether err says that there is no such file.
func Absent(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) }
