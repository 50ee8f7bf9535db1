package census

import (
	"math/rand/v2"
	"os"
	"strconv"
	"testing"
)

func TestAKeySetForgetsNothingAndKeepsToItsMemory(t *testing.T) {
	for _, limit := range []int{8, 700} {
		dir := t.TempDir()
		set, want := newKeySet(int64(limit)*keyBytes, dir), map[string]bool{}
		rng := rand.New(rand.NewPCG(1, 2))
		for range 6000 {
			key := strconv.Itoa(rng.IntN(2500))
			added, err := set.add(digest(set.appendDigest(nil, key)))
			if err != nil || added == want[key] {
				t.Fatalf("key %s, met before: %t, was added: %t (%v)", key, want[key], added, err)
			}
			if want[key] = true; len(set.recent) > limit || len(set.index) > limit/2 {
				t.Fatalf("%d keys and an index of %d, with room for %d", len(set.recent), len(set.index), limit)
			}
		}
		if files, err := os.ReadDir(dir); err != nil || len(files) > 0 || set.stored < 2000 {
			t.Errorf("%d keys went to disk, and left the files %v (%v)", set.stored, files, err)
		}
		set.close()
	}
}
