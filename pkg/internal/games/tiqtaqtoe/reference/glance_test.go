package reference

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

func TestAGlanceIsWithinItsErrorOfTheExactValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, r := range []Rules{
		{Level: 2, Observed: "free"}, {Level: 3}, {Level: 4}, {Level: 4, Choose: "before"}, {Level: 5},
		{Level: 5, Observer: "last"},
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

func TestOnlyAReadingOfTooManyItemsGetsNoGlance(t *testing.T) {
	r := rules(5, 1, 13, 13)
	r.Objective = "score"
	s, err := NewLarge(r, game.SolverConfig{Memory: 64 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	search := <-s.idle
	search.ctx = t.Context()
	for moves, want := range map[string]mark{"1 2 3 4 5 6 7 8 9 10 11 12-13": x, "1 2 3 4 5 6 7 8 9 10 11 12 13": none} {
		st, err := s.replay(strings.Fields(moves))
		if err != nil {
			t.Fatal(err)
		}
		if _, floor := search.glance(&st, secured{o: &wins[o]}); floor != want {
			t.Errorf("%s: a floor for %d", moves, floor)
		}
	}
}
