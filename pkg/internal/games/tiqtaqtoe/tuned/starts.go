package tuned

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// A round's leaves are sums over the values of the boards that can be observed.
// Those are found by an index in base 3, to which each mark adds its own share.

var powersOfThree = func() (powers [rules.MaxSquares + 1]int32) {
	powers[0] = 1
	for s := range rules.MaxSquares {
		powers[s+1] = 3 * powers[s]
	}
	return powers
}()

// byteIndices has the index of X's marks on each set of the first eight squares.
var byteIndices = func() (indices [256]int32) {
	for set := range indices {
		for s := range rules.Squares(set).Each() {
			indices[set] += powersOfThree[s]
		}
	}
	return indices
}()

func boardIndex(marks rules.Marks) int32 {
	x, o := marks[rules.X], marks[rules.O]
	return byteIndices[x&0xff] + 2*byteIndices[o&0xff] + powersOfThree[8]*(byteIndices[x>>8]+2*byteIndices[o>>8])
}

// indexedBoard undoes boardIndex.
func indexedBoard(index int32) (marks rules.Marks) {
	for s := rules.Square(0); index > 0; s, index = s+1, index/3 {
		digit := rules.Squares(index % 3)
		marks[rules.X] |= digit & 1 << s
		marks[rules.O] |= digit >> 1 << s
	}
	return marks
}

// ending returns the value of a finished game as X sees it.
func (g algebra) ending(verdict rules.Verdict, one number) value {
	switch verdict {
	case rules.XWins:
		return g.seenByX(one, number{})
	case rules.OWins:
		return g.seenByX(number{}, one)
	default:
		return value{}
	}
}

// observed is what an observed board is worth, from Level 3 on. From the lowest,
// its bits are a tag, a twinID and the value's glance.
type observed uint64

const tagBits = 8

func (o observed) id() twinID      { return twinID(uint32(o) >> tagBits) }
func (o observed) glance() float64 { return float64(math.Float32frombits(uint32(o >> 32))) }

// observedCache has a word for each index, or on large boards for several, which its tag tells apart.
type observedCache struct {
	words []uint64
	bits  uint8
}

// cacheBits returns the size of a cache for a round of so many squares: at most most, if the tags allow.
func cacheBits(squares, most int) int {
	whole := bits.Len32(uint32(2*powersOfThree[squares] - 1))
	return max(min(whole, most), whole-tagBits+1)
}

func (c *observedCache) place(index int32) (word *uint64, tag uint8) {
	return &c.words[index&(1<<(c.bits&31)-1)], uint8(index>>(c.bits&31)) + 1
}

// cached returns what is held in an index's place, and whether that is its own.
func (c *observedCache) cached(index int32) (observed, bool) {
	word, tag := c.place(index)
	held := atomic.LoadUint64(word)
	return observed(held), uint8(held) == tag
}

// observed looks up a board of f's round, by its index with the turn. It works above frame f.
func (t *thread) observed(f *frame, index int32) observed {
	if held, ok := f.round.room.observed.cached(index); ok {
		return held
	}
	return t.fillObserved(f, f.round.room, index)
}

func (t *thread) fillObserved(f *frame, r *room, index int32) observed {
	at := start{turn: game.Player(index / r.boards)}
	at.marks = r.board(indexedBoard(index % r.boards))
	var o observed
	if r == t.whole {
		o = t.judge(f, at)
	} else {
		onBoard := boardIndex(at.marks) + t.whole.turnIndex(at.turn)
		var ok bool
		if o, ok = t.whole.observed.cached(onBoard); !ok {
			o = t.fillObserved(f, t.whole, onBoard)
		}
	}
	word, tag := r.observed.place(index)
	o = o>>tagBits<<tagBits | observed(tag)
	atomic.StoreUint64(word, uint64(o))
	return o
}

// judge finds what a board is worth, by a search above frame f if play goes on.
func (t *thread) judge(f *frame, at start) observed {
	empty, verdict := (t.rules.All &^ at.marks.Taken()).Count(), t.rules.Judge(at.marks)
	id := endingID(verdict, empty)
	if verdict == rules.PlayOn && t.rehearsing {
		id = t.makeUp(at, empty)
	} else if verdict == rules.PlayOn {
		_, id = t.solveTwin(f, at)
	}
	if id == 0 {
		t.Stop(t.outOfTwins())
	}
	glance := t.float(t.twins.values[id].first) / t.float(t.scales.one(empty))
	return observed(math.Float32bits(float32(glance)))<<32 | observed(id)<<tagBits
}

// startValue returns the value of a board of f's round, as X sees it.
func (t *thread) startValue(f *frame, index int32) *value {
	return &t.startValues[t.observed(f, index).id()]
}
