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

// Peek visits the entries that the database in dir has written to its tables, the older tables
// first, until ctx ends. It reads copies of the files and takes no lock, so a worker may be using
// the database. What it cannot read or verify it leaves out, and so all of a memo that is not the owner's.
func Peek(ctx context.Context, dir string, owner Owner, visit func(key, value []byte)) {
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
	eachTable := func(read func(*table.Iterator)) {
		for _, id := range slices.Sorted(maps.Keys(manifest.Tables)) {
			if ctx.Err() == nil {
				peekTable(opts, id, read)
			}
		}
	}
	var owners [][]byte
	eachTable(func(it *table.Iterator) {
		for it.Seek(y.KeyWithTs(ownerPrefix, 0)); it.Valid() && isOwnerKey(it.Key()); it.Next() {
			owners = append(owners, bytes.Clone(y.ParseKey(it.Key())))
		}
	})
	if !owner.owns(owners) {
		return
	}
	eachTable(func(it *table.Iterator) {
		var last []byte
		for it.Rewind(); it.Valid() && ctx.Err() == nil; it.Next() {
			// The best version of a key comes first.
			if key := y.ParseKey(it.Key()); !bytes.Equal(key, last) && !isOwnerKey(key) {
				visit(key, it.Value().Value)
				last = append(last[:0], key...)
			}
		}
	})
}

func peekTable(opts badger.Options, id uint64, read func(*table.Iterator)) {
	defer func() { _ = recover() }() // Badger panics at a damaged index.
	data, err := os.ReadFile(table.NewFilename(id, opts.Dir))
	if err != nil {
		return
	}
	t, err := table.OpenInMemoryTable(data, id, &table.Options{BlockSize: opts.BlockSize, ChkMode: options.OnBlockRead})
	if err != nil {
		return
	}
	it := t.NewIterator(table.NOCACHE)
	defer it.Close()
	read(it)
}
