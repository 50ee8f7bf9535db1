package zerosum

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

// onTinyMemo runs a test on a thread that has one bucket for each width of key.
func onTinyMemo(t *testing.T, test func(*Thread)) {
	t.Helper()
	runtime, err := search.New(search.Config{Widths: widths[:], Store: solvertest.NewStore(), CostlyNodes: costlyNodes})
	if err != nil {
		t.Fatal(err)
	}
	defer runtime.Close()
	runtime.Edit(func(thread *search.Thread) { test(&Thread{Thread: thread}) })
}

func TestKeysOfEveryLengthAreKeptWhole(t *testing.T) {
	onTinyMemo(t, func(thread *Thread) {
		for length := 1; length <= MaxKey; length++ {
			key := bytes.Repeat([]byte{7}, length)
			thread.Learn(key, Bounds{2, 9}, 0)
			thread.Learn(key, Bounds{0, 5}, 0)
			if got := thread.Recall(key, false); got != (Bounds{2, 5}) {
				t.Fatalf("a key of %d bytes holds %v, want both bounds", length, got)
			}
		}
	})
}

func TestAnEqualHashIsNotAHit(t *testing.T) {
	onTinyMemo(t, func(thread *Thread) {
		class, hash, _ := thread.find([]byte("one key"))
		thread.find([]byte("another"))
		thread.Put(class, hash, 1, thread.wanted[:widths[class]])
		if got := thread.Recall([]byte("one key"), false); got != Unknown {
			t.Errorf("got %v from another key's entry", got)
		}
	})
}

func TestEvictedCostlyEntriesComeBackFromTheStore(t *testing.T) {
	onTinyMemo(t, func(thread *Thread) {
		thread.Nodes = costlyNodes
		const entries = 20
		for i := range uint8(entries) {
			thread.Learn(fmt.Append(nil, i), Bounds{i, i}, 0)
		}
		if !thread.Overflowed() {
			t.Fatal("nothing was evicted")
		}
		for i := range uint8(entries) {
			if got := thread.Recall(fmt.Append(nil, i), true); got != (Bounds{i, i}) {
				t.Errorf("entry %d: got %v", i, got)
			}
		}
	})
}
