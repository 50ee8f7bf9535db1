// Package exact does arithmetic without rounding on numbers (a + b√2)/c.
package exact

import (
	"cmp"
	"math/big"
)

// Number is an element of ℚ(√2) of any size. It is immutable, and its zero
// value is 0. Compare numbers with Cmp or Equal, not ==.
type Number struct {
	// The parts are in lowest terms with c > 0, or all 0 for zero. They are in
	// large exactly when any of them reaches smallLimit.
	a, b, c int32
	large   *largeParts
}

type largeParts struct{ a, b, c *big.Int }

var (
	bigZero = new(big.Int)
	bigOne  = big.NewInt(1)
)

// Int returns the whole number n.
func Int(n int64) Number { return Surd(n, 0, 1) }

// Ratio returns a/c. It panics if c is 0.
func Ratio(a, c int64) Number { return Surd(a, 0, c) }

// Surd returns (a + b√2)/c. It panics if c is 0.
func Surd(a, b, c int64) Number {
	if c != 0 {
		if x, small := reduceWords(a, b, c); small {
			return x
		}
	}
	return reduce(big.NewInt(a), big.NewInt(b), big.NewInt(c))
}

// FromParts returns (a + b√2)/c, copying its arguments. It panics if c is 0.
func FromParts(a, b, c *big.Int) Number {
	return reduce(new(big.Int).Set(a), new(big.Int).Set(b), new(big.Int).Set(c))
}

// Parts returns copies of a, b and c, in lowest terms with c > 0.
func (x Number) Parts() (a, b, c *big.Int) {
	a, b, c = x.parts()
	return new(big.Int).Set(a), new(big.Int).Set(b), new(big.Int).Set(c)
}

func (x Number) parts() (a, b, c *big.Int) {
	if x.large != nil {
		return x.large.a, x.large.b, x.large.c
	}
	wordA, wordB, wordC := x.words()
	return big.NewInt(wordA), big.NewInt(wordB), big.NewInt(wordC)
}

// reduce takes ownership of its arguments.
func reduce(a, b, c *big.Int) Number {
	if c.Sign() == 0 {
		panic("exact: division by zero")
	}
	if a.Sign() == 0 && b.Sign() == 0 {
		return Number{}
	}
	g := new(big.Int).GCD(nil, nil, a, c)
	if b.Sign() != 0 {
		g.GCD(nil, nil, g, b)
	}
	if c.Sign() < 0 {
		g.Neg(g)
	}
	if g.Cmp(bigOne) != 0 {
		a.Quo(a, g)
		b.Quo(b, g)
		c.Quo(c, g)
	}
	if a.IsInt64() && b.IsInt64() && c.IsInt64() {
		if x, small := reduceWords(a.Int64(), b.Int64(), c.Int64()); small {
			return x
		}
	}
	return Number{large: &largeParts{a, b, c}}
}

func product(x, y *big.Int) *big.Int { return new(big.Int).Mul(x, y) }

// IsZero reports whether x is 0.
func (x Number) IsZero() bool { return x.c == 0 && x.large == nil }

// Add returns x + y.
func (x Number) Add(y Number) Number {
	switch {
	case x.IsZero():
		return y
	case y.IsZero():
		return x
	case bothSmall(x, y):
		xa, xb, xc := x.words()
		ya, yb, yc := y.words()
		return Surd(xa*yc+ya*xc, xb*yc+yb*xc, xc*yc)
	}
	xa, xb, xc := x.parts()
	ya, yb, yc := y.parts()
	a, b := product(xa, yc), product(xb, yc)
	return reduce(a.Add(a, product(ya, xc)), b.Add(b, product(yb, xc)), product(xc, yc))
}

// Neg returns −x.
func (x Number) Neg() Number {
	if x.large == nil {
		return Number{a: -x.a, b: -x.b, c: x.c}
	}
	return Number{large: &largeParts{new(big.Int).Neg(x.large.a), new(big.Int).Neg(x.large.b), x.large.c}}
}

// Sub returns x − y.
func (x Number) Sub(y Number) Number { return x.Add(y.Neg()) }

// Mul returns x × y.
func (x Number) Mul(y Number) Number {
	if bothSmall(x, y) {
		xa, xb, xc := x.words()
		ya, yb, yc := y.words()
		return Surd(xa*ya+2*xb*yb, xa*yb+xb*ya, xc*yc)
	}
	xa, xb, xc := x.parts()
	ya, yb, yc := y.parts()
	a, b := product(xb, yb), product(xa, yb)
	a.Lsh(a, 1).Add(a, product(xa, ya))
	return reduce(a, b.Add(b, product(xb, ya)), product(xc, yc))
}

// Div returns x ÷ y. It panics if y is 0.
func (x Number) Div(y Number) Number {
	if y.large == nil {
		a, b, c := y.words()
		return x.Mul(Surd(a*c, -b*c, a*a-2*b*b))
	}
	a, b, c := y.parts()
	conjugate := product(b, c)
	return x.Mul(reduce(product(a, c), conjugate.Neg(conjugate), norm(a, b)))
}

// norm returns a² − 2b², which is (a + b√2)(a − b√2).
func norm(a, b *big.Int) *big.Int {
	n := product(b, b)
	return n.Sub(product(a, a), n.Lsh(n, 1))
}

// sign returns the sign of a + b√2.
func sign(a, b *big.Int) int {
	switch sa, sb := a.Sign(), b.Sign(); {
	case sa == 0:
		return sb
	case sa*sb >= 0:
		return sa
	default:
		return sa * norm(a, b).Sign()
	}
}

// Sign returns −1, 0 or 1 as x is negative, zero or positive.
func (x Number) Sign() int {
	if x.large == nil {
		a, b, _ := x.words()
		// Each term is squared and keeps its sign.
		return cmp.Compare(a*max(a, -a), -2*b*max(b, -b))
	}
	a, b, _ := x.parts()
	return sign(a, b)
}

// Cmp returns −1, 0 or 1 as x is less than, equal to or greater than y.
func (x Number) Cmp(y Number) int {
	if x.Equal(y) {
		return 0
	}
	if bothSmall(x, y) {
		return x.Sub(y).Sign()
	}
	xa, xb, xc := x.parts()
	ya, yb, yc := y.parts()
	a, b := product(xa, yc), product(xb, yc)
	return sign(a.Sub(a, product(ya, xc)), b.Sub(b, product(yb, xc)))
}

// Equal reports whether x and y are the same number.
func (x Number) Equal(y Number) bool {
	if x.large == nil || y.large == nil {
		return x == y
	}
	xa, xb, xc := x.parts()
	ya, yb, yc := y.parts()
	return xa.Cmp(ya) == 0 && xb.Cmp(yb) == 0 && xc.Cmp(yc) == 0
}

// Float returns x rounded to a float64.
func (x Number) Float() float64 {
	if a, b, c := x.words(); x.large == nil && b == 0 {
		return float64(a) / float64(c)
	}
	a, b, c := x.parts()
	// a and b√2 can cancel in as many bits as the two have together.
	precision := uint(a.BitLen() + b.BitLen() + 128)
	f := new(big.Float).SetPrec(precision)
	if b.Sign() != 0 {
		f.Sqrt(f.SetInt64(2)).Mul(f, new(big.Float).SetInt(b))
	}
	rounded, _ := f.Add(f, new(big.Float).SetInt(a)).Quo(f, new(big.Float).SetInt(c)).Float64()
	return rounded
}

// floor returns the greatest whole number that is at most x.
func (x Number) floor() *big.Int {
	a, b, c := x.parts()
	root := product(b, b)
	root.Sqrt(root.Lsh(root, 1))
	if b.Sign() < 0 {
		root.Not(root) // −root − 1, as b√2 is never whole.
	}
	return root.Div(root.Add(root, a), c)
}
