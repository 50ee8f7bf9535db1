package tuned

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
)

// number is a + bθ, a probability times its round's common denominator. With
// Born's odds θ is √2. Dice odds are rational but have larger denominators, so
// there θ is 2⁴⁰ and the two words make one long whole number.
type number struct{ a, b int64 }

const longShift = 40

func (x number) plus(y number) number  { return number{x.a + y.a, x.b + y.b} }
func (x number) minus(y number) number { return number{x.a - y.a, x.b - y.b} }
func (x number) negated() number       { return number{-x.a, -x.b} }

// The most bits that a denominator D may have.
const (
	// A probability and its conjugate both lie in [0, 1], so 0 ≤ a ≤ D and
	// |b| ≤ D/√8. The largest numbers are differences of two scores, where
	// |a| ≤ 2D and |b| ≤ √2·D. No bit is spare: Level 4 on 12 squares needs all 62.
	surdCapacity = 62
	// The high word also leaves room for the carries that sums keep in the low one.
	longCapacity = 60 + longShift
)

// ring multiplies and orders numbers. No operation checks for overflow, as
// scales.fits and probability rule it out before a search starts.
type ring struct{ long bool }

func (r ring) capacity() int {
	if r.long {
		return longCapacity
	}
	return surdCapacity
}

func (r ring) times(x, y number) number {
	if r.long {
		return longTimes(x, y)
	}
	return number{x.a*y.a + 2*x.b*y.b, x.a*y.b + x.b*y.a}
}

func longTimes(x, y number) number {
	high, low := bits.Mul64(uint64(x.a), uint64(y.a))
	high -= uint64(x.a>>63&y.a + y.a>>63&x.a) // Makes the product a signed one.
	carry := int64(high<<(64-longShift) | low>>longShift)
	return number{int64(low & (1<<longShift - 1)), carry + x.a*y.b + x.b*y.a + x.b*y.b<<longShift}
}

// sign is exact: floating point decides only when it is far from a tie.
func (r ring) sign(x number) int {
	if x.b == 0 {
		return cmp.Compare(x.a, 0)
	}
	if r.long {
		return cmp.Or(cmp.Compare(x.b+x.a>>longShift, 0), cmp.Compare(x.a&(1<<longShift-1), 0))
	}
	a := float64(x.a)
	if sum := a + math.Sqrt2*float64(x.b); math.Abs(sum) > math.Abs(a)*0x1p-40 {
		return cmp.Compare(sum, 0)
	}
	// The terms have opposite signs, and the one with the greater square wins.
	sizeA, sizeB := uint64(max(x.a, -x.a)), uint64(max(x.b, -x.b))
	highA, lowA := bits.Mul64(sizeA, sizeA)
	highB, lowB := bits.Mul64(sizeB, 2*sizeB)
	return cmp.Compare(x.a, 0) * cmp.Or(cmp.Compare(highA, highB), cmp.Compare(lowA, lowB))
}

func (r ring) toExact(x number) exact.Number {
	if r.long {
		return exact.Int(x.b).Mul(exact.Int(1 << longShift)).Add(exact.Int(x.a))
	}
	return exact.Surd(x.a, x.b, 1)
}

// fromExact fails if x is not whole, or is beyond the ring's capacity.
func (r ring) fromExact(x exact.Number) (number, bool) {
	a, b, c := x.Parts()
	if c.BitLen() != 1 || max(a.BitLen(), b.BitLen()) > r.capacity() || r.long && b.Sign() != 0 {
		return number{}, false
	}
	if r.long {
		b, a = b.DivMod(a, big.NewInt(1<<longShift), new(big.Int))
	}
	return number{a.Int64(), b.Int64()}, true
}

// probability converts p to the scale where one is certainty. It fails unless the
// words keep to the bounds that surdCapacity counts on. A game's values all do,
// but a goal may be any number, and even a small one can have large words.
func (r ring) probability(p exact.Number, one number) (number, bool) {
	x, ok := r.fromExact(p.Mul(r.toExact(one)))
	return x, ok && x.a >= 0 && max(x.b, -x.b) < 1<<(surdCapacity-1)
}

// float returns x to within 2⁻⁵⁰ of its larger word.
func (r ring) float(x number) float64 {
	if r.long {
		return float64(x.a) + float64(x.b)*(1<<longShift)
	}
	return float64(x.a) + float64(x.b)*math.Sqrt2
}

// fromFloat converts a whole number.
func (r ring) fromFloat(x float64) number {
	if r.long {
		high := math.Floor(x / (1 << longShift))
		return number{int64(x - high*(1<<longShift)), int64(high)}
	}
	return number{a: int64(x)}
}
