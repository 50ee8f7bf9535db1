package store

import (
	"cmp"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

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

// open opens the database. One that is damaged, or is not the owner's, is set aside for a new one.
func open(opts badger.Options, owner Owner, log *slog.Logger) (*badger.DB, error) {
	db, err := openChecked(opts, owner)
	if err == nil || !isDamage(err) {
		return db, err
	}
	aside := opts.Dir + ".damaged"
	if failure := moveFiles(opts.Dir, aside); failure != nil {
		return nil, fmt.Errorf("it is damaged (%s), and cannot be set aside: %w", firstLine(err), failure)
	}
	log.Warn("the memo is damaged or out of date: it is set aside, and a new one is built",
		"moved_to", aside, "cause", firstLine(err))
	return openChecked(opts, owner)
}

// moveFiles replaces one database by another. Only the latest damaged memo is
// kept, so that they cannot fill the disk.
func moveFiles(from, to string) error {
	entries, err := os.ReadDir(from)
	if err == nil {
		_, err = disk.Remove(to, badgerFiles)
	}
	if err == nil {
		err = os.MkdirAll(to, 0o750)
	}
	for _, entry := range entries {
		if name := entry.Name(); err == nil && badgerFiles.MatchString(name) {
			err = os.Rename(filepath.Join(from, name), filepath.Join(to, name))
		}
	}
	return err
}

// isDamage reports whether the files are at fault, and not the system that would not give them.
func isDamage(err error) bool {
	return !blames(err, syscall.EMFILE, syscall.ENFILE, syscall.ENOMEM, syscall.EACCES, syscall.EPERM, syscall.EROFS,
		syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG, syscall.EAGAIN, syscall.ENOLCK,
		syscall.ENODEV, syscall.EIO, syscall.EFAULT, syscall.ENOTDIR)
}

// blames goes by the text, as Badger flattens the errors that it passes on.
func blames(err error, causes ...syscall.Errno) bool {
	return slices.ContainsFunc(causes, func(cause syscall.Errno) bool {
		return strings.Contains(err.Error(), cause.Error())
	})
}

// firstLine drops the stack trace that Badger puts in its errors.
func firstLine(err error) string {
	line, _, _ := strings.Cut(strings.TrimSpace(err.Error()), "\n")
	return fmt.Sprintf("%.400s", line)
}

func openChecked(opts badger.Options, owner Owner) (db *badger.DB, err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch recover().(type) {
		case nil:
		case interface{ Addr() uintptr }:
			err = fmt.Errorf("its disk is full or has failed: %w", syscall.EFAULT)
		default:
			err = fmt.Errorf("a file in %s cannot be read", opts.Dir)
		}
	}()
	if err := cmp.Or(removeFatalLogs(opts), checkTables(opts)); err != nil {
		return nil, err
	}
	if db, err = badger.OpenManaged(opts); err != nil {
		return nil, err
	}
	if err := owner.claim(db); err != nil {
		return nil, cmp.Or(db.Close(), err)
	}
	return db, nil
}

// removeFatalLogs removes two things that a kill can leave. One is a file that was made and
// not yet sized, which Badger refuses to open. The other is the log of a larger memtable than
// this one: Badger would end the process once its entries overflowed, at every start.
func removeFatalLogs(opts badger.Options) error {
	entries, _ := os.ReadDir(opts.Dir) // Badger makes the directory, or says why it cannot.
	for _, entry := range entries {
		info, err := entry.Info()
		path, kind := filepath.Join(opts.Dir, entry.Name()), filepath.Ext(entry.Name())
		if err != nil || !badgerFiles.MatchString(entry.Name()) || kind != ".mem" && kind != ".vlog" {
			continue
		}
		// A log is a sparse file of twice its memtable's size, and entries take up to twice their room in it once loaded.
		tooLarge := kind == ".mem" && info.Size() != 2*opts.MemTableSize && 2*disk.Usage(path) > opts.MemTableSize
		if info.Size() == 0 || tooLarge {
			if err := os.Remove(path); err != nil {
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
		checked := table.Options{ReadOnly: true, BlockSize: opts.BlockSize, ChkMode: options.OnTableRead}
		t, err := table.OpenTable(mapped, checked)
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

// complaints is a badger.Logger. Badger retries a failed write for ever, and says so only here.
type complaints func(error)

func (c complaints) Errorf(format string, args ...any) { c(fmt.Errorf(format, args...)) }

func (c complaints) Warningf(format string, args ...any) {
	if strings.Contains(format, "doCompact") {
		c.Errorf(format, args...)
	}
}

func (complaints) Infof(string, ...any)  {}
func (complaints) Debugf(string, ...any) {}
