package reference

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAGlanceIsWithinItsErrorOfTheExactValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, r := range []Rules{
		{Level: 2, Observed: "free"}, {Level: 3}, {Level: 4}, {Level: 4, Choose: "before"}, {Level: 5, Observer: "last"},
	} {
		for objective, odds := range map[string]string{"score": "born", "guarantee": "dice"} {
			r.Rows, r.Cols, r.Line, r.Objective, r.Odds = 2, 4, 3, objective, odds
			s := New(r)
			search := <-s.idle
			search.ctx = t.Context()
			for range 40 {
				st := s.newRound(board{}, x)
				for st.phase != locating {
					choices := s.choices(&st, nil)
					s.play(&st, choices[random.IntN(len(choices))])
				}
				exact, _ := search.value(&st, choice{}, secured{})
				if off := search.roughValue(&st) - s.roughly(exact); math.Abs(off) > glanceError/2 {
					t.Fatalf("%+v, %+v: off by %v", r, st, off)
				}
			}
		}
	}
}
