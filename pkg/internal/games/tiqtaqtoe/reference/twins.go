package reference

import (
	"math/bits"
	"slices"
	"sync"
)

// A locked mark takes no part in any move, and no move cares where an open square is. So a round that
// starts from locked marks alone is decided by its mover, its count of open squares, and which of
// those each player lacks for each line. Two such rounds are twins, and have the same value, if
// a renaming of the squares turns what the one lacks into what the other does.

// lack is the open squares of a line that a player can still make, with that player above them.
type lack uint32

func (l lack) squares() occupied { return occupied(l) }
func (l lack) player() lack      { return l >> maxSquares }

// round is all that decides the value of such a start.
type round struct {
	outline
	lacks []lack // Sorted.
	// traits sums up each square's lacks, so that only squares that are alike are tried as each other's names.
	traits [maxSquares]uint32
}

// outline is the same for twins, and for few other rounds.
type outline struct {
	turn   mark
	open   int
	traits [maxSquares]uint32 // Sorted.
}

// isRound reports whether a state has only locked marks and open squares.
func (s *Solver) isRound(st *state) bool {
	return st.phase == placing && !s.has(&st.board, halfX, lastItem)
}

func (s *Solver) roundOf(st *state) *round {
	var held [3]occupied
	for at, c := range st.board[:s.squares] {
		held[c.kind] |= 1 << at
	}
	var all []lack
	for _, line := range s.lines {
		for player := x; player <= o; player++ {
			if line&held[player.other()] == 0 {
				all = append(all, lack(player)<<maxSquares|lack(line&held[open]))
			}
		}
	}
	slices.Sort(all)
	r := &round{outline: outline{turn: st.turn, open: bits.OnesCount16(uint16(held[open]))}}
	for _, l := range all {
		// Unless lines are counted, one adds nothing if it cannot be made without another. That sorts before it.
		implied := func(less lack) bool { return less&^l == 0 }
		if s.rules.BothLines == "more" || !slices.ContainsFunc(r.lacks, implied) {
			r.add(l)
		}
	}
	r.outline.traits = r.traits
	slices.Sort(r.outline.traits[:])
	return r
}

func (r *round) add(l lack) {
	r.lacks = append(r.lacks, l)
	sort := uint32(l.player())*maxSquares + uint32(bits.OnesCount16(uint16(l)))
	for at := range maxSquares {
		if l.squares().has(at) {
			r.traits[at] += sort * sort * sort * sort
		}
	}
}

// renames looks for names of r's squares that give it the lacks of twin. The squares
// before at have theirs, which are those in taken.
func (r *round) renames(twin *round, names *[maxSquares]int, at int, taken occupied) bool {
	var room [2 * maxSquares]lack
	renamed := room[:0]
	for _, l := range r.lacks {
		if l.squares()>>at != 0 {
			continue
		}
		image := l.player() << maxSquares
		for rest := uint16(l); rest != 0; rest &= rest - 1 {
			image |= 1 << names[bits.TrailingZeros16(rest)]
		}
		if !slices.Contains(twin.lacks, image) {
			return false
		}
		renamed = append(renamed, image)
	}
	if len(renamed) == len(r.lacks) {
		slices.Sort(renamed)
		return slices.Equal(renamed, twin.lacks)
	}
	for r.traits[at] == 0 {
		at++ // It is on no line.
	}
	for name := range maxSquares {
		if !taken.has(name) && twin.traits[name] == r.traits[at] {
			names[at] = name
			if r.renames(twin, names, at+1, taken|1<<name) {
				return true
			}
		}
	}
	return false
}

type solvedRound struct {
	*round
	value
}

// The table of rounds may take one part in roundShare of the memory, at about roundBytes each.
const roundShare, roundBytes = 8, 512

// rounds holds the exact value of one of each set of twins, until it is full.
type rounds struct {
	sync.RWMutex
	solved map[outline][]solvedRound
	room   int64
}

func (t *rounds) get(r *round) (value, bool) {
	t.RLock()
	alike := t.solved[r.outline]
	t.RUnlock()
	for _, other := range alike {
		if r.renames(other.round, new([maxSquares]int), 0, 0) {
			return other.value, true
		}
	}
	return value{}, false
}

func (t *rounds) put(r *round, v value) {
	t.Lock()
	defer t.Unlock()
	if t.room > 0 {
		t.room--
		t.solved[r.outline] = append(t.solved[r.outline], solvedRound{r, v})
	}
}
