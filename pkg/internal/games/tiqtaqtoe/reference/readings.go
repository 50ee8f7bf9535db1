package reference

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"
)

// This file is the glance at Levels 4 and 5, where players choose how the found pieces are read.

// items is a board of found pieces.
// It has four bits for each square's kind, and four for its link less the square, by exclusive or.
type items struct{ kinds, links uint64 }

func itemOn(at square, c cell) items {
	return items{uint64(c.kind) << (4 * at), uint64(c.link^at) << (4 * at)}
}

func (a items) plus(b items) items { return items{a.kinds + b.kinds, a.links + b.links} }

func (a items) on(at square) cell {
	return cell{kind(a.kinds >> (4 * at) & 15), square(a.links>>(4*at)&15) ^ at}
}

// locatePieces returns the mean over the ways in which the pieces can be found.
func (t *search) locatePieces(st *state) (mean float64) {
	below, certain := len(t.findings), items{}
	t.findings = append(t.findings, weighted[items]{chance: 1})
	findings := t.findings[below:]
	for at, c := range st.board[:t.squares] {
		if c.kind == lockedX || c.kind == lockedO || c.kind >= firstItem {
			certain = certain.plus(itemOn(square(at), c))
		}
		if c.kind != halfX && c.kind != halfO || square(at) > c.link {
			continue
		}
		piece, on := t.pieceOn(&st.board, square(at))
		locations, begin := t.locations(piece), len(t.findings)
		for i := range locations {
			var found items
			for place, c := range locations[i].found {
				if c.kind >= firstItem {
					found = found.plus(itemOn(on[place], cell{c.kind, on[c.link]}))
				}
			}
			for _, f := range findings {
				t.findings = append(t.findings, weighted[items]{f.part.plus(found), f.chance * locations[i].chance.rough})
			}
		}
		findings = t.findings[begin:]
	}
	reader := t.observer(st)
	for _, f := range findings {
		mean += f.chance * t.readItems(readingKey{f.part.plus(certain), st.turn, reader})
	}
	t.findings = t.findings[:below]
	return mean
}

// readingKey is items that are yet to be read. If nobody chooses how, they are all read in the rotated mode.
type readingKey struct {
	items
	turn, reader mark
}

type knownReading struct {
	readingKey
	rough uint32
}

const readingBytes = int64(unsafe.Sizeof(knownReading{}))

// readItems returns the rough value of a reading. The thread's table has one slot for each key.
func (t *search) readItems(k readingKey) float64 {
	const mixer = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(k.kinds^mixer, (k.links+uint64(k.turn)<<2+uint64(k.reader))*mixer|1)
	slot, _ := bits.Mul64((high^low)*mixer, uint64(len(t.readings)))
	known := &t.readings[slot]
	if known.readingKey == k {
		return float64(known.rough)
	}
	var rough float64
	switch {
	case k.reader == none:
		rough = t.readInMode(k, rotated)
	case t.rules.Level == 4:
		rough = better(k.reader, t.readInMode(k, standard), t.readItems(readingKey{t.asRotated(k.items), k.turn, none}))
	default:
		if first := t.firstAlike(k); first != k {
			rough = t.readItems(first)
		} else {
			rough = t.readInTurn(k)
		}
	}
	if !t.stopped {
		*known = knownReading{k, uint32(rough)}
	}
	return rough
}

func better(player mark, a, b float64) float64 {
	if (a > b) == (player == x) {
		return a
	}
	return b
}

// asRotated forgets what the rotated mode cannot show, so that more readings have one key.
func (t *search) asRotated(a items) (alike items) {
	for at := range t.squares {
		alike.kinds |= uint64(t.whenRotated[a.on(at).kind]) << (4 * at)
	}
	alike.links = a.links
	return alike
}

func (t *search) readInMode(k readingKey, m mode) float64 {
	p := t.newProduct()
	for at := range t.squares {
		t.multiplyItem(&p, at, k.on(at), m)
	}
	return t.mean(&p, k.turn)
}

// firstAlike returns one key for all symmetric readings whose items offer the same choices of odds.
func (t *search) firstAlike(k readingKey) readingKey {
	var st state
	for at := range t.squares {
		c := k.on(at)
		st.board[at] = cell{t.whenChosen[c.kind], c.link}
	}
	k.items = items{}
	turned := t.key(&st)
	for at, c := range turned.Cells[:t.squares] {
		k.items = k.plus(itemOn(square(at), cell{kind(c >> 4), c & 15}))
	}
	return k
}

// mostInTurn is the most items that a glance reads in turn. Its table has 3 to that power.
const mostInTurn = 12

// ternary reads a set of items as a number in base 3.
var ternary = func() (numbers [1 << mostInTurn]uint32) {
	for set := 1; set < len(numbers); set++ {
		numbers[set] = 3*numbers[set>>1] + uint32(set&1)
	}
	return numbers
}()

// listBoards puts on the stack of boards the one that is observed for each set of items that show O. It appends
// each item's chance of that in each mode: an item can show two things, and the mode only sets their chances.
func (t *search) listBoards(k readingKey, showsO [][2]float64) [][2]float64 {
	below := len(t.boards)
	t.boards = append(t.boards, 0)
	for at := range t.squares {
		if c := k.on(at); c.kind == lockedX || c.kind == lockedO {
			t.boards[below] += uint32(c.kind) * powersOf3[at]
		}
	}
	for at := range t.squares {
		c := k.on(at)
		if c.kind < firstItem || at > c.link {
			continue
		}
		var numbers [3]uint32
		var chances [3][2]float64
		for m := standard; m <= rotated; m++ {
			shows := t.shows(c, m)
			for i := range shows {
				shown := &shows[i]
				numbers[shown.first], chances[shown.first][m] = shown.number(at, c.link), shown.chance.rough
			}
		}
		showsO = append(showsO, chances[o])
		for i, number := range t.boards[below:] {
			t.boards[below+i] += numbers[x]
			t.boards = append(t.boards, number+numbers[o])
		}
	}
	return showsO
}

// readInTurn lets the reader choose an item and its mode, and then the other player. It values every moment of that,
// the last ones first, for whoever reads next. A moment has a digit for each item: 0 for X, 1 for O and 2 for unread.
func (t *search) readInTurn(k readingKey) float64 {
	t.visited++
	below := len(t.boards)
	showsO := t.listBoards(k, make([][2]float64, 0, mostInTurn))
	boards, all := t.boards[below:], uint16(1)<<len(showsO)-1
	for set, number := range boards {
		if boards[set] = t.observedBy(k.turn)[number].Load(); boards[set] == 0 {
			boards[set] = t.observe(number, k.turn)
		}
	}
	t.boards = t.boards[:below]

	t.moments = slices.Grow(t.moments, int(powersOf3[len(showsO)]))
	worth := t.moments[:powersOf3[len(showsO)]]
	firstView := [...]float64{x: 1, o: -1}[k.reader]
	lastView := firstView
	if len(showsO)%2 == 1 {
		lastView = -firstView
	}
	for set, rough := range boards {
		worth[ternary[set]] = lastView * float64(rough)
	}
	for unread := uint16(1); unread <= all; unread++ {
		read := all &^ unread
		for set, more := read, true; more; set, more = (set-1)&read, set != 0 {
			moment, least := 2*ternary[unread]+ternary[set], math.Inf(1)
			for rest := unread; rest != 0; rest &= rest - 1 {
				item := bits.TrailingZeros16(rest)
				ifX, ifO := worth[moment-2*powersOf3[item]], worth[moment-powersOf3[item]]
				least = min(least, ifX+min(showsO[item][standard]*(ifO-ifX), showsO[item][rotated]*(ifO-ifX)))
			}
			worth[moment] = -least
		}
	}
	return firstView * worth[2*ternary[all]]
}
