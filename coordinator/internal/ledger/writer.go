package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
)

// syncInterval is the longest that a line waits for its fsync, and so what a
// power cut can cost. A killed process loses nothing that it has appended.
const syncInterval = time.Second

// closeTime is far longer than an fsync takes on a busy disk.
const closeTime = time.Minute

// Writer appends to a ledger. It is for one goroutine, which holds the lock on the directory.
type Writer struct {
	dir    string
	header Header
	file   *os.File
	lines  int
	// synced is closed when the fsync that is due has ended.
	synced  chan struct{}
	due     *time.Timer
	pending atomic.Bool
	syncErr error
}

// Create makes a ledger with only its header.
func Create(dir string, header Header) (*Writer, error) {
	header.Version = Version
	w := &Writer{dir: dir, header: header}
	return w, w.Replace(nil, nil)
}

// Resume goes on with a ledger that was just read, dropping a torn last line.
func Resume(dir string, c Contents) (*Writer, error) {
	file, err := openToAppend(dir)
	if err != nil {
		return nil, failure(err)
	}
	if err := file.Truncate(c.Bytes); err != nil {
		return nil, failure(errors.Join(err, file.Close()))
	}
	return &Writer{dir: dir, header: c.Header, file: file, lines: c.Lines}, nil
}

func openToAppend(dir string) (*os.File, error) {
	return os.OpenFile(Path(dir), os.O_WRONLY|os.O_APPEND, 0)
}

// Lines returns how many lines the ledger has.
func (w *Writer) Lines() int { return w.lines }

// Append writes the facts, and then the totals unless they are nil. One fsync
// in the background commits all that is appended within syncInterval.
func (w *Writer) Append(facts []plan.Fact, totals *Totals) error {
	if len(facts) == 0 && totals == nil {
		return nil
	}
	data, err := w.encode(nil, facts, totals)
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
func (w *Writer) awaitSync() error {
	if w.due != nil && !w.due.Stop() {
		<-w.synced
	}
	w.due = nil
	return w.syncErr
}

// encode puts the facts and any totals after the first lines, and counts them all as written.
func (w *Writer) encode(lines []line, facts []plan.Fact, totals *Totals) (data []byte, err error) {
	for i := range facts {
		lines = append(lines, line{Fact: &facts[i]})
	}
	if totals != nil {
		lines = append(lines, line{Totals: totals})
	}
	for _, l := range lines {
		if data, err = disk.Seal(data, l); err != nil {
			return nil, err
		}
	}
	w.lines += len(lines)
	return data, nil
}

// Replace swaps all that the ledger holds for the facts and totals, in one step.
func (w *Writer) Replace(facts []plan.Fact, totals *Totals) error {
	w.lines = 0
	data, err := w.encode([]line{{Header: &w.header}}, facts, totals)
	if err := cmp.Or(err, w.awaitSync()); err != nil {
		return failure(err)
	}
	if err := disk.Replace(Path(w.dir), data); err != nil {
		return failure(err)
	}
	file, err := openToAppend(w.dir)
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

// Check fails if the file being written is no longer the ledger.
func (w *Writer) Check() error {
	open, err := w.file.Stat()
	if err != nil {
		return failure(err)
	}
	named, err := os.Stat(Path(w.dir))
	if disk.Absent(err) || err == nil && !os.SameFile(open, named) {
		return fmt.Errorf("the ledger %s was deleted or replaced during the solve: run the same command to go on from what is there", Path(w.dir))
	}
	return failure(err)
}

// Close commits what was appended.
func (w *Writer) Close() error {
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
