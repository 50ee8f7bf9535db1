package command

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// outputFile is the file of --output. It gets its name only once it is whole, so
// that a run which stops leaves any earlier file as it was.
type outputFile struct {
	*os.File
	// name is empty for a pipe or a device, which is written as it is.
	name string
}

func createOutput(name string) (*outputFile, error) {
	refuse := func(err error) (*outputFile, error) {
		if path := new(fs.PathError); errors.As(err, &path) {
			err = path.Err
		}
		return nil, game.BadInput("--output %s cannot be written: %w", name, err)
	}
	target, mode := name, fs.FileMode(0)
	if old, err := os.Stat(name); err == nil {
		file, err := os.OpenFile(name, os.O_WRONLY, 0)
		if err != nil {
			return refuse(err)
		}
		if !old.Mode().IsRegular() {
			return &outputFile{File: file}, nil
		}
		_ = file.Close() // It only had to open.
		if target, err = filepath.EvalSymlinks(name); err != nil {
			return refuse(err)
		}
		mode = old.Mode().Perm()
	}
	file, err := os.OpenFile(target+"."+rand.Text()[:6]+".partial", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return refuse(err)
	}
	if mode != 0 {
		_ = file.Chmod(mode) // Some file systems have no modes.
	}
	return &outputFile{file, target}, nil
}

// writeOutput writes the whole of an --output at once.
func writeOutput(name string, data []byte) error {
	file, err := createOutput(name)
	if err != nil {
		return err
	}
	defer file.discard()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.keep()
}

// keep closes the file and gives it its name.
func (f *outputFile) keep() error {
	if f.name == "" {
		return f.Close()
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return fmt.Errorf("finish %s: %w", f.name, err)
	}
	return os.Rename(f.Name(), f.name)
}

// discard removes the file, unless it has been kept.
func (f *outputFile) discard() {
	if _ = f.Close(); f.name != "" {
		_ = os.Remove(f.Name())
	}
}
