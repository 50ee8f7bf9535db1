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
					lost[turn.Mover] = lost[turn.Mover].Sub(turn.Cost.Win)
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

func TestTheWorstMoveIsTheLosersCostliest(t *testing.T) {
	r := review(t, newCoach(t), "", "1 5 2-9 e2-7 e5-6 3 4-8 @xxo/xxo/o.. 8 9 @xxo/xxo/oox")
	worst, _ := r.Worst()
	if turn := r.Turns[worst]; worst != 8 || turn.Deed != "classical on 8" || turn.BestDeed != "superposition on 8 and 9" {
		t.Errorf("the worst is move %d, %+v", worst+1, turn)
	}
}

func TestAChessGameThatWasLostBeyondTheHorizonIsExplained(t *testing.T) {
	const lost = "c2c3|d2d3 b4c3|d4c3 a2a3|d2d3 c3b2|c3c2 d1a4|d1b3 b2a1q|b2c1q a2a3|d2d3 c1e1|c4b3 b1d2|c1e3 @8:c1e1"
	r := review(t, newCoach(t), "game=quantum-chess fen=gardner turns=1", lost)
	worst, found := r.Worst()
	if !found || r.Blunder == nil || r.Blunder.Lost < 1 || r.Turns[worst].Mover != game.First {
		t.Fatalf("the blunder is %+v", r.Blunder)
	}
	if deed := r.Turns[0].Deed; deed != "pawn c2 to c3 or pawn d2 to d3" {
		t.Errorf("the first move is %q", deed)
	}
	if moral := r.Moral(); moral != "White made no mistake that shows within 1 turn." {
		t.Errorf("the moral is %q", moral)
	}
}

func TestValuesThatAreKnownOnlyAtTheRootDoNotMakePlayPerfect(t *testing.T) {
	c := newCoach(t)
	for options, want := range map[string]bool{"level=5": true, "level=1 board=4x4": false} {
		problem := open(t, c, options, "")
		moves, _ := problem.Root.Moves()
		problem.Root = small{problem.Root}
		if got := (Opponent{Coach: c, Strength: Best}).NeverGuesses(problem, moves); got != want {
			t.Errorf("%s: got %v", options, got)
		}
	}
}

// small is a position that is within reach, as a stored one is.
type small struct{ game.Position }

func (small) Size() float64 { return 1 }
