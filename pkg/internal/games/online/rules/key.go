package rules

import (
	"math"
	"strconv"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/grid"
)

// code is a board in each of its symmetries, with a digit for each square. No two
// pieces share a square, so a state's code is the sum of theirs.
type code [symmetries]uint64

// The digits. An empty square has 0, and any other a colour in its low bits. Above those, a
// live square has the next square of its piece and its counter.
const (
	digitBits = 7
	noColour  = 1
	colourOfX = 2 // That of O is one more, so swapping the colours flips one bit.

	counterStep   = 4
	nextStep      = counterStep * MaxDecoherence
	measuredDigit = nextStep*SquareCount + colourOfX

	// lowBits has the digit 1 on every square.
	lowBits = (1<<(digitBits*SquareCount) - 1) / (1<<digitBits - 1)
)

// code joins a piece's squares in a ring, and gives the owner's colour to its lone ends,
// or to the first end of a quad. That is enough to read the piece back.
func (s shape) code() (c code) {
	for symmetry := range symmetries {
		image := newShape(s.Owner, grid.Usual.Image(s.Ends[0], symmetry), grid.Usual.Image(s.Ends[1], symmetry))
		squares, owned := image.Ends[0]|image.Ends[1], Squares(0)
		for _, end := range image.Ends {
			if end.Count() == 1 {
				owned |= end
			}
		}
		if owned == 0 && image.Split() {
			owned = image.Ends[0]
		}
		for at := range squares.Each() {
			next := squares.First()
			if higher := squares &^ (at.Set()<<1 - 1); higher != 0 {
				next = higher.First()
			}
			colour := uint64(noColour)
			if owned.Has(at) {
				colour = colourOfX + uint64(image.Owner)
			}
			c[symmetry] += (nextStep*uint64(next) + colour) << (digitBits * at)
		}
	}
	return c
}

func (c *code) add(d *code) {
	c[0], c[1], c[2], c[3] = c[0]+d[0], c[1]+d[1], c[2]+d[2], c[3]+d[3]
	c[4], c[5], c[6], c[7] = c[4]+d[4], c[5]+d[5], c[6]+d[6], c[7]+d[7]
}

func (c *code) subtract(d *code) {
	c[0], c[1], c[2], c[3] = c[0]-d[0], c[1]-d[1], c[2]-d[2], c[3]-d[3]
	c[4], c[5], c[6], c[7] = c[4]-d[4], c[5]-d[5], c[6]-d[6], c[7]-d[7]
}

// codeOf returns a state's code, with the counters.
func (r *Rules) codeOf(s *State, room *code) *code {
	if s.Aged[0]|s.Aged[1] == 0 {
		return &s.code
	}
	once, twice := &r.ones[s.Aged[0]], &r.ones[s.Aged[1]]
	for i := range room {
		room[i] = s.code[i] + counterStep*(once[i]+2*twice[i])
	}
	return room
}

// Key is the same for two decisions exactly when they look alike to their movers, up to
// a symmetry of the board. So it does not say whose turn it is.
func (r *Rules) Key(s *State) uint64 {
	c, swap := r.codeOf(s, new(code)), lowBits*uint64(s.Turn)
	seen := func(i int) uint64 { return c[i] ^ c[i]>>1&swap }
	return min(min(seen(0), seen(1)), min(seen(2), seen(3)), min(seen(4), seen(5)), min(seen(6), seen(7)))
}

// Key is as game.Position describes.
func (p *Position) Key() string {
	least, due := uint64(math.MaxUint64), All
	for symmetry, board := range p.rules.codeOf(&p.State, new(code)) {
		if image := grid.Usual.Image(p.Due, symmetry); board < least || board == least && image < due {
			least, due = board, image
		}
	}
	key := "xo"[p.Turn:p.Turn+1] + strconv.FormatUint(least, 36)
	if due != 0 {
		key += "-" + strconv.FormatUint(uint64(due), 36)
	}
	return key
}
