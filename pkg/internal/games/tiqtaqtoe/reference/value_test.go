package reference

import (
	"math/rand/v2"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Sums grow from short fractions to long values, and are held against plain exact arithmetic.
func TestValuesAreExactAtAnyLength(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	chances := []exact.Number{exact.Ratio(1, 2), exact.Ratio(1, 36), exact.Surd(3, 2, 6), exact.Surd(8, -5, 28), exact.Surd(3, -2, 1)}
	var short, long int
	for range 10 {
		values := []value{draw, wins[x], wins[o]}
		for range 100 {
			a, b, p := values[len(values)-1], values[random.IntN(len(values))], chances[random.IntN(len(chances))]
			first, rest := newChance(p), newChance(one.Sub(p))
			got := draw.plus(&first, a).plus(&rest, b).reduced()
			want := game.Value{}.AddWeighted(p, a.exact()).AddWeighted(one.Sub(p), b.exact())
			if !got.exact().Equal(want) || got.long == nil && got != newValue(want) {
				t.Fatalf("%v of %v and the rest of %v: got %+v, want %v", p, a.exact(), b.exact(), got, want)
			}
			if lead := want.Win.Sub(want.Loss).Sign(); got.sign(1, -1) != lead {
				t.Fatalf("the lead of %v has the sign %d", want, got.sign(1, -1))
			}
			win := objectives["win"]
			if got, want := win.refutes(o, got, b), want.Loss.Add(b.exact().Win).Cmp(one) >= 0; got != want {
				t.Fatalf("refuting %v: got %v", b.exact(), got)
			}
			if values = append(values, got); got.long == nil {
				short++
			} else {
				long++
			}
		}
	}
	if short < 100 || long < 100 {
		t.Errorf("%d short values and %d long ones", short, long)
	}
}

func TestTheMemoKeepsLongValuesWithinItsShare(t *testing.T) {
	m := memo{buckets: make([]bucket, 10*longShare*longBytes/bucketBytes)}
	want := game.Value{Win: exact.Ratio(1, 1<<62)}
	for i := range 100 {
		k := key{Cells: [maxSquares]byte{byte(i)}, Turn: x}
		m.put(entry{label{Key: k, Cost: 1}, newValue(want)})
		if e, found := m.get(k); !found || !e.exact().Equal(want) {
			t.Fatalf("entry %d: got %v, %v", i, e, found)
		}
	}
	if e, found := m.get(key{Turn: x}); found {
		t.Errorf("the first is still there: %v", e)
	}
}
