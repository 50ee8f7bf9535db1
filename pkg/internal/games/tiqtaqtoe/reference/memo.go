package reference

import (
	"hash/maphash"
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"
)

// symmetry gives the square that each one goes to, and the one that it comes from.
type symmetry struct{ to, from [maxSquares]square }

func (r Rules) symmetries() (all []symmetry) {
	for flips := range 8 {
		if flips&4 != 0 && r.Rows != r.Cols {
			break
		}
		var sym symmetry
		for at := range r.Rows * r.Cols {
			row, col := at/r.Cols, at%r.Cols
			if flips&1 != 0 {
				row = r.Rows - 1 - row
			}
			if flips&2 != 0 {
				col = r.Cols - 1 - col
			}
			if flips&4 != 0 {
				row, col = col, row
			}
			sym.to[at], sym.from[row*r.Cols+col] = square(row*r.Cols+col), square(at)
		}
		all = append(all, sym)
	}
	return all
}

// image is the cell that the symmetry brings to a square, as a byte.
func (sym *symmetry) image(b *board, at square) byte {
	c := b[sym.from[at]]
	return byte(c.kind)<<4 | sym.to[c.link]
}

// key is a whole state, turned so that its cells come first in the dictionary.
// A state of the phase readingOne has none.
type key struct {
	Cells        [maxSquares]byte
	Phase        phase
	Turn, Reader mark
	Mode         mode
}

func (s *Solver) key(st *state) key {
	least := &s.symmetries[0]
	for i := 1; i < len(s.symmetries); i++ {
		for at := range s.squares {
			if a, b := s.symmetries[i].image(&st.board, at), least.image(&st.board, at); a != b {
				if a < b {
					least = &s.symmetries[i]
				}
				break
			}
		}
	}
	k := key{Phase: st.phase, Turn: st.turn, Reader: st.reader, Mode: st.mode}
	for at := range s.squares {
		k.Cells[at] = least.image(&st.board, at)
	}
	return k
}

// label is the part of an entry that is not its value.
type label struct {
	Key key
	// Floor is none if the value is exact, and else the player who gets at least that.
	Floor mark
	// Cost is the length in bits of the count of nodes searched, or 0 in a free slot.
	Cost uint8
}

type entry struct {
	label
	value
}

// bucket holds a few entries, and drops the cheapest for a new one.
type bucket struct {
	sync.Mutex
	labels [4]label
	values [4]fraction
}

const (
	bucketBytes = int64(unsafe.Sizeof(bucket{}))
	// Entries with long values may take one part in longShare more, at up to longBytes each.
	longShare, longBytes = 16, 1024
)

// memo is shared by all threads. A hash only finds the bucket: keys are compared whole.
type memo struct {
	buckets []bucket
	// The few entries whose values are long are kept apart, and all dropped when there are too many.
	long     sync.Map
	longLeft atomic.Int64
}

var seed = maphash.MakeSeed()

func (m *memo) bucket(k key) *bucket {
	i, _ := bits.Mul64(maphash.Comparable(seed, k), uint64(len(m.buckets)))
	return &m.buckets[i]
}

func (m *memo) get(k key) (e entry, found bool) {
	b := m.bucket(k)
	b.Lock()
	for i := range b.labels {
		if found = b.labels[i].Key == k; found {
			e = entry{b.labels[i], value{fraction: b.values[i]}}
			break
		}
	}
	b.Unlock()
	if found && e.Denominator == 0 {
		long, found := m.long.Load(k)
		e, _ = long.(entry)
		return e, found
	}
	return e, found
}

func (m *memo) put(e entry) {
	if e.long != nil {
		if m.longLeft.Add(-1) < 0 {
			m.long.Clear()
			m.longLeft.Store(int64(len(m.buckets)) * bucketBytes / longShare / longBytes)
		}
		m.long.Store(e.Key, e)
	}
	b := m.bucket(e.Key)
	b.Lock()
	defer b.Unlock()
	slot := 0
	for i, old := range b.labels {
		if old.Key == e.Key {
			slot, e.Cost = i, max(e.Cost, old.Cost)
			if e.Floor != none && old.Floor == none {
				return
			}
			break
		}
		if old.Cost < b.labels[slot].Cost {
			slot = i
		}
	}
	b.labels[slot], b.values[slot] = e.label, e.fraction
}
