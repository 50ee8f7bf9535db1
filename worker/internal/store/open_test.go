package store

import (
	"encoding/binary"
	"log/slog"
	"os"
	"testing"
)

func TestTheLogOfAKilledWorkerOpensWithAnyMemory(t *testing.T) {
	const entries, roomy, tight = 100_000, 256 << 20, 16 << 20
	log, dir := slog.New(slog.DiscardHandler), t.TempDir()
	db, err := open(badgerOptions(dir, roomy), Owner{}, log)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	batch := db.NewWriteBatchAt(1)
	for i := range uint64(entries) {
		if err := batch.Set(binary.BigEndian.AppendUint64(nil, i), []byte("value")); err != nil {
			t.Fatal(err)
		}
	}
	if err := batch.Flush(); err != nil {
		t.Fatal(err)
	}
	for memory, kept := range map[int64]bool{roomy: true, tight: false} {
		// A copy of an open database is what a kill leaves.
		left := t.TempDir()
		if err := os.CopyFS(left, os.DirFS(dir)); err != nil {
			t.Fatal(err)
		}
		reopened, err := open(badgerOptions(left, memory), Owner{}, log)
		if err != nil {
			t.Fatal(err)
		}
		txn := reopened.NewTransactionAt(2, false)
		if _, err := txn.Get(binary.BigEndian.AppendUint64(nil, entries-1)); (err == nil) != kept {
			t.Errorf("with %d bytes, the last entry gives %v", memory, err)
		}
		txn.Discard()
		if err := reopened.Close(); err != nil {
			t.Error(err)
		}
	}
}
