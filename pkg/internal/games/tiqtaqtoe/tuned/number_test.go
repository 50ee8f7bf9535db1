package tuned

import (
	"cmp"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// The powers of 1 − √2 are as near to 0 as numbers of their size can be.
func TestSignDecidesNearTies(t *testing.T) {
	var born ring
	x, want := number{1, -1}, -1
	for ; x.a > 0; x, want = born.times(x, number{1, -1}), -want { // Until the word overflows.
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
	if _, ok := (ring{}).fromExact(exact.Int(1 << surdCapacity)); ok {
		t.Error("a number beyond capacity was taken")
	}
}

// bigSign is the sign of a + b√2, which is that of a·|a| + 2b·|b|.
func bigSign(a, b *big.Int) int {
	squareA, squareB := new(big.Int).Abs(a), new(big.Int).Abs(b)
	squareA.Mul(squareA, a)
	squareB.Mul(squareB, b)
	return squareA.Add(squareA, squareB.Lsh(squareB, 1)).Sign()
}

func bigOrder(x, y number) int {
	a, b := big.NewInt(x.a), big.NewInt(x.b)
	return bigSign(a.Sub(a, big.NewInt(y.a)), b.Sub(b, big.NewInt(y.b)))
}

// The goals have the most extreme words that are taken, which include those of any value.
func TestValuesAtCapacityOrderAsBigNumbersDo(t *testing.T) {
	const mostA, mostB = 1<<surdCapacity - 1, 1<<(surdCapacity-1) - 1
	one := number{a: mostA}
	var corners []exact.Number
	for _, a := range []int64{0, mostA} {
		for _, b := range []int64{-mostB, 0, mostB} {
			corners = append(corners, exact.Surd(a, b, mostA))
		}
	}
	for _, objective := range []rules.Objective{rules.Win, rules.Score, rules.Guarantee} {
		r := rules.New(rules.Options{Level: 4, Rows: 2, Cols: 2, Line: 2, Objective: objective})
		g := newAlgebra(r)
		for seer := range game.Player(2) {
			var views []value
			for i := range len(corners) * len(corners) {
				goal := game.Value{Win: corners[i/len(corners)], Loss: corners[i%len(corners)]}
				v, ok := g.fromGame(&goal, one, seer)
				if !ok || !g.toGame(g.seenBy(seer, v), g.toExact(one)).Equal(goal) {
					t.Fatalf("%s: %v became %v, %v", objective, goal, v, ok)
				}
				theirs := g.flip(v)
				refuting, _ := g.fromGame(new(r.Refutation(seer.Other(), goal)), one, seer)
				if got := g.refutation(theirs, one); got != refuting {
					t.Fatalf("%s: %v is refuted by %v, want %v", objective, goal, got, refuting)
				}
				above := v
				above.second.a++
				views = append(views, v, above, refuting, g.beyond(theirs, one))
			}
			for _, v := range views {
				for _, w := range views {
					if want := cmp.Or(bigOrder(v.first, w.first), bigOrder(v.second, w.second)) < 0; g.less(v, w) != want {
						t.Fatalf("%s: %v < %v should be %v", objective, v, w, want)
					}
				}
			}
		}
	}
	for _, p := range []exact.Number{exact.Surd(-1, 1, mostA), exact.Surd(0, mostB+1, mostA), exact.Surd(mostA, -mostB-1, mostA), exact.Int(2)} {
		if x, ok := (ring{}).probability(p, one); ok {
			t.Errorf("%v was taken as %v", p, x)
		}
	}
}

// The bounds on a number's words rest on this, as every value is made of such weights.
func TestEveryChanceHasAConjugateThatIsAChance(t *testing.T) {
	for level := rules.CancelLevel; level <= 5; level++ {
		r := rules.New(rules.Options{Level: level, Rows: 2, Cols: 2, Line: 2})
		c := newCatalogue(r, newAlgebra(r))
		var weights []number
		for _, odds := range c.shapes {
			weights = append(weights, odds.weights...)
		}
		for _, kind := range c.kinds {
			weights = slices.Concat(weights, kind.weights[rules.Standard][:], kind.weights[rules.Rotated][:])
		}
		for _, w := range weights {
			if bigOrder(number{w.a, -w.b}, number{}) < 0 {
				t.Errorf("Level %d: the weight %v has a negative conjugate", level, w)
			}
		}
	}
}

// These are the limits that docs/results.md states.
func TestLargestRoundsThatCannotOverflow(t *testing.T) {
	for options, want := range map[rules.Options]int{
		{Level: 3}: 14, {Level: 3, Dice: true}: 16,
		{Level: 4}: 12, {Level: 4, Dice: true}: 12, {Level: 5}: 12, {Level: 5, Dice: true}: 12,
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
