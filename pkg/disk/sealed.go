package disk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"

	"github.com/google/renameio/v2"
)

// ErrDamaged says that a stored file is not as it was written, or holds what cannot be true.
var ErrDamaged = errors.New("damaged")

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(text []byte) []byte { return fmt.Appendf(nil, "%08x", crc32.Checksum(text, castagnoli)) }

// Seal appends a line to data: the CRC-32C of a value's JSON, a space and the JSON.
func Seal(data []byte, value any) ([]byte, error) {
	text, err := json.Marshal(value)
	return fmt.Appendf(data, "%s %s\n", checksum(text), text), err
}

// Bare returns a line without its end, or what an editor or a copy in text mode may have added.
func Bare(line []byte) []byte {
	return bytes.TrimRight(bytes.TrimPrefix(line, []byte("\ufeff")), "\r\n")
}

// Unseal returns the JSON of a Bare line, and whether its checksum is right.
func Unseal(line []byte) (text []byte, intact bool) {
	sum, text, _ := bytes.Cut(line, []byte(" "))
	return text, len(text) > 0 && bytes.Equal(sum, checksum(text))
}

// Save replaces a file by one sealed line. The value must have the JSON field "version".
func Save(path string, value any) error {
	data, err := Seal(nil, value)
	if err != nil {
		return err
	}
	return Replace(path, data)
}

// Load reads a file that Save wrote, of any version up to the latest. Version 1 was JSON with no checksum.
func Load(path string, latest int, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text, intact := Unseal(Bare(data))
	if !intact {
		text = Bare(data)
	}
	var file struct{ Version int }
	err = json.Unmarshal(text, &file)
	switch {
	case file.Version > latest:
		const format = "%s has format %d and this program reads %d: use the release that wrote it, or another --state"
		return fmt.Errorf(format, path, file.Version, latest)
	case err != nil, !intact && file.Version != 1, json.Unmarshal(text, into) != nil:
		return fmt.Errorf("%s is %w", path, ErrDamaged)
	}
	return nil
}

// Replace gives a file new contents in one step, which a power cut cannot undo.
func Replace(path string, data []byte) error {
	if err := renameio.WriteFile(path, data, 0o640, renameio.WithTempDir(filepath.Dir(path))); err != nil {
		return err
	}
	// The library leaves the new name to the system's next sync.
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// Own matches a file of that name, what a kill during its Replace leaves, and the lock beside it.
func Own(name string) *regexp.Regexp {
	return regexp.MustCompile(fmt.Sprintf(`^(%s(\.new)?|\.%[1]s[0-9]+|%s)$`, regexp.QuoteMeta(name), LockName))
}
