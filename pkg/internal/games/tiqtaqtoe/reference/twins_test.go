package reference

import (
	"math/rand/v2"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
)

func TestWhichRoundsAreTwins(t *testing.T) {
	for _, c := range []struct {
		bothLines, a, b string
		twins           bool
	}{
		{"", "xx./oo./xo.:x", ".xx/.oo/.ox:x", true},
		{"", "xx./oo./xo.:x", "xx./oo./xo.:o", false},
		{"", "xx./oo./xo.:x", "xx./oo./ox.:x", false},
		{"", "xx./oo./xo.:x", "oo./xx./ox.:x", true},
		// Square 3 makes two lines for X on the first board, and one on the second.
		{"", "xx./oxo/xoo:o", "xx./xoo/oxo:o", true},
		{"more", "xx./oxo/xoo:o", "xx./xoo/oxo:o", false},
	} {
		r := rules(3, 3, 3, 3)
		r.BothLines = c.bothLines
		s := New(r)
		a, aErr := s.replay([]string{"start:" + c.a})
		b, bErr := s.replay([]string{"start:" + c.b})
		if aErr != nil || bErr != nil {
			t.Fatal(aErr, bErr)
		}
		s.rounds.put(s.roundOf(&a), draw)
		if _, found := s.rounds.get(s.roundOf(&b)); found != c.twins {
			t.Errorf("%+v: found %v", c, found)
		}
	}
}

// plainValue is expectimax with no cut and no twins.
func plainValue(s *Solver, st state, known map[state]value) value {
	if st.phase == over {
		return s.result(&st.board)
	}
	v, found := known[st]
	if found {
		return v
	}
	if v = draw; st.chooser() == none {
		s.outcomes(st, func(next state, p *chance) { v = v.plus(p, plainValue(s, next, known)).reduced() })
	} else {
		for i, c := range s.choices(&st, nil) {
			next := st
			s.play(&next, c)
			if after := plainValue(s, next, known); i == 0 || s.prefers(st.chooser(), after, v) {
				v = after
			}
		}
	}
	known[st] = v
	return v
}

func TestCutsAndTwinsChangeNoValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, objective := range []string{"win", "score", "guarantee"} {
		for _, r := range []Rules{{Level: 2, EarlyWin: "on"}, {Level: 3, BothLines: "more"}, {Level: 4}, {Level: 5}} {
			r.Rows, r.Cols, r.Line, r.Odds, r.Objective = 3, 3, 3, "born", objective
			s, known := New(r), map[state]value{}
			for range 6 {
				var b board
				for i, at := range random.Perm(9) {
					if b.put(square(at), open); i >= 4 {
						b.put(square(at), locked(x+mark(random.IntN(2))))
					}
				}
				turn := x + mark(random.IntN(2))
				start := "start:" + s.writeBoard(b) + ":" + markLetters[turn:turn+1]
				got, err := crosscheck.Value(t.Context(), s, []string{start})
				if want := plainValue(s, s.newRound(b, turn), known).exact(); err != nil || !got.Equal(want) {
					t.Fatalf("%+v, %s: got %v (%v), want %v", r, start, got, err, want)
				}
			}
		}
	}
}
