// Package census lists the positions below a root, each once up to symmetry and
// the nearest first. The list is on disk, so its length takes no memory.
package census

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"os"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Config says which positions to list, and with what means.
type Config struct {
	// Depth is the most moves from the root. Outcomes of chance count as moves.
	Depth int
	// Follow gives the moves to follow from a position. It is called from every thread.
	Follow  func(context.Context, game.Position) ([]game.Move, error)
	Threads int
	// Memory is the most bytes for the keys that have been seen. The rest go to disk.
	Memory int64
	// Dir takes the scratch files, which have no name and so end with the process.
	Dir string
}

// List holds positions in which the game is not over. Its counts may be read while it grows.
type List struct {
	root   game.Position
	config Config
	// file has a line for each position: the moves from the root, with spaces between.
	file *os.File

	// Found counts the positions, and Bytes the text of their moves.
	Found, Bytes atomic.Int64
	// Visited counts those that the running Fill or Each is through with, and Depth is where Fill is.
	Visited, Depth atomic.Int64
}

// New returns an empty list, to be closed.
func New(root game.Position, config Config) (*List, error) {
	file, err := scratch(config.Dir)
	return &List{root: root, config: config, file: file}, err
}

// Close gives the list's space back.
func (l *List) Close() { _ = l.file.Close() } // Nothing of it is wanted any more.

func scratch(dir string) (*os.File, error) {
	file, err := os.CreateTemp(dir, ".tiqtaq-scratch-")
	if err != nil {
		return nil, fmt.Errorf("make a scratch file: %w", err)
	}
	return file, os.Remove(file.Name())
}

// Fill finds the positions, one depth at a time. The same root and Config always give the same list.
func (l *List) Fill(ctx context.Context) error {
	if l.root.Kind() == game.End {
		return nil
	}
	seen, out := newKeySet(l.config.Memory, l.config.Dir), bufio.NewWriter(l.file)
	defer seen.close()
	// A record is the digest of a position's key, and then its line of the file.
	take := func(records []byte) error {
		for len(records) > 0 {
			end := digestBytes + bytes.IndexByte(records[digestBytes:], '\n') + 1
			added, err := seen.add(digest(records))
			if added {
				_, err = out.Write(records[digestBytes:end])
				l.Found.Add(1)
				l.Bytes.Add(int64(end - digestBytes))
			}
			if err != nil {
				return err
			}
			records = records[end:]
		}
		return nil
	}
	if err := take(append(seen.appendDigest(nil, l.root.Key()), '\n')); err != nil {
		return err
	}
	children := func(ctx context.Context, records []byte, e Entry) ([]byte, error) {
		moves, err := l.config.Follow(ctx, e.Position)
		for _, m := range moves {
			if m.Next.Kind() == game.End {
				continue
			}
			records = append(seen.appendDigest(records, m.Next.Key()), e.Moves...)
			if e.Depth > 0 {
				records = append(records, ' ')
			}
			records = append(append(records, m.Name...), '\n')
		}
		return records, err
	}
	for from := int64(0); ; l.Depth.Add(1) {
		to := l.Bytes.Load()
		if err := out.Flush(); err != nil || from == to || l.Depth.Load() == int64(l.config.Depth) {
			return err
		}
		if err := l.visit(ctx, from, to, children, take); err != nil {
			return err
		}
		from = to
	}
}

// Each makes bytes of every position, on several threads, and writes them in the list's order.
func (l *List) Each(ctx context.Context, work Work, write func([]byte) error) error {
	l.Visited.Store(0)
	return l.visit(ctx, 0, l.Bytes.Load(), work, write)
}
