package tuned

import (
	"fmt"
	"math/big"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// scale is a denominator 2^twos × q^odds. The odd prime q is 7 with Born's odds
// and 3 with dice.
type scale struct{ twos, odds int16 }

func (s scale) times(t scale) scale { return scale{s.twos + t.twos, s.odds + t.odds} }
func (s scale) over(t scale) scale  { return scale{s.twos - t.twos, s.odds - t.odds} }
func (s scale) lcm(t scale) scale   { return scale{max(s.twos, t.twos), max(s.odds, t.odds)} }

// scales gives every round a denominator that all of its values share, so that
// the search needs only whole numbers.
type scales struct {
	ring
	prime int64
	// round is indexed by how many squares are open when the round starts.
	round [rules.MaxSquares + 1]scale
	// powers[odds][twos] is a scale as a number, for those within capacity.
	powers [][]number
}

func newScales(r ring) *scales {
	s := &scales{ring: r, prime: 7}
	if r.long {
		s.prime = 3
	}
	for odd := exact.Int(1); ; odd = odd.Mul(exact.Int(s.prime)) {
		power, ok := r.fromExact(odd)
		if !ok {
			return s
		}
		whole, _, _ := odd.Parts()
		row := make([]number, r.capacity()+1-whole.BitLen())
		for twos := range row {
			row[twos], power = power, r.times(power, number{a: 2})
		}
		s.powers = append(s.powers, row)
	}
}

// fits reports whether numbers of that scale cannot overflow.
func (s *scales) fits(t scale) bool {
	return int(t.odds) < len(s.powers) && int(t.twos) < len(s.powers[t.odds])
}

func (s *scales) number(t scale) number { return s.powers[t.odds][t.twos] }

// one is certainty in a round that starts with that many open squares.
func (s *scales) one(open int) number { return s.number(s.round[open]) }

// whole multiplies chances by their least common denominator, and returns both.
func whole(r ring, chances []exact.Number) ([]number, int64) {
	common := exact.Int(1)
	for _, chance := range chances {
		_, _, c := chance.Mul(common).Parts()
		common = common.Mul(exact.FromParts(c, new(big.Int), big.NewInt(1)))
	}
	weights := make([]number, len(chances))
	for i, chance := range chances {
		weights[i], _ = r.fromExact(chance.Mul(common)) // One piece's denominator is small.
	}
	denominator, _, _ := common.Parts()
	return weights, denominator.Int64()
}

// of factors a piece's denominator.
func (s *scales) of(denominator int64) (t scale) {
	for ; denominator%2 == 0; denominator /= 2 {
		t.twos++
	}
	for ; denominator%s.prime == 0; denominator /= s.prime {
		t.odds++
	}
	if denominator != 1 {
		panic(fmt.Sprintf("tuned: the odds have a factor %d that no scale can hold", denominator))
	}
	return t
}

// footprint is what one shape of piece means for a round's scale.
type footprint struct {
	squares int
	marks   int // How many it leaves after the observation.
	scale   scale
}

// planRounds finds each round's scale: a multiple of the scales of any pieces
// that fill its squares, times the scale of the round after them.
func (s *scales) planRounds(shapes []footprint) {
	type filling struct{ squares, marks int }
	fillings := map[filling]scale{{}: {}}
	for open := 1; open < len(s.round); open++ {
		for marks := 1; marks <= open; marks++ {
			for _, shape := range shapes {
				if rest, ok := fillings[filling{open - shape.squares, marks - shape.marks}]; ok {
					all := fillings[filling{open, marks}].lcm(rest.times(shape.scale))
					fillings[filling{open, marks}] = all
					s.round[open] = s.round[open].lcm(all.times(s.round[open-marks]))
				}
			}
		}
	}
}
