package tuned

import (
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
)

// thread is the private state of one search.
type thread struct {
	*search.Thread
	// A copy, which spares the hot loops a pointer.
	tables
	// root is the frame of the position that the search was given.
	root *frame

	bottom  frame
	history history
	// studied counts the lessons that the history has seen.
	studied   uint64
	starts    []cachedStart
	startMask int32
	needs     []need

	data  [weightedWidth]uint64
	bytes [storedKeyBytes + 1 + 8*weightedWidth]byte
}

// tables are what every thread reads.
type tables struct {
	algebra
	rules  *rules.Rules
	scales *scales
	items  map[rules.Item]*item
	placed *[2][rules.MaxSquares][rules.MaxSquares]*piece

	// coinsOnly says that every chance is ½, as at Levels 1 and 2, which have leaves and entries of their own.
	coinsOnly bool
	// swapsColours lets a round that O starts be solved as one that X starts.
	swapsColours bool
	// hasTwins says that a round start's value follows from its prospects.
	hasTwins bool
	width    int
	// memoOpen is the fewest open squares at which a lookup is cheaper than a search.
	memoOpen int

	boards      int32 // 3 to the power of the squares.
	coinBoards  int32 // A third of that.
	coinStarts  []uint16
	twins       twins
	lessons     *lessons
	rankings    [2]ranking
	lockedCodes *[2][rules.MaxSquares]codes
	inverses    [rules.MaxSymmetries]rules.Symmetry
}
