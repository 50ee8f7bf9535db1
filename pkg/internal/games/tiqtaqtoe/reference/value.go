package reference

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// maxBits bounds every product that is formed, so that a few of them can be added in an int64.
const maxBits = 59

// surd is A + B√2.
type surd struct{ A, B int64 }

func (s surd) plus(t surd) surd   { return surd{s.A + t.A, s.B + t.B} }
func (s surd) times(t surd) surd  { return surd{s.A*t.A + 2*s.B*t.B, s.A*t.B + s.B*t.A} }
func (s surd) scale(n int64) surd { return surd{s.A * n, s.B * n} }

// sign is that of the larger part, which it finds by comparing A² with 2B² in 128 bits.
func (s surd) sign() int {
	aHigh, aLow := bits.Mul64(size(s.A), size(s.A))
	bHigh, bLow := bits.Mul64(size(s.B), 2*size(s.B))
	if aHigh > bHigh || aHigh == bHigh && aLow > bLow {
		return cmp.Compare(s.A, 0)
	}
	return cmp.Compare(s.B, 0)
}

func size(n int64) uint64 { return uint64(max(n, -n)) }

// fraction is X's chances to win and to lose, over one denominator.
type fraction struct {
	Win, Loss   surd
	Denominator int64
}

// bits is the length of the longest part.
func (f fraction) bits() int {
	return bits.Len64(size(f.Win.A) | size(f.Win.B) | size(f.Loss.A) | size(f.Loss.B) | size(f.Denominator))
}

// float returns the numerator of win × f's wins + loss × f's losses, and the size of its terms.
func (f *fraction) float(win, loss int64) (sum, size float64) {
	whole, root := float64(win*f.Win.A+loss*f.Loss.A), float64(win*f.Win.B+loss*f.Loss.B)*math.Sqrt2
	return whole + root, math.Abs(whole) + math.Abs(root)
}

// value is a fraction, which is quick, unless it is too long for one.
type value struct {
	fraction
	long *game.Value
}

var (
	draw = value{fraction: fraction{Denominator: 1}}
	// wins has each player's certain win.
	wins = [...]value{x: newValue(game.Value{Win: one}), o: newValue(game.Value{Loss: one})}
)

func newValue(v game.Value) value {
	a, b, c := v.Win.Parts()
	d, e, f := v.Loss.Parts()
	common := new(big.Int).GCD(nil, nil, c, f)
	forWin, forLoss := f.Quo(f, common), common.Quo(c, common)
	a, b, c, d, e = a.Mul(a, forWin), b.Mul(b, forWin), c.Mul(c, forWin), d.Mul(d, forLoss), e.Mul(e, forLoss)
	if max(a.BitLen(), b.BitLen(), c.BitLen(), d.BitLen(), e.BitLen()) > maxBits {
		return value{long: &v}
	}
	return value{fraction: fraction{surd{a.Int64(), b.Int64()}, surd{d.Int64(), e.Int64()}, c.Int64()}}
}

func (v value) exact() game.Value {
	if v.long != nil {
		return *v.long
	}
	return game.Value{
		Win:  exact.Surd(v.Win.A, v.Win.B, v.Denominator),
		Loss: exact.Surd(v.Loss.A, v.Loss.B, v.Denominator),
	}
}

// chance is a short number in every form.
type chance struct {
	exact       exact.Number
	numerator   surd
	denominator int64
	bits        int
	rough       float64
}

func newChance(n exact.Number) chance {
	v := newValue(game.Value{Win: n})
	return chance{n, v.Win, v.Denominator, v.bits(), n.Float()}
}

var (
	certain, minusOne = newChance(one), newChance(one.Neg())
	tiny, minusTiny   = newChance(exact.Ratio(1, 1<<20)), newChance(exact.Ratio(-1, 1<<20))
)

// plus returns v + p × w, not in lowest terms.
func (v value) plus(p *chance, w value) value {
	if termBits := p.bits + w.bits(); v.long == nil && w.long == nil && termBits <= maxBits {
		forV, forW := p.denominator*w.Denominator, v.Denominator
		common := gcd(forV, forW)
		forV, forW = forV/common, forW/common
		if v.bits()+bits.Len64(size(forV)) <= maxBits && termBits+bits.Len64(size(forW)) <= maxBits {
			weight := p.numerator.scale(forW)
			return value{fraction: fraction{
				v.Win.scale(forV).plus(w.Win.times(weight)), v.Loss.scale(forV).plus(w.Loss.times(weight)), v.Denominator * forV,
			}}
		}
	}
	return newValue(v.exact().AddWeighted(p.exact, w.exact()))
}

// minus returns v − w, not in lowest terms.
func (v value) minus(w value) value {
	if v.long != nil || w.long != nil || v.bits()+w.bits() > maxBits {
		return v.plus(&minusOne, w)
	}
	return value{fraction: fraction{
		v.Win.scale(w.Denominator).plus(w.Win.scale(-v.Denominator)),
		v.Loss.scale(w.Denominator).plus(w.Loss.scale(-v.Denominator)),
		v.Denominator * w.Denominator,
	}}
}

// reduced returns v in lowest terms.
func (v value) reduced() value {
	if v.long != nil {
		return v
	}
	g := gcd(gcd(gcd(gcd(v.Denominator, v.Win.A), v.Loss.A), v.Win.B), v.Loss.B)
	return value{fraction: fraction{surd{v.Win.A / g, v.Win.B / g}, surd{v.Loss.A / g, v.Loss.B / g}, v.Denominator / g}}
}

// gcd needs a > 0. It takes the twos first, as little else is in a denominator.
func gcd(a, b int64) int64 {
	twos := bits.TrailingZeros64(uint64(a | b))
	for a, b = a>>bits.TrailingZeros64(uint64(a)), max(b, -b); a > 1 && b != 0; {
		a, b = b%a, a
		if a == 0 {
			return b << twos
		}
	}
	return a << twos
}

// sign is that of win × v's wins + loss × v's losses, for factors from −1 to 1.
func (v value) sign(win, loss int64) int {
	if v.long != nil {
		return v.long.Win.Mul(exact.Int(win)).Add(v.long.Loss.Mul(exact.Int(loss))).Sign()
	}
	return v.Win.scale(win).plus(v.Loss.scale(loss)).sign()
}

// objective says how each player ranks values: by one sum of X's wins and losses, then by another.
type objective struct {
	ranks   [3][2]struct{ win, loss int64 }
	zeroSum bool
	// tieBreak, in a zero-sum objective, raises X's second sum and leaves the first. It only narrows windows.
	tieBreak value
}

var objectives = map[string]objective{
	"win": {ranks: [3][2]struct{ win, loss int64 }{x: {{1, 0}, {0, -1}}, o: {{0, 1}, {-1, 0}}}},
	"score": {
		ranks:   [3][2]struct{ win, loss int64 }{x: {{1, -1}, {1, 0}}, o: {{-1, 1}, {-1, 0}}},
		zeroSum: true, tieBreak: newValue(game.Value{Win: one, Loss: one}),
	},
	"guarantee": {
		ranks:   [3][2]struct{ win, loss int64 }{x: {{1, 0}, {0, -1}}, o: {{-1, 0}, {0, 1}}},
		zeroSum: true, tieBreak: newValue(game.Value{Loss: one.Neg()}),
	},
}

// prefers reports whether the player likes a better than b.
func (ob *objective) prefers(player mark, a, b value) bool {
	if a.long == nil && b.long == nil {
		// Floating point settles it, unless the two are closer than thousands of times its error.
		by := ob.ranks[player][0]
		aSum, aSize := a.float(by.win, by.loss)
		bSum, bSize := b.float(by.win, by.loss)
		aOver, bOver := float64(a.Denominator), float64(b.Denominator)
		if gain := aSum*bOver - bSum*aOver; math.Abs(gain) > 1e-12*(aSize*bOver+bSize*aOver) {
			return gain > 0
		}
	}
	if a == b {
		return false
	}
	gain := a.minus(b)
	for _, by := range ob.ranks[player] {
		if sign := gain.sign(by.win, by.loss); sign != 0 {
			return sign > 0
		}
	}
	return false
}

// refutes is the cut. The player's opponent has secured a value by some move, and
// is trying another. It reports whether a reply worth v shows that move to be no
// better, whatever the player's other replies are worth.
func (ob *objective) refutes(player mark, v, secured value) bool {
	if ob.zeroSum {
		return !ob.prefers(player.other(), v, secured)
	}
	// A better reply may suit the opponent too, but never leaves the player fewer wins.
	// So the player's wins must be all that the opponent's secured wins leave.
	if player == x {
		v, secured = secured, v
	}
	return v.swapped().plus(&certain, secured).plus(&minusOne, wins[x]).sign(1, 0) >= 0
}

// swapped exchanges the wins and the losses.
func (v value) swapped() value {
	if v.long != nil {
		return value{long: &game.Value{Win: v.long.Loss, Loss: v.long.Win}}
	}
	return value{fraction: fraction{v.Loss, v.Win, v.Denominator}}
}
