// Package budget shares out --memory in a process that searches without a worker.
package budget

import (
	"errors"
	"runtime/debug"
	"sort"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

const (
	// codeBytes is what the program's own pages take.
	codeBytes = 22 << 20
	// leastHeap is room for the runtime and for garbage, which no share includes.
	leastHeap = 12 << 20
	// A sixteenth is left for the time that the runtime takes to give pages back.
	slackPart = 16

	keptPart, mostKept       = 8, 512 << 20
	answersPart, mostAnswers = 4, 1 << 30
)

// Hold makes the garbage collector keep the whole process within total bytes. The
// heap gets what the memos, which lie outside it, leave at each moment.
func Hold(total int64) {
	memo.Watch(func(allocated int64) {
		debug.SetMemoryLimit(max(total-total/slackPart-codeBytes-allocated, leastHeap))
	})
}

// Shares are the most bytes for each use.
type Shares struct {
	// Search is for all solvers together.
	Search int64
	// Kept is for the values that are kept from searches and from stored solves.
	Kept int64
	// Answers is for those that a server is working on.
	Answers int64
}

// Split shares out the total of a process, which may be a server.
func Split(total int64, server bool) Shares {
	s := Shares{Kept: min(total/keptPart, mostKept)}
	if server {
		s.Answers = min(total/answersPart, mostAnswers)
	}
	s.Search = max(total-total/slackPart-codeBytes-leastHeap-s.Kept-s.Answers, 1)
	return s
}

// Total returns the least whole MiB, in bytes, of which Split gives the search so many bytes.
func Total(search int64, server bool) int64 {
	return int64(sort.Search(1<<30, func(mib int) bool { return Split(int64(mib)<<20, server).Search >= search })) << 20
}

// Explain turns a *game.MemoryError into bad input that names the --memory to pass.
// It returns any other error as it is.
func Explain(err error, server bool) error {
	short := new(game.MemoryError)
	if !errors.As(err, &short) {
		return err
	}
	return game.BadInput("--memory is too small: pass at least --memory %dMiB", Total(short.Advised(), server)>>20)
}
