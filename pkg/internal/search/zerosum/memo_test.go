package zerosum

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

// tinyThread has one bucket for each width of key.
func tinyThread(t *testing.T) *Thread {
	t.Helper()
	memo, err := newMemo(0, MaxKey, solvertest.NewStore())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(memo.close)
	return &Thread{solver: &solver{memo: memo}}
}

func TestKeysOfEveryLengthAreKeptWhole(t *testing.T) {
	thread := tinyThread(t)
	for length := 1; length <= MaxKey; length++ {
		key := bytes.Repeat([]byte{7}, length)
		thread.Learn(key, Bounds{2, 9}, 0)
		thread.Learn(key, Bounds{0, 5}, 0)
		if got := thread.Recall(key, false); got != (Bounds{2, 5}) {
			t.Fatalf("a key of %d bytes holds %v, want both bounds", length, got)
		}
	}
}

func TestAnEqualHashIsNotAHit(t *testing.T) {
	thread := tinyThread(t)
	m, s := thread.solver.memo, &thread.scratch
	class, hash, _ := m.find(s, []byte("one key"))
	m.find(s, []byte("another"))
	m.tables[class].Put(hash, 1, s.wanted[:widths[class]])
	if got := thread.Recall([]byte("one key"), false); got != Unknown {
		t.Errorf("got %v from another key's entry", got)
	}
}

func TestEvictedCostlyEntriesComeBackFromTheStore(t *testing.T) {
	thread := tinyThread(t)
	thread.nodes = costlyNodes
	const entries = 20
	for i := range uint8(entries) {
		thread.Learn(fmt.Append(nil, i), Bounds{i, i}, 0)
	}
	if thread.solver.memo.evictions.Load() == 0 {
		t.Fatal("nothing was evicted")
	}
	for i := range uint8(entries) {
		if got := thread.Recall(fmt.Append(nil, i), true); got != (Bounds{i, i}) {
			t.Errorf("entry %d: got %v", i, got)
		}
	}
}
