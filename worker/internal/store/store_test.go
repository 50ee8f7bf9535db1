package store

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// watched is a store whose log and dropped batches are kept. An entry is worth the length of its value.
type watched struct {
	*Store
	log     bytes.Buffer
	dropped atomic.Int64
}

func watch(dir string) *watched {
	w := new(watched)
	w.Store = New(Config{
		Dir: dir, Memory: 8 << 20, MaxDisk: 1 << 30, Log: slog.New(slog.NewTextHandler(&w.log, nil)),
		OnUsage: func(int64) {}, OnDrop: func() { w.dropped.Add(1) },
	})
	w.Worth = func(value []byte) uint8 { return uint8(len(value)) }
	return w
}

// run runs the store beside use, and closes it.
func (w *watched) run(t *testing.T, use func()) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	ran := make(chan error)
	go func() { ran <- w.Run(ctx) }()
	<-w.opened
	use()
	stop()
	must(t, <-ran)
	w.Close()
}

// fill writes so many entries, and waits until each batch is written or dropped.
func (w *watched) fill(entries uint64) {
	var batch wire.Batch
	for i := range entries {
		if batch = batch.Add(binary.LittleEndian.AppendUint64(nil, i), []byte("some value")); i%1000 == 999 {
			w.write(batch)
			batch = nil
		}
	}
}

func (w *watched) write(batch wire.Batch) {
	w.Write(batch.Each, len(batch))
	for queued := true; queued && w.failed.Load() == nil; time.Sleep(time.Millisecond) {
		w.mu.Lock()
		queued = w.queued > 0
		w.mu.Unlock()
	}
}

// reopen writes a batch to the store in dir, and returns the keys after a key, and the log.
func reopen(t *testing.T, dir string, batch wire.Batch, after string) (keys, log string) {
	t.Helper()
	w := watch(dir)
	w.run(t, func() {
		w.write(batch)
		w.Scan(t.Context(), []byte(after), func(key, value []byte) bool {
			if keys += string(key); !bytes.Equal(w.Get(key), value) {
				t.Errorf("Get(%q) is not %q", key, value)
			}
			return true
		})
	})
	return keys, w.log.String()
}

func entry(key, value string) wire.Batch { return wire.Batch{}.Add([]byte(key), []byte(value)) }

func TestEntriesOutliveWhatAKillLeaves(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "memo")
	var batch wire.Batch
	for _, key := range "cab" {
		batch = batch.Add([]byte{byte(key)}, fmt.Appendf(nil, "value of %c", key))
	}
	reopen(t, dir, batch, "")
	for _, name := range []string{"00007.mem", "000007.vlog", "000007.sst"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if keys, log := reopen(t, dir, nil, "a"); keys != "bc" || log != "" {
		t.Errorf("the keys after a are %q, and the log is %q", keys, log)
	}
}

func TestFullDiskStopsTheStore(t *testing.T) {
	w := watch(filepath.Join(t.TempDir(), "memo"))
	w.MinFreeDisk = 1 << 62
	defer w.Close()
	if err := w.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "nearly full") {
		t.Errorf("got %v", err)
	}
}

func TestTheBetterEntryStays(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "memo")
	for _, step := range [][2]string{{"a floor", "a floor"}, {"exact value", "exact value"}, {"a floor", "exact value"}, {"later value", "later value"}} {
		w := watch(dir)
		w.run(t, func() {
			w.write(entry("key", step[0]).Add([]byte("key"), []byte("less")))
			// Enough follows for the tables to be compacted in the end.
			if w.fill(25_000); string(w.Get([]byte("key"))) != step[1] {
				t.Errorf("after %q, the entry is %q", step[0], w.Get([]byte("key")))
			}
		})
	}
}

func TestOnlyDamageCountsAsDamage(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "memo")
	reopen(t, dir, entry("a", "1"), "")
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &usual))
	refusals := 0
	// Each further file lets the opening get one step further.
	for files := range uint64(24) {
		must(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: files, Max: usual.Max}))
		db, err := open(badgerOptions(dir, 0), Owner{}, slog.New(slog.DiscardHandler))
		must(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &usual))
		if err == nil {
			must(t, db.Close())
		} else if refusals++; isDamage(err) {
			t.Errorf("with %d files: %v", files, err)
		}
	}
	if keys, log := reopen(t, dir, nil, ""); refusals == 0 || keys != "a" || log != "" {
		t.Errorf("after %d refusals the keys are %q, and the log is %q", refusals, keys, log)
	}
}

func TestDeletedMemoIsGivenUp(t *testing.T) {
	slot := filepath.Join(t.TempDir(), "0")
	w := watch(filepath.Join(slot, "memo"))
	w.run(t, func() {
		w.write(entry("a", "1"))
		must(t, os.RemoveAll(slot))
		w.fill(50_000)
	})
	if log := w.log.String(); strings.Count(log, "goes on without it") != 1 || !strings.Contains(log, "deleted") || w.dropped.Load() == 0 || disk.Usage(slot) > 0 {
		t.Errorf("%d batches were dropped, %d bytes are left, and the log is %q", w.dropped.Load(), disk.Usage(slot), log)
	}
}

func TestMemosKeepToTheirCap(t *testing.T) {
	const limit = 2 << 20
	slot := t.TempDir()
	memo := func(digit string) string { return filepath.Join(slot, strings.Repeat(digit, 24)) }
	old := watch(memo("a"))
	old.run(t, func() { old.fill(10_000) })
	notes := filepath.Join(memo("a"), "notes")
	must(t, os.WriteFile(notes, nil, 0o600))

	w := watch(memo("b"))
	w.MaxDisk = limit
	w.run(t, func() { w.fill(120_000) })
	if used := disk.Usage(slot); used > limit || used < limit/3 || w.dropped.Load() == 0 || !strings.Contains(w.log.String(), "--memo-disk") {
		t.Errorf("%d bytes are used, %d batches were dropped, and the log is %q", used, w.dropped.Load(), &w.log)
	}
	if left, _ := filepath.Glob(filepath.Join(memo("a"), "*")); len(left) != 1 || left[0] != notes {
		t.Errorf("the older memo has left %q", left)
	}
}
