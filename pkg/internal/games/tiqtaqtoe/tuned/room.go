package tuned

import (
	"unsafe"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// From Level 3 on, a round has a room: its open squares, numbered from 0, and the tables that
// depend on its locked marks. Those of a later round are small enough for the processor's cache.
// The first round's room is the whole board, which all threads share.

type room struct {
	locked rules.Marks
	// boards is 3 to the power of its squares.
	boards int32
	// onBoard has the board's squares for each byte of a set of the room's, and numbers is the way back.
	onBoard [2][256]rules.Squares
	numbers rules.Symmetry

	observed observedCache
	glances  glanceTable
	// slots are its memo, unless it is the whole board. Those with another stamp are an earlier round's.
	slots []slot
	stamp uint32
	// pieces has the room's own numbering of pieces on the board.
	pieces map[*piece]*piece
}

// slot is an entry of a room's memo. Positions there have no tail, and readings all the same one.
type slot struct {
	head    uint64
	stamp   uint32
	best    move
	proof   proof
	reading bool
	value   value
}

// roomBits are the sizes of a room's tables, as powers of two. 0 is no table.
type roomBits struct{ observed, glances, slots int }

func (b roomBits) bytes() int64 {
	return 8<<b.observed + 8<<b.glances + int64(unsafe.Sizeof(slot{}))<<b.slots
}

// enter makes the room that of a round with those locked marks.
func (r *room) enter(all rules.Squares, locked rules.Marks) {
	open := all &^ locked.Taken()
	r.locked, r.boards = locked, powersOfThree[open.Count()]
	r.stamp++
	number := rules.Square(0)
	for s := range open.Each() {
		r.numbers[s] = number
		sets, bit := &r.onBoard[number/8], 1<<(number%8)
		for set := range bit {
			sets[bit|set] = sets[set] | s.Set()
		}
		number++
	}
}

// roomFor returns the room of a round, which replaces that of any other round of its size.
func (t *thread) roomFor(locked rules.Marks) *room {
	if locked == (rules.Marks{}) {
		return t.whole
	}
	size := (t.rules.All &^ locked.Taken()).Count()
	r := t.rooms[size]
	if r == nil {
		sizes := t.roomBits[size]
		r = &room{
			observed: observedCache{make([]uint64, 1<<sizes.observed), uint8(sizes.observed)},
			glances:  make(glanceTable, 1<<sizes.glances), slots: make([]slot, 1<<sizes.slots), pieces: map[*piece]*piece{},
		}
		t.rooms[size] = r
	}
	if r.locked != locked {
		clear(r.observed.words[:min(len(r.observed.words), 2*int(powersOfThree[size]))])
		clear(r.glances)
		clear(r.pieces)
		r.enter(t.rules.All, locked)
		if r.stamp == 0 { // It has gone round.
			clear(r.slots)
			r.stamp++
		}
	}
	return r
}

// turnIndex is the share of an observed board's index that says who moves next.
func (r *room) turnIndex(next game.Player) int32 { return r.boards * int32(next) }

func (r *room) squares(set rules.Squares) rules.Squares {
	return r.onBoard[0][set&0xff] | r.onBoard[1][set>>8]
}

// board returns the whole board, given the marks in the room.
func (r *room) board(marks rules.Marks) rules.Marks {
	return r.locked.With(rules.Marks{r.squares(marks[rules.X]), r.squares(marks[rules.O])})
}

// piecesInRoom returns f's pieces as its room numbers them.
func (t *thread) piecesInRoom(f *frame) []*piece {
	r, pieces := f.round.room, f.pieces[:f.count]
	if f.round.later || r == t.whole {
		return pieces
	}
	for i, p := range pieces {
		if r.pieces[p] == nil {
			r.pieces[p] = t.catalogue.renumbered(p, &r.numbers)
		}
		f.renumbered[i] = r.pieces[p]
	}
	return f.renumbered[:f.count]
}

func (r *room) slot(head uint64) *slot {
	return &r.slots[(head^head>>29)*hashMixer>>32&uint64(len(r.slots)-1)]
}

func (r *room) prefetch(head uint64) { memo.Prefetch(unsafe.Pointer(r.slot(head))) }

func (r *room) recall(key rules.Code) (entry, bool) {
	s := r.slot(key.Head)
	if s.head != key.Head || s.stamp != r.stamp || s.reading != (key.Tail != 0) {
		return entry{}, false
	}
	return entry{s.value, s.proof, s.best}, true
}

func (r *room) remember(key rules.Code, e entry) {
	*r.slot(key.Head) = slot{key.Head, r.stamp, e.best, e.proof, key.Tail != 0, e.value}
}
