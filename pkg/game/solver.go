package game

import (
	"context"
	"fmt"
)

// Solver is a game's tuned search with its memo. It is safe for concurrent use,
// and takes any position under the same rules (see Problem.RulesID).
type Solver interface {
	// Solve searches on the calling goroutine until it meets the goal. Within
	// milliseconds of ctx's end it returns ctx's error, with Result.Nodes set;
	// what it had learnt stays in the memo.
	Solve(ctx context.Context, p Position, goal Goal) (Result, error)

	// Absorb takes in an entry that a solver of the same rules gave to its
	// Store. It keeps neither slice, and fails if the entry is malformed.
	Absorb(key, value []byte) error

	// Stats is cheap, and moves while searches run.
	Stats() Stats

	// Close frees the memo. No other call may be running, or follow.
	Close()
}

// SolverConfig sizes a solver.
type SolverConfig struct {
	// Memory is the most bytes that the solver may hold.
	Memory int64
	// Threads is how many calls of Solve run at once; more wait. Default 1.
	Threads int
	// Size is the Position.Size of the largest search expected, so that a small
	// one does not pay for a large memo. Default: that of the game's start.
	Size float64
	// Store keeps and shares the costly memo entries. Default: none.
	Store Store
}

// Store holds a solver's costly entries beyond its memory. It may lose any of
// them. It is called from every search thread, and keeps no slice it is given.
type Store interface {
	// Put records an entry, replacing any with that key. It must be quick.
	Put(key, value []byte)
	// Get returns an entry or nil. A solver asks only after its memo overflows.
	Get(key []byte) []byte
}

// EntryRater is a Solver that can tell which of two entries with one key says
// more. A worker then keeps that one on disk, in whatever order they come.
type EntryRater interface {
	// Worth is higher for the better entry. It must be quick, and may be called after Close.
	Worth(value []byte) uint8
}

// RankingStore is a Store that wants to know what each entry cost, so that it can
// share the costliest first.
type RankingStore interface {
	Store
	// PutRanked is Put for an entry whose search took so many nodes.
	PutRanked(key, value []byte, nodes uint64)
	// Least, if not 0, is the fewest nodes of an entry that it now has a use for,
	// even if the solver does not count that as costly. It must be quick.
	Least() uint64
}

// Goal says when a search may stop. The zero Goal asks for the exact value.
type Goal struct {
	// Enough[p], if set, lets the search stop at a proof that p gets at least
	// that value, in p's own order, when both sides play their best.
	Enough [2]*Value `json:"enough"`
	// Above[p], if set, lets it stop at a proof that p gets more than that value.
	// A solver may ignore it.
	Above [2]*Value `json:"above,omitzero"`
	// Watcher, if set, may be told how the search is going.
	Watcher Watcher `json:"-"`
}

// Result is the exact value of a position, or a floor that meets the goal.
type Result struct {
	Value Value `json:"value"`
	// Floor says that Value is only the least that the player For gets.
	Floor bool   `json:"floor,omitempty"`
	For   Player `json:"for,omitempty"`
	// Via, if not empty, is the Key of the position after the search's best move. It only speeds a check up.
	Via string `json:"via,omitempty"`
	// Nodes counts the positions that this search visited.
	Nodes uint64 `json:"nodes,omitempty"`
}

// Stats are a solver's totals since it was made.
type Stats struct {
	Nodes         uint64
	MemoLookups   uint64
	MemoHits      uint64
	MemoEvictions uint64
	MemoEntries   uint64
	MemoCapacity  uint64
	// MemoBytes is the size of a memo of that capacity, or 0 if it is not known.
	MemoBytes uint64
	// MemoRework is how many times an entry has been worked out on average, or 0 if
	// that is not known. It is above 1 when the memo loses entries that are needed again.
	MemoRework float64
}

// Thrashing says in a sentence that the memo is far too small, or is empty.
func (s Stats) Thrashing() string {
	const tolerable = 3
	if s.MemoRework < tolerable {
		return ""
	}
	return fmt.Sprintf("the memo is thrashing: it has worked each entry out %.0f times on average, so the search "+
		"may take many times as long as it should. Raise --memory; solve --estimate says how much is "+
		"needed", s.MemoRework)
}

// MemoryError says that SolverConfig.Memory is below the least that will do.
type MemoryError struct {
	Minimum int64
	// Enough, if not 0, is the least with which the search is not slowed down much.
	Enough int64
}

// Advised returns the bytes to ask a user for.
func (e *MemoryError) Advised() int64 { return max(e.Minimum, e.Enough) }

func (e *MemoryError) Error() string {
	return fmt.Sprintf("the search needs at least %d MiB of memory", (e.Advised()+1<<20-1)>>20)
}
