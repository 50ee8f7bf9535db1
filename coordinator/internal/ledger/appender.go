package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
)

// syncInterval is the longest that a line waits for its fsync, and so what a
// power cut can cost. A killed process loses nothing that it has appended.
const syncInterval = time.Second

// closeTime is far longer than an fsync takes on a busy disk.
const closeTime = time.Minute

// appender adds sealed lines to a file. It is for one goroutine, which holds the lock on the directory.
type appender struct {
	path  string
	file  *os.File
	lines int
	// synced is closed when the fsync that is due has ended.
	synced  chan struct{}
	due     *time.Timer
	pending atomic.Bool
	syncErr error
}

// resume goes on with a file that was just read, dropping a torn last line.
func (w *appender) resume(read extent) error {
	if err := w.open(); err != nil {
		return err
	}
	w.lines = read.Lines
	return failure(w.file.Truncate(read.Bytes))
}

func (w *appender) open() error {
	file, err := os.OpenFile(w.path, os.O_WRONLY|os.O_APPEND, 0)
	if disk.Absent(err) {
		return w.gone()
	}
	if err != nil {
		return failure(err)
	}
	if w.file != nil {
		_ = w.file.Close() // Nothing in it is needed any more.
	}
	w.file = file
	w.pending.Store(false)
	return nil
}

// Lines returns how many lines the file has.
func (w *appender) Lines() int { return w.lines }

// append writes lines. One fsync in the background commits all that is appended within syncInterval.
func (w *appender) append(lines []any) error {
	if len(lines) == 0 {
		return nil
	}
	data, err := w.encode(lines)
	if err == nil {
		_, err = w.file.Write(data)
	}
	if err != nil {
		return failure(err)
	}
	if w.pending.Swap(true) {
		return nil
	}
	if err := w.awaitSync(); err != nil {
		return failure(err)
	}
	file, synced := w.file, make(chan struct{})
	w.synced = synced
	w.due = time.AfterFunc(syncInterval, func() {
		w.pending.Store(false)
		w.syncErr = file.Sync()
		close(synced)
	})
	return nil
}

// awaitSync calls off the fsync that is due, or waits for it if it has begun.
func (w *appender) awaitSync() error {
	if w.due != nil && !w.due.Stop() {
		<-w.synced
	}
	w.due = nil
	return w.syncErr
}

// encode counts the lines as written.
func (w *appender) encode(lines []any) (data []byte, err error) {
	for _, l := range lines {
		if data, err = disk.Seal(data, l); err != nil {
			return nil, err
		}
	}
	w.lines += len(lines)
	return data, nil
}

// replace swaps all that the file holds for the lines, in one step.
func (w *appender) replace(lines []any) error {
	w.lines = 0
	data, err := w.encode(lines)
	if err := cmp.Or(err, w.awaitSync()); err != nil {
		return failure(err)
	}
	if err := disk.Replace(w.path, data); err != nil {
		return failure(err)
	}
	return w.open()
}

// Check fails if the file being written no longer has its name.
func (w *appender) Check() error {
	open, err := w.file.Stat()
	if err != nil {
		return failure(err)
	}
	named, err := os.Stat(w.path)
	if disk.Absent(err) || err == nil && !os.SameFile(open, named) {
		return w.gone()
	}
	return failure(err)
}

func (w *appender) gone() error {
	return fmt.Errorf("%s was deleted or replaced during the solve: run the same command to go on from what is there",
		called(w.path))
}

// Close commits what was appended.
func (w *appender) Close() error {
	closed := make(chan error, 1)
	go func() { closed <- cmp.Or(w.Check(), failure(cmp.Or(w.awaitSync(), w.file.Sync(), w.file.Close()))) }()
	select {
	case err := <-closed:
		return err
	case <-time.After(closeTime):
		return failure(fmt.Errorf("its disk has not answered for %v", closeTime))
	}
}

func failure(err error) error {
	if err == nil {
		return nil
	}
	fix := "mend that"
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		fix = "free some space"
	}
	return fmt.Errorf("the ledger cannot be written (%w): %s, then run the same command to resume", err, fix)
}
