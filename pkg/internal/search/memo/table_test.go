package memo

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
)

func newTable(t *testing.T, bytes int64, width int) *Table {
	t.Helper()
	table, err := New(bytes, width)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(table.Close)
	return table
}

func TestAFullBucketDropsItsCheapestEntry(t *testing.T) {
	table, data := newTable(t, 0, 1), []uint64{0}
	if table.Get(0, data) {
		t.Fatal("an empty table holds key 0")
	}
	for key, cost := range []uint8{9, 2, 7} {
		if added, _ := table.Put(uint64(key), cost, []uint64{uint64(cost)}); !added {
			t.Fatalf("key %d found no empty slot", key)
		}
	}
	if _, evicted := table.Put(3, 1, []uint64{1}); evicted != 2 {
		t.Errorf("evicted cost %d, want 2", evicted)
	}
	for key, want := range []uint64{9, 0, 7, 1} {
		if found := table.Get(uint64(key), data); found != (want != 0) || found && data[0] != want {
			t.Errorf("key %d: found %v with %d, want %d", key, found, data[0], want)
		}
	}
}

func TestReadersNeverSeeHalfAnEntry(t *testing.T) {
	table := newTable(t, 0, 5)
	var hits atomic.Int64
	var threads sync.WaitGroup
	for seed := range uint64(4) {
		threads.Go(func() {
			rng, data := rand.New(rand.NewPCG(seed, 0)), make([]uint64, 5)
			for range 200_000 {
				key := rng.Uint64N(12)
				if !table.Get(key, data) {
					table.Put(key, 1, []uint64{key, key, key, key, key})
					continue
				}
				hits.Add(1)
				if [5]uint64(data) != [5]uint64{key, key, key, key, key} {
					t.Errorf("key %d holds %v", key, data)
					return
				}
			}
		})
	}
	threads.Wait()
	if hits.Load() == 0 {
		t.Error("nothing was ever found")
	}
}

func TestGrowingKeepsItsEntriesAndItsLimit(t *testing.T) {
	const limit, keys = 1 << 20, 20_000
	g, err := NewGrowing(limit, 4096, 1)
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	var threads sync.WaitGroup
	for first := range uint64(4) {
		threads.Go(func() {
			for key := first; key < keys; key += 4 {
				table := g.Pin()
				if added, _ := table.Put(key, 1, []uint64{^key}); added {
					g.Added(1)
				}
				if table.Unpin(); g.Crowded() {
					g.Grow(t.Context())
				}
			}
		})
	}
	threads.Wait()
	for g.Grow(t.Context()) {
	}
	table, data, found := g.Pin(), []uint64{0}, uint64(0)
	defer table.Unpin()
	for key := range uint64(keys) {
		if table.Get(key, data) {
			if found++; data[0] != ^key {
				t.Fatalf("key %d holds %x", key, data[0])
			}
		}
	}
	if _, _, bytes := g.Fill(); bytes > limit || bytes <= 4096 || found <= 4096/64*3 {
		t.Errorf("%d entries in %d bytes", found, bytes)
	}
}

func TestAMemoGrowsOnlyWhileThatSparesWork(t *testing.T) {
	const first, limit, visits = 1 << 20, 256 << 20, 2_000_000
	for name, c := range map[string]struct {
		// One visit in returnEvery is to one of so many recurring keys, and the others are to new ones.
		recurring, returnEvery uint64
		least, most            uint64
	}{
		"lost entries are seldom wanted": {100_000, 50, first, first},
		"the wanted entries fit":         {1000, 2, first, first},
		"lost entries are wanted again":  {150_000, 1, 4 * first, 8 * first},
	} {
		g, err := newGrowing(limit, first, 0, 1)
		if err != nil {
			t.Fatal(err)
		}
		rng, data := rand.New(rand.NewPCG(1, 1)), []uint64{0}
		for visit := range uint64(visits) {
			key, cost := rng.Uint64(), uint8(1)
			if visit%c.returnEvery == 0 {
				key, cost = key%c.recurring, 2
			}
			table := g.Pin()
			if !table.Get(key, data) {
				if added, _ := table.Put(key, cost, data); added {
					g.Added(1)
				}
			}
			if table.Unpin(); g.Crowded() {
				g.Grow(t.Context())
			}
		}
		if _, _, bytes := g.Fill(); bytes < c.least || bytes > c.most {
			t.Errorf("%s: the memo has %d bytes, want %d to %d", name, bytes, c.least, c.most)
		}
		g.Close()
	}
}
