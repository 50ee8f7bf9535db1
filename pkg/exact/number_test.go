package exact

import (
	"cmp"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestFieldLawsAndTextOnSeededNumbers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	draw := func() Number { return Surd(rng.Int64N(9)-4, rng.Int64N(9)-4, rng.Int64N(6)+1) }
	for range 2000 {
		x, y, z := draw(), draw(), draw()
		if !x.Mul(y.Add(z)).Equal(x.Mul(y).Add(x.Mul(z))) {
			t.Fatalf("%v × (%v + %v) does not distribute", x, y, z)
		}
		if !y.IsZero() && !x.Div(y).Mul(y).Equal(x) {
			t.Fatalf("%v ÷ %v × %[2]v differs", x, y)
		}
		if d := x.Float() - y.Float(); (d > 0) != (x.Cmp(y) > 0) || math.Abs(d-x.Sub(y).Float()) > 1e-12 {
			t.Fatalf("%v and %v compare unlike their floats", x, y)
		}
		if back, err := Parse(x.String()); err != nil || !back.Equal(x) {
			t.Fatalf("%v reads back as %v, %v", x, back, err)
		}
	}
}

// Each result is also worked out in big rationals, around the sizes at which the form of a number changes.
func TestSmallAndLargeNumbersAgreeWithRationals(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	part := func() int64 {
		edges := []int64{0, 1, 6, 1 << 15, smallLimit - 2, smallLimit, 1 << 31, 1 << 45, math.MaxInt64 - 2}
		n := edges[rng.IntN(len(edges))] + rng.Int64N(3)
		if rng.IntN(3) == 0 {
			n = rng.Int64N(smallLimit) >> rng.IntN(30) << rng.IntN(4)
		}
		return []int64{n, -n, -n - 1}[rng.IntN(3)]
	}
	type pair [2]*big.Rat // The rational part, and the factor of √2.
	draw := func() (Number, pair) {
		a, b, c := part(), part(), cmp.Or(part(), 1)
		return Surd(a, b, c), pair{big.NewRat(a, c), big.NewRat(b, c)}
	}
	sum := func(x, y *big.Rat) *big.Rat { return new(big.Rat).Add(x, y) }
	times := func(x, y *big.Rat) *big.Rat { return new(big.Rat).Mul(x, y) }
	check := func(what string, got Number, want pair) {
		a, b, c := got.Parts()
		common := new(big.Int).GCD(nil, nil, new(big.Int).GCD(nil, nil, a, b), c)
		if new(big.Rat).SetFrac(a, c).Cmp(want[0]) != 0 || new(big.Rat).SetFrac(b, c).Cmp(want[1]) != 0 || c.Sign() <= 0 || common.Cmp(bigOne) != 0 {
			t.Fatalf("%s is %v, want %v + %v√2", what, got, want[0], want[1])
		}
		if back, err := Parse(got.String()); err != nil || !back.Equal(got) || got.Sign() != sign(a, b) || got.Sign() != cmp.Compare(got.Float(), 0) {
			t.Fatalf("%s, %v, has the sign %d and reads back as %v (%v)", what, got, got.Sign(), back, err)
		}
	}
	for range 3000 {
		x, p := draw()
		y, q := draw()
		check("a number", x, p)
		check("a sum", x.Add(y), pair{sum(p[0], q[0]), sum(p[1], q[1])})
		check("a sum less a term", x.Add(y).Sub(y), p)
		check("a product", x.Mul(y), pair{sum(times(p[0], q[0]), times(sum(p[1], p[1]), q[1])), sum(times(p[0], q[1]), times(p[1], q[0]))})
		if !y.IsZero() {
			check("a quotient times its divisor", x.Div(y).Mul(y), p)
		}
		if a, b, _ := x.Sub(y).Parts(); x.Cmp(y) != sign(a, b) {
			t.Fatalf("%v and %v compare as %d", x, y, x.Cmp(y))
		}
	}
}

func TestOrdersNumbersCloserThanFloats(t *testing.T) {
	tiny := Int(1)
	for range 200 {
		tiny = tiny.Mul(Surd(-1, 1, 1))
	}
	if Int(1).Add(tiny).Cmp(Int(1)) != 1 || Int(1).Sub(tiny).Cmp(Int(1)) != -1 {
		t.Error("1 ± (√2 − 1)²⁰⁰ is not told from 1")
	}
	if got, want := tiny.Float(), math.Pow(math.Sqrt2-1, 200); math.Abs(got/want-1) > 1e-9 {
		t.Errorf("Float = %g, want %g", got, want)
	}
}

func TestWrites(t *testing.T) {
	for _, c := range [][2]string{
		{Surd(20, -2, 28).String(), "(10 - √2)/14"},
		{Surd(0, 3, -4).String(), "-3√2/4"},
		{Number{}.String(), "0"},
		{Ratio(17, 32).Percent(), "53.13%"},
		{Ratio(-17, 32).Percent(), "-53.13%"},
		{Surd(10, -1, 14).Decimal(6), "0.613270"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, text := range []string{"", "1/0", "0.5", "1 + √2/2", "√3", "--1"} {
		if x, err := Parse(text); err == nil {
			t.Errorf("%q was read as %v", text, x)
		}
	}
}
