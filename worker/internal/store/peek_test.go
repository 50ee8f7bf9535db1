package store

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/dgraph-io/badger/v4"
)

func TestPeekReadsBesideAWriterAndGivesNothingDamaged(t *testing.T) {
	const entries = 2000
	dir := t.TempDir()
	openDB := func() *badger.DB {
		db, err := badger.Open(badgerOptions(dir, 0))
		if err != nil {
			t.Fatal(err)
		}
		return db
	}
	db := openDB()
	for _, prefix := range []string{"stale ", "value "} {
		writes := db.NewWriteBatch()
		for i := range entries {
			if err := writes.Set(fmt.Append(nil, i), fmt.Append(nil, prefix, i)); err != nil {
				t.Fatal(err)
			}
		}
		if err := writes.Flush(); err != nil {
			t.Fatal(err)
		}
	}
	if err := db.Close(); err != nil {
		t.Fatal(err)
	}
	peek := func() (count int) {
		Peek(t.Context(), dir, Owner{}, func(key, value []byte) {
			if count++; string(value) != "value "+string(key) {
				t.Errorf("key %q has %q", key, value)
			}
		})
		return count
	}

	db = openDB()
	if got := peek(); got != entries {
		t.Errorf("%d entries were read beside a writer, want %d", got, entries)
	}
	if err := db.Close(); err != nil {
		t.Fatal(err)
	}

	tables, _ := filepath.Glob(filepath.Join(dir, "*.sst"))
	sound, err := os.ReadFile(tables[0])
	if err != nil {
		t.Fatal(err)
	}
	random, noticed := rand.New(rand.NewPCG(5, 6)), 0
	for i := range 60 {
		damaged := append([]byte{}, sound...)
		// The index and the footer are at the end.
		damaged[len(damaged)-1-random.IntN([]int{16, 1000, len(damaged)}[i%3])] ^= 0x55
		if err := os.WriteFile(tables[0], damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if peek() < entries {
			noticed++
		}
	}
	if noticed == 0 {
		t.Error("no damage was noticed")
	}
}
