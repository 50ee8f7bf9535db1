package store

import (
	"bytes"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
	"github.com/dgraph-io/badger/v4/table"
	"github.com/dgraph-io/badger/v4/y"
)

// Peek visits the entries that the database in dir has written to its tables,
// the older tables first, until ctx ends. It reads copies of the files and takes
// no lock, so a worker may be using the database. What it cannot read or
// verify it leaves out.
func Peek(ctx context.Context, dir string, visit func(key, value []byte)) {
	file, err := os.Open(filepath.Join(dir, badger.ManifestFilename))
	if err != nil {
		return
	}
	defer file.Close()
	opts := badgerOptions(dir, 0)
	manifest, _, err := badger.ReplayManifestFile(file, format, opts)
	if err != nil {
		return
	}
	for _, id := range slices.Sorted(maps.Keys(manifest.Tables)) {
		if ctx.Err() != nil {
			return
		}
		if data, err := os.ReadFile(table.NewFilename(id, dir)); err == nil {
			peekTable(ctx, data, id, opts.BlockSize, visit)
		}
	}
}

func peekTable(ctx context.Context, data []byte, id uint64, blockSize int, visit func(key, value []byte)) {
	defer func() { _ = recover() }() // Badger panics at a damaged index.
	t, err := table.OpenInMemoryTable(data, id, &table.Options{BlockSize: blockSize, ChkMode: options.OnBlockRead})
	if err != nil {
		return
	}
	it := t.NewIterator(table.NOCACHE)
	defer it.Close()
	var last []byte
	for it.Rewind(); it.Valid() && ctx.Err() == nil; it.Next() {
		// The best version of a key comes first.
		if key := y.ParseKey(it.Key()); !bytes.Equal(key, last) {
			visit(key, it.Value().Value)
			last = append(last[:0], key...)
		}
	}
}
