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

	bottom frame
	// history is for rounds on the board's own squares, and laterHistory for those in a room, from Level 3 on.
	history      history
	laterHistory *history
	prospector
	// rooms are by their size.
	rooms [rules.MaxSquares]*room
	// solvingLayer says that the coordinator passes on the twins that it finds.
	solvingLayer bool

	data  [weightedWidth]uint64
	bytes [storedKeyBytes + 1 + 8*weightedWidth]byte
}

// tables are what every thread reads.
type tables struct {
	algebra
	rules     *rules.Rules
	scales    *scales
	catalogue *catalogue
	placed    *[2][rules.MaxSquares][rules.MaxSquares]*piece

	// coinsOnly says that every chance is ½, as at Levels 1 and 2, which have leaves and entries of their own.
	coinsOnly bool
	width     int
	// memoOpen is the fewest open squares at which a lookup is cheaper than a search.
	memoOpen int

	boards     int32 // 3 to the power of the squares.
	coinBoards int32 // A third of that.
	coinStarts []uint16
	twins      *twins
	// startValues are the twins' values.
	startValues []value
	whole       *room
	roomBits    [rules.MaxSquares]roomBits
	// worstGlance is that of a certain defeat for X.
	worstGlance float64
	// glances says that leaves get one first, and rehearsing that later rounds have made-up values.
	glances, rehearsing bool
	// sharedHistory is written by every thread with no lock. A lost write only blurs it.
	sharedHistory *history
	// memory is the solver's limit.
	memory      int64
	lessons     *lessons
	rankings    [2]ranking
	lockedCodes *[2][rules.MaxSquares]codes
	inverses    [rules.MaxSymmetries]rules.Symmetry
}
