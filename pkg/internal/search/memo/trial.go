package memo

import "sync/atomic"

const (
	// One key in 2^sampleBits takes part in a trial.
	sampleBits = 8
	// trialGrowth looks two doublings ahead, as the first alone may gain little.
	trialGrowth = 4
	// trialPart bounds a trial's bytes, as a part of its table's.
	trialPart = 64
	// Growing pays if it would have spared one write in payingPart.
	payingPart = 20
	// leastRepeats keeps chance from deciding.
	leastRepeats = 32
)

// trial tries out a larger table on a sample of the keys. An entry that it still
// has when the search works it out again is work that growing would have spared.
type trial struct {
	keys            *Table
	writes, repeats atomic.Uint64
}

func newTrial(capacity uint64) (*trial, error) {
	keys, err := New(int64(BytesFor(float64(trialGrowth*capacity>>sampleBits), 0)), 0)
	return &trial{keys: keys}, err
}

func scatter(key uint64) uint64 { return (key ^ key>>31) * 0xd6e8feb86659fd93 }

func sampled(key uint64) bool { return scatter(key)>>(64-sampleBits) == 0 }

// note takes a sampled entry that the real table did not have.
func (t *trial) note(key uint64, cost uint8) {
	t.writes.Add(1)
	if t.keys.Get(key, nil) {
		t.repeats.Add(1)
	}
	t.keys.Put(key, cost, nil)
}

func (t *trial) pays() bool { return t.repeats.Load() >= max(leastRepeats, t.writes.Load()/payingPart) }
