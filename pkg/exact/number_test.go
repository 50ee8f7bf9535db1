package exact

import (
	"math"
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
