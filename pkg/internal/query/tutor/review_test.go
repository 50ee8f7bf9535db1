package tutor

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

func review(t *testing.T, c Coach, options, moves string) Review {
	t.Helper()
	r, err := c.Review(t.Context(), open(t, c, options, moves))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTheReviewOfThePublishedGameTellsPlayFromLuck(t *testing.T) {
	r := review(t, newCoach(t), "", "1 5 2-9 e2-7 e5-6 3 4-8 @xxo/xxo/o.. 8 9 @xxo/xxo/oox")
	a, _ := r.Account()
	if want := "X's chance to win went from 59.38% to 100.00%: 0 points by X's mistakes, +50.00 by O's, and -9.38 by luck."; a.Sentence(r.About, game.First) != want {
		t.Errorf("got %q", a.Sentence(r.About, game.First))
	}
	if moral := a.Moral(r.About); moral != "Bad play cost O more than bad luck." {
		t.Errorf("got %q", moral)
	}
	for i, turn := range r.Turns {
		if turn.IsMistake() != (i == 8) || i == 8 && turn.Best.Name != "8-9" {
			t.Errorf("move %d is %+v", i+1, turn)
		}
	}
}

// The account is made from the values of positions, and the costs from those of moves.
func TestTheAccountOfPlayIsTheSumOfTheCosts(t *testing.T) {
	c, random := newCoach(t), rand.New(rand.NewPCG(5, 6))
	for _, options := range []string{"level=1 objective=score", "level=5 board=2x3 line=2", "level=3 board=2x3 line=2 objective=guarantee"} {
		for range 4 {
			var names []string
			for p := open(t, c, options, "").Root; p.Kind() != game.End; {
				moves, _ := p.Moves()
				move := moves[random.IntN(len(moves))]
				p, names = move.Next, append(names, move.Name)
			}
			r := review(t, c, options, strings.Join(names, " "))
			a, _ := r.Account()
			var lost [2]exact.Number
			for _, turn := range r.Turns {
				if turn.Cause == Choice {
					lost[turn.Mover] = lost[turn.Mover].Sub(turn.Played.Cost.Win)
				}
			}
			if a.From != 0 || !lost[0].Equal(a.Play[0].Win) || !lost[1].Equal(a.Play[1].Loss) || !a.Start.Win.Add(a.Play[0].Win).Add(a.Play[1].Win).Add(a.Luck.Win).Equal(a.End.Win) {
				t.Errorf("%s after %v: %+v, with costs of %v", options, names, a, lost)
			}
		}
	}
}

func TestAReviewLeavesOutASetUpBoardAndWhatIsOutOfReach(t *testing.T) {
	c := newCoach(t)
	if a, _ := review(t, c, "level=1", "start:xo./.x./..o:x 3").Account(); a.From != 1 || !a.Luck.Equal(game.Value{}) {
		t.Errorf("setting a board up counts: %+v", a)
	}
	r := review(t, c, "game=quantum-nim heaps=4,5,6", "a1|b1")
	if valued, _, unvalued := r.Count(game.First); valued != 0 || unvalued != 1 {
		t.Errorf("%d choices are valued and %d not", valued, unvalued)
	}
}
