// Package budget shares out --memory, in every kind of process.
package budget

import (
	"errors"
	"math"
	"sort"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const (
	// codeBytes is what the program's own pages take.
	codeBytes = 22 << 20
	// leastHeap is room for the runtime and for garbage, which no share includes.
	leastHeap = 12 << 20
	// A sixteenth is left for the time that the runtime takes to give pages back.
	slackPart = 16
	// workerBytes stands for those three in a worker, and also covers NATS and a coordinator.
	workerBytes = 64 << 20

	keptPart, mostKept       = 8, 512 << 20
	mostValues               = 32 << 20
	answersPart, mostAnswers = 4, 1 << 30
	buffersPart, mostBuffers = 6, 256 << 20
)

// Role is a kind of process.
type Role int

// The roles.
const (
	Query  Role = iota // It searches for one question at a time.
	Server             // It works on many answers at once.
	Worker             // It searches tasks, and keeps its memo in Badger.
)

// Shares are the most bytes for each use.
type Shares struct {
	// Search is for all solvers together.
	Search int64
	// Kept is for the values that are kept from searches and from stored solves.
	Kept int64
	// Answers is for those that a server is working on.
	Answers int64
	// Buffers is for a worker's Badger, and for entries on their way.
	Buffers int64
}

// Ledgers is the part of Kept for stored solves.
func (s Shares) Ledgers() int64 { return s.Kept / 2 }

// Values is the part of Kept for the values that searches have found.
func (s Shares) Values() int64 { return min(s.Kept/2, mostValues) }

// Split shares out the total of a process.
func (r Role) Split(total int64) (s Shares) {
	overhead := total/slackPart + codeBytes + leastHeap
	switch r {
	case Query:
		s.Kept = min(total/keptPart, mostKept)
	case Server:
		s.Kept, s.Answers = min(total/keptPart, mostKept), min(total/answersPart, mostAnswers)
	case Worker:
		s.Buffers, overhead = min(total/buffersPart, mostBuffers), workerBytes
	}
	s.Search = max(total-overhead-s.Kept-s.Answers-s.Buffers, 1)
	return s
}

// Total returns the least whole MiB, in bytes, of which Split gives the search so many bytes.
func (r Role) Total(search int64) int64 {
	enough := func(mib int) bool { return r.Split(int64(mib)<<20).Search >= search }
	return int64(sort.Search(math.MaxInt>>20, enough)) << 20
}

// Explain turns a *game.MemoryError into bad input that names the --memory to pass.
// It returns any other error as it is.
func (r Role) Explain(err error) error {
	short, ok := errors.AsType[*game.MemoryError](err)
	if !ok {
		return err
	}
	return game.BadInput("--memory is too small: pass at least --memory %dMiB", r.Total(short.Advised())>>20)
}

// Heap returns what the Go heap may take of total, beside the memos, which lie outside it.
func Heap(total, memos int64) int64 { return max(total-total/slackPart-codeBytes-memos, leastHeap) }
