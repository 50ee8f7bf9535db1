package command

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"syscall"

	"github.com/google/renameio/v2"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// outputFile is where --output leads. A file gets its name only once it is whole, so
// that a run which stops leaves any earlier one as it was. Anything else is appended to.
type outputFile struct {
	io.Writer
	// dir is empty unless it is a file.
	dir string
	// keep finishes it. discard gives it up, unless it has been kept.
	keep    func() error
	discard func()
}

// isStdout reports whether the value of --output is standard output, by any name.
func (a *App) isStdout(name string) bool {
	if name == "" || name == "-" {
		return true
	}
	stdout, isFile := a.Stdout.(*os.File)
	if !isFile {
		return false
	}
	own, _ := stdout.Stat() // What cannot be found is the same as nothing.
	named, _ := os.Stat(name)
	return os.SameFile(own, named)
}

func (a *App) createOutput(name string) (outputFile, error) {
	if a.isStdout(name) {
		return outputFile{Writer: a.Stdout, keep: func() error { return nil }, discard: func() {}}, nil
	}
	out, err := openOutput(name)
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	if err != nil {
		return out, game.BadInput("--output %s cannot be written: %w", name, err)
	}
	return out, nil
}

// descriptors matches the folder in which a process finds the files that were opened for it, as by 3>>log.
var descriptors = regexp.MustCompile(`^/(dev|proc/.+)/fd$`)

func openOutput(name string) (outputFile, error) {
	dir, base, err := followLinks(name)
	if err != nil {
		return outputFile{}, err
	}
	name = filepath.Join(dir, base)
	// A rename would also replace a file that may not be written.
	old, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		if info, err := old.Stat(); err != nil || !info.Mode().IsRegular() || descriptors.MatchString(dir) {
			return outputFile{Writer: old, keep: old.Close, discard: func() { _ = old.Close() }}, nil
		}
		_ = old.Close() // It only had to open.
	} else if !errors.Is(err, fs.ErrNotExist) {
		return outputFile{}, err
	}
	file, err := renameio.NewPendingFile(name,
		renameio.WithTempDir(dir), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return outputFile{}, err
	}
	discard := func() { _ = file.Cleanup() }
	return outputFile{Writer: file, dir: dir, keep: file.CloseAtomicallyReplace, discard: discard}, nil
}

// followLinks returns where name leads, whether or not there is a file yet. It stops at a descriptor.
func followLinks(name string) (dir, base string, err error) {
	const mostLinks = 40
	for range mostLinks {
		dir, base = filepath.Split(name)
		if dir, err = filepath.EvalSymlinks(dir + "."); err != nil {
			return "", "", err
		}
		target, notALink := os.Readlink(filepath.Join(dir, base))
		switch {
		case notALink != nil || descriptors.MatchString(dir):
			return dir, base, nil
		case filepath.IsAbs(target):
			name = target
		default:
			name = dir + "/" + target // Join would drop a link before "..".
		}
	}
	return "", "", syscall.ELOOP
}
