package tuned

import (
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// At Levels 4 and 5, step 1 of an observation gives a finding: the items on the squares of a room.
// A finding, and each moment in its reading, has an exact key of one word. That is three flags,
// and a digit for each square. On a pair's higher square the digit names the lower one.
const (
	keyFlag     = 1 // No key is 0.
	turnFlag    = 2
	choiceFlag  = 4 // O reads, or with --choose before the mode is the rotated one.
	readingTail = 1 << 15

	// Each pair of digits is for X, then O. Level 4 has no read marks. At Level 5, where each item
	// has a mode of its own, a cancelled item offers the same odds as a definite one.
	digitRead      = 1
	digitCancelled = 1
	digitDefinite  = 3
	digitHalf      = 5
	digitPair      = 7

	// maxFindingSquares is the largest round of these levels that has a scale. Its keys have 46 bits.
	maxFindingSquares = 12
)

var digitUnits = func() (units [rules.MaxSquares + 1]uint64) {
	units[0] = 2 * choiceFlag
	for s := range rules.MaxSquares {
		units[s+1] = units[s] * uint64(digitPair+s)
	}
	return units
}()

func itemCode(r *rules.Rules, it rules.Item) uint64 {
	switch {
	case it.Kind == rules.Pair:
		return digitUnits[it.Other] * uint64(digitPair+it.At)
	case it.Kind == rules.HalfCancelled:
		return digitUnits[it.At] * uint64(digitHalf+it.Likely)
	case it.Kind == rules.FullyCancelled && !r.ReadsOneByOne():
		return digitUnits[it.At] * uint64(digitCancelled+it.Likely)
	default:
		return digitUnits[it.At] * uint64(digitDefinite+it.Likely)
	}
}

func readCode(marks rules.Marks) (code uint64) {
	for player, set := range marks {
		for s := range set.Each() {
			code += digitUnits[s] * uint64(digitRead+player)
		}
	}
	return code
}

func keyFlags(turn, choice game.Player) uint64 {
	return keyFlag + turnFlag*uint64(turn) + choiceFlag*uint64(choice)
}

// views has a word for each symmetry of the board: the squares that are filled, then the code, and
// room for the symmetry's number. The least of them stands for all. It is chosen first by the filled
// squares, which reading does not change, so that findings share the moments of their readings.
type views [rules.MaxSymmetries]uint64

const viewBits, filledShift = 3, 64 - maxFindingSquares

// add makes v the sum of two others.
func (v *views) add(a, b *views) {
	v[0], v[1], v[2], v[3] = a[0]+b[0], a[1]+b[1], a[2]+b[2], a[3]+b[3]
	v[4], v[5], v[6], v[7] = a[4]+b[4], a[5]+b[5], a[6]+b[6], a[7]+b[7]
}

func (v *views) least() (code uint64, view uint8) {
	word := min(v[0], v[1]|1, v[2]|2, v[3]|3, v[4]|4, v[5]|5, v[6]|6, v[7]|7)
	return word & (1<<filledShift - 1) >> viewBits, uint8(word % rules.MaxSymmetries)
}

// maxFindings is above the 5 × 5 × 5 of twelve squares.
const maxFindings = 128

// findings lists the ways to find a leaf's pieces. The first piece's place changes fastest.
type findings struct {
	pieces []*piece
	// A finding's key is its code, the common part and the flags.
	codes   []uint64
	common  uint64
	chances []float64
	// symmetric says that each is seen through a symmetry, as the room is the whole board.
	symmetric bool
	through   [maxFindings]uint8

	allCodes   [maxFindings]uint64
	allChances [maxFindings]float64
	views      [maxFindings]views
	missing    []int
}

func (l *findings) list(pieces []*piece, symmetric bool) {
	l.pieces, l.symmetric = pieces, symmetric
	var certain uint64
	codes, chances, count := &l.allCodes, &l.allChances, 1
	codes[0], chances[0] = 0, 1
	for _, p := range pieces {
		found := &p.found
		if len(found.chances) == 1 {
			certain += found.codes[0]
			continue
		}
		for j := len(found.chances) - 1; j >= 0; j-- {
			code, chance, first := found.codes[j], found.chances[j], j*count
			for i := range count {
				to := (first + i) % maxFindings
				codes[to], chances[to] = codes[i%maxFindings]+code, chances[i%maxFindings]*chance
			}
		}
		count *= len(found.chances)
	}
	l.codes, l.chances, l.common = codes[:count], chances[:count], certain
	if symmetric {
		l.seeThroughSymmetries()
	}
}

func (l *findings) seeThroughSymmetries() {
	all, count := &l.views, 1
	all[0] = views{}
	for _, p := range l.pieces {
		if len(p.places) == 1 {
			all[0].add(&all[0], &p.places[0].items[0].views)
		}
	}
	for _, p := range l.pieces {
		if len(p.places) == 1 {
			continue
		}
		for j := len(p.places) - 1; j >= 0; j-- {
			items := &p.places[j].items
			found := items[0].views
			if items[1] != nil {
				found.add(&found, &items[1].views)
			}
			for i := range count {
				all[(j*count+i)%maxFindings].add(&all[i%maxFindings], &found)
			}
		}
		count *= len(p.places)
	}
	l.common = 0
	for i := range l.codes {
		l.codes[i], l.through[i] = all[i].least()
	}
}

// items lists those of one finding, as its code sees them.
func (l *findings) items(finding int, items []*item) []*item {
	var view uint8
	if l.symmetric {
		view = l.through[finding] % rules.MaxSymmetries
	}
	rest := uint8(finding)
	for _, p := range l.pieces {
		count := uint8(len(p.places))
		found := &p.places[rest%count].items
		items, rest = append(items, found[0].images[view]), rest/count
		if found[1] != nil {
			items = append(items, found[1].images[view])
		}
	}
	return items
}
