package wire

import (
	"encoding/binary"
	"testing"
)

// fill adds entries whose keys are their nodes, half as many for each doubling.
func fill(o *Outbox, entries uint64) {
	for i := uint64(1); i <= entries; i++ {
		nodes := 16 * entries / i
		o.Add(binary.BigEndian.AppendUint64(nil, nodes), make([]byte, 9), nodes)
	}
}

func extremes(t *testing.T, batches ...Batch) (least, count uint64) {
	least = 1 << 63
	for _, b := range batches {
		if err := b.Each(func(key, _ []byte) error {
			least, count = min(least, binary.BigEndian.Uint64(key)), count+1
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
	return least, count
}

func TestTrafficGrowsNoFasterThanTheWorkers(t *testing.T) {
	const entries = 100_000
	for _, workers := range []int{2, 16, 64, 256, 1000} {
		var o Outbox
		fill(&o, entries)
		s := o.Take(workers)
		perWorker := float64((len(s.Costly)+len(s.Hints)+batchOverhead)*(workers-1)) / ShareInterval(workers).Seconds()
		if limit := min(max(clusterRate/workers, leastRate), mostRate, mostSent*(workers-1)); perWorker > float64(limit) || perWorker < 0.8*float64(limit) {
			t.Errorf("each of %d workers receives %.0f bytes a second, with a budget of %d", workers, perWorker, limit)
		}
		// Classes are a factor of two wide.
		if least, count := extremes(t, s.Costly, s.Hints); count != s.Count || least < 16*entries/count/2 {
			t.Errorf("%d workers: %d entries are shared, counted as %d, and one has only %d nodes", workers, count, s.Count, least)
		}
		if least, count := extremes(t, s.Kept); least < 512 || count != 16*entries/512 {
			t.Errorf("%d workers: %d entries are kept, down to %d nodes", workers, count, least)
		}
	}
}

func TestLongEntriesAreSharedAmongManyWorkersToo(t *testing.T) {
	const workers, rounds, size = 256, 100, 200
	var o Outbox
	sent := 0
	for range rounds {
		o.Add([]byte("key"), make([]byte, size), 1<<20)
		if s := o.Take(workers); s.Count > 0 {
			sent += len(s.Costly) + batchOverhead
		}
	}
	if budget := int(leastRate / (workers - 1) * rounds * ShareInterval(workers).Seconds()); sent > budget+rounds || sent < budget*9/10 {
		t.Errorf("%d bytes were sent, with a budget of %d", sent, budget)
	}
}

func TestHintsAreWantedOnlyWhileThereIsRoom(t *testing.T) {
	var o Outbox
	round := func(workers int, entries uint64) uint64 {
		for range 10 {
			fill(&o, entries)
			o.Take(workers)
		}
		return o.LeastHint()
	}
	if roomy, crowded, again, alone := round(2, 10), round(256, 1000), round(2, 10), round(1, 10); roomy != 16 || crowded != 0 || again != 16 || alone != 0 {
		t.Errorf("hints from %d nodes with room, %d without, %d with room again and %d alone", roomy, crowded, again, alone)
	}
}
