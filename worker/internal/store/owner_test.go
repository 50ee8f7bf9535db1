package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dgraph-io/badger/v4"
)

// use opens a memo as its owner, and counts the entries that a reader and then a worker get.
func use(t *testing.T, dir string, owner Owner, more uint64) (peeked, scanned int, log string) {
	Peek(t.Context(), dir, owner, func(_, _ []byte) { peeked++ })
	w := watch(dir)
	w.Owner = owner
	w.run(t, func() {
		w.Scan(t.Context(), nil, func(_, _ []byte) bool {
			scanned++
			return true
		})
		w.fill(more)
	})
	return peeked, scanned, w.log.String()
}

func TestAMemoServesOnlyItsOwner(t *testing.T) {
	win := Owner{MemoID: "win"}
	for owner, want := range map[Owner]int{win: 1000, {MemoID: "guarantee"}: 0, {"win", "refuted"}: 0} {
		dir := filepath.Join(t.TempDir(), "memo")
		use(t, dir, win, 1000)
		peeked, scanned, log := use(t, dir, owner, 0)
		if peeked != want || scanned != want || strings.Contains(log, "set aside") != (want == 0) {
			t.Errorf("%v reads %d and loads %d entries, and logs %q", owner, peeked, scanned, log)
		}
	}
}

func TestAMemoWithNoNameGetsItWhenFirstOpened(t *testing.T) {
	released := t.TempDir()
	db, err := badger.Open(badgerOptions(released, 0))
	must(t, err)
	must(t, db.Update(func(txn *badger.Txn) error { return txn.Set([]byte("key"), []byte("value")) }))
	must(t, db.Close())
	for _, steps := range [][]struct {
		Owner
		entries int
	}{
		{{Owner{MemoID: "win"}, 1}, {Owner{MemoID: "win"}, 1}, {Owner{MemoID: "guarantee"}, 0}},
		{{Owner{"win", "refuted"}, 0}},
	} {
		dir := filepath.Join(t.TempDir(), "memo")
		must(t, os.CopyFS(dir, os.DirFS(released)))
		for _, step := range steps {
			if peeked, scanned, _ := use(t, dir, step.Owner, 0); peeked != step.entries || scanned != step.entries {
				t.Errorf("%v reads %d and loads %d entries, want %d", step.Owner, peeked, scanned, step.entries)
			}
		}
	}
}
