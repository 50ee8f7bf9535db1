package memo

import (
	"math/bits"
	"sync"
	"sync/atomic"
)

const (
	// A key is followed if its hash starts with so many zeros: at first leastZeros, and
	// one more whenever that makes over mostFollowed keys.
	leastZeros   = 8
	mostFollowed = 2048
	// leastFollowed keeps chance from deciding.
	leastFollowed = 64
)

// Rework counts how often entries are worked out again because the memo lost them.
// It follows a sample of the keys, which thins as the search meets more of them.
type Rework struct {
	moreZeros atomic.Int32
	_         [64]byte // Keeps what is written off the cache line that searches read.

	mu     sync.Mutex
	counts map[uint64]uint64 // By hash.
	total  uint64
}

// Note takes the key of an entry that the memo did not have.
func (r *Rework) Note(key uint64) {
	if hash := scatter(key); r.follows(hash) {
		r.count(hash)
	}
}

func (r *Rework) follows(hash uint64) bool {
	return bits.LeadingZeros64(hash) >= leastZeros+int(r.moreZeros.Load())
}

func (r *Rework) count(hash uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.counts == nil {
		r.counts = map[uint64]uint64{}
	}
	r.counts[hash]++
	r.total++
	if len(r.counts) <= mostFollowed {
		return
	}
	r.moreZeros.Add(1)
	for hash, count := range r.counts {
		if !r.follows(hash) {
			r.total -= count
			delete(r.counts, hash)
		}
	}
}

// Mean returns how many times an entry has been worked out on average, or 0 if it is too early to say.
func (r *Rework) Mean() float64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.counts) < leastFollowed {
		return 0
	}
	return float64(r.total) / float64(len(r.counts))
}
