// Package disk guards the state directory that coordinators and workers share:
// its locks and its free space.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/gofrs/flock"
	"golang.org/x/sys/unix"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// MinFree is the default for the free bytes below which work stops. Badger
// maps its files, so a full disk would end the process without a message.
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

func lockFile(dir string) string { return filepath.Join(dir, "lock") }

func unwritable(cause error) error {
	if errors.Is(cause, syscall.ENOSPC) {
		return fmt.Errorf("the disk of the state directory is full (%w): free some space and run the same command again", cause)
	}
	return game.BadInput("the state directory cannot be written (%w): pass --state with a directory that you can write to", cause)
}

// Free returns the bytes that may still be written on dir's disk.
func Free(dir string) (int64, error) {
	var fsys syscall.Statfs_t
	if err := syscall.Statfs(dir, &fsys); err != nil {
		return 0, fmt.Errorf("read the free space of %s: %w", dir, err)
	}
	return int64(fsys.Bavail) * int64(fsys.Bsize), nil //nolint:gosec,unconvert // The types vary by system.
}

// CheckFree fails if dir's disk has fewer than least bytes free.
func CheckFree(dir string, least int64) error {
	free, err := Free(dir)
	if err != nil || free >= least {
		return err
	}
	return fmt.Errorf("the disk of %s is nearly full, with %s free and %s needed: free some space, then run the same command to resume",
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

// Bytes writes a size for a message, such as "1.5 GiB".
func Bytes(n int64) string { return humanize.IBytes(uint64(max(n, 0))) }

// Absent reports whether err says that there is no such file.
func Absent(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) }
