package tuned

import (
	"math/rand/v2"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// The powers of 1 − √2 are as near to 0 as numbers of their size can be.
func TestSignDecidesNearTies(t *testing.T) {
	var born ring
	x, want := number{1, -1}, -1
	for ; x.a < 1<<60; x, want = born.times(x, number{1, -1}), -want {
		if born.sign(x) != want || born.sign(x.negated()) != -want {
			t.Fatalf("the sign of %v is %d, want %d", x, born.sign(x), want)
		}
	}
}

func TestRingsAgreeWithExactNumbers(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	draw := func(bits int) int64 { return rng.Int64N(2<<bits) - 1<<bits }
	for range 2000 {
		for r, pair := range map[ring][2]number{
			{}:           {{draw(29), draw(29)}, {draw(29), draw(29)}},
			{long: true}: {{draw(50), draw(10)}, {draw(45), draw(5)}},
		} {
			x, y := pair[0], pair[1]
			product := r.toExact(x).Mul(r.toExact(y))
			if got := r.times(x, y); !r.toExact(got).Equal(product) || r.sign(got) != product.Sign() || r.sign(x) != r.toExact(x).Sign() {
				t.Fatalf("%+v: %v × %v = %v, want %v", r, x, y, got, product)
			}
			if back, ok := r.fromExact(r.toExact(x)); !ok || r.sign(back.minus(x)) != 0 {
				t.Fatalf("%+v: %v came back as %v, %v", r, x, back, ok)
			}
		}
	}
	if _, ok := (ring{}).fromExact(exact.Int(1 << 61)); ok {
		t.Error("a number beyond capacity was taken")
	}
}

// These are the limits that docs/results.md states.
func TestLargestRoundsThatCannotOverflow(t *testing.T) {
	for options, want := range map[rules.Options]int{
		{Level: 3}: 14, {Level: 3, Dice: true}: 16, {Level: 5}: 11, {Level: 5, Dice: true}: 12,
	} {
		options.Rows, options.Cols, options.Line = 2, 2, 2
		r := rules.New(options)
		scales, largest := newCatalogue(r, newAlgebra(r)).scales, 0
		for largest < rules.MaxSquares && scales.fits(scales.round[largest+1]) {
			largest++
		}
		if largest != want {
			t.Errorf("%+v: rounds of %d squares fit, want %d", options, largest, want)
		}
	}
}
