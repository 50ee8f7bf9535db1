package store

import (
	"cmp"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
	"github.com/dgraph-io/badger/v4/table"
	"github.com/dgraph-io/ristretto/v2/z"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
)

// format is kept in Badger's manifest. A memo of another format is set aside.
const format = 1

// valueThreshold is above the size of any entry, so that values lie beside their keys.
const valueThreshold = 64 << 10

// badgerOptions keep Badger small: its defaults take over 600 MiB.
func badgerOptions(dir string, memory int64) badger.Options {
	memtable := min(max(memory/16, 1<<20), 16<<20)
	return badger.DefaultOptions(dir).
		WithExternalMagic(format).
		WithLogger(nil).
		WithMetricsEnabled(false).
		WithDetectConflicts(false).
		WithCompression(options.None).
		WithBlockCacheSize(0).
		WithChecksumVerificationMode(options.OnBlockRead).
		WithMemTableSize(memtable).
		WithNumMemtables(1).
		WithBaseTableSize(memtable).
		WithBaseLevelSize(16 * memtable).
		WithNumCompactors(2).
		WithValueThreshold(valueThreshold).
		WithValueLogFileSize(1 << 20)
}

// open opens the database in dir. One that is damaged is set aside for a new one.
func open(dir string, memory int64, log *slog.Logger) (*badger.DB, error) {
	opts := badgerOptions(dir, memory)
	db, damage := openChecked(opts)
	if damage == nil {
		return db, nil
	}
	// Only the latest damaged memo is kept, so that they cannot fill the disk.
	aside := dir + ".damaged"
	if err := cmp.Or(os.RemoveAll(aside), os.Rename(dir, aside)); err != nil {
		return nil, fmt.Errorf("the memo %s cannot be opened (%s) or set aside: %w", dir, firstLine(damage), err)
	}
	log.Warn("the memo is damaged: it is set aside, and a new one is built", "moved_to", aside, "cause", firstLine(damage))
	db, err := badger.Open(opts)
	if err != nil {
		return nil, fmt.Errorf("the memo %s cannot be made: %s", dir, firstLine(err))
	}
	return db, nil
}

// firstLine drops the stack trace that Badger puts in its errors.
func firstLine(err error) string {
	line, _, _ := strings.Cut(strings.TrimSpace(err.Error()), "\n")
	return fmt.Sprintf("%.200s", line)
}

func openChecked(opts badger.Options) (db *badger.DB, err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("a file in %s cannot be read", opts.Dir)
		}
	}()
	if err := cmp.Or(removeEmptyLogs(opts.Dir), checkTables(opts)); err != nil {
		return nil, err
	}
	return badger.Open(opts)
}

// removeEmptyLogs removes what a kill leaves when it falls between making a
// file and sizing it, which Badger then refuses to open.
func removeEmptyLogs(dir string) error {
	entries, _ := os.ReadDir(dir) // Badger makes the directory, or says why it cannot.
	for _, entry := range entries {
		info, err := entry.Info()
		if kind := filepath.Ext(entry.Name()); err == nil && info.Size() == 0 && (kind == ".mem" || kind == ".vlog") {
			if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkTables reads every table first. Badger would do so on goroutines of its
// own, where a damaged index is a panic that nothing can catch.
func checkTables(opts badger.Options) error {
	file, err := os.Open(filepath.Join(opts.Dir, badger.ManifestFilename))
	if disk.Absent(err) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	manifest, _, err := badger.ReplayManifestFile(file, format, opts)
	if err != nil {
		return err
	}
	for id := range manifest.Tables {
		mapped, err := z.OpenMmapFile(table.NewFilename(id, opts.Dir), os.O_RDONLY, 0)
		if err != nil {
			return err
		}
		t, err := table.OpenTable(mapped, table.Options{ReadOnly: true, BlockSize: opts.BlockSize, ChkMode: options.OnTableRead})
		if err != nil {
			return err
		}
		// Unlike Close, this does not sync the file.
		if err := cmp.Or(z.Munmap(t.Data), t.Fd.Close()); err != nil {
			return err
		}
	}
	return nil
}
