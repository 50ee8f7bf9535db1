package tutor

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/guess"
)

// open takes options as "game=goff" or "level=3 odds=dice".
func open(t *testing.T, c Coach, options, moves string) game.Problem {
	t.Helper()
	spec := game.Spec{Options: map[string]string{}, Moves: strings.Fields(moves)}
	for option := range strings.FieldsSeq(options) {
		if name, value, _ := strings.Cut(option, "="); name == "game" {
			spec.Game = value
		} else {
			spec.Options[name] = value
		}
	}
	problem, err := c.Games.Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	return problem
}

// chosen counts the moves of so many turns at one position.
func chosen(t *testing.T, c Coach, strength Strength, problem game.Problem, times int, wantKnown bool) map[string]int {
	t.Helper()
	o, counts := Opponent{c, strength, guess.Limit{Nodes: 30_000}, rand.New(rand.NewPCG(1, 2))}, map[string]int{}
	for range times {
		move, known, err := o.Choose(t.Context(), problem)
		if err != nil || known != wantKnown || o.Knows(problem) != wantKnown {
			t.Fatalf("known is %v, with the error %v", known, err)
		}
		counts[move.Name]++
	}
	return counts
}

func TestTheGentleOpponentSlipsOneTurnInThreeAndTheBestNever(t *testing.T) {
	c := newCoach(t)
	problem := open(t, c, "level=1", "")
	best := func(counts map[string]int) int { return counts["1-5"] + counts["3-5"] + counts["5-7"] + counts["5-9"] }
	if counts := chosen(t, c, Best, problem, 20, true); best(counts) != 20 {
		t.Errorf("the best opponent opened with %v", counts)
	}
	if counts := chosen(t, c, Gentle, problem, 150, true); best(counts) < 80 || best(counts) > 120 {
		t.Errorf("the gentle opponent opened with %v", counts)
	}
}

func TestAmongWinningMovesItTakesTheQuickest(t *testing.T) {
	c := newCoach(t)
	problem := open(t, c, "game=quantum-nim heaps=1,3", "a1|b3")
	a, err := c.Advise(t.Context(), problem, nil)
	if err != nil {
		t.Fatal(err)
	}
	// Only this one ends the game at once.
	if counts := chosen(t, c, Best, problem, 20, true); counts["a1|b3"] != 20 || len(evaluate.Names(a.Choices)) != 5 {
		t.Errorf("of %v it plays %v", evaluate.Names(a.Choices), counts)
	}
}

func TestAmongEqualMovesItLeavesTheMostRoomToGoWrong(t *testing.T) {
	c := newCoach(t)
	problem := open(t, c, "level=1", "5 1")
	a, err := c.Advise(t.Context(), problem, nil)
	if err != nil {
		t.Fatal(err)
	}
	// The mean of X's wins minus losses over O's replies.
	means := map[string]float64{}
	for _, name := range evaluate.Names(a.Choices) {
		replies, err := c.Analyze(t.Context(), open(t, c, "level=1", "5 1 "+name))
		if err != nil {
			t.Fatal(err)
		}
		all := evaluate.Names(replies.Moves)
		for _, reply := range all {
			m, _ := replies.Find(reply)
			means[name] += m.Value.Win.Sub(m.Value.Loss).Float() / float64(len(all))
		}
	}
	sorted := slices.Sorted(maps.Values(means))
	if sorted[len(sorted)-1]-sorted[0] < 0.01 {
		t.Fatalf("the position does not tell its best moves apart: %v", means)
	}
	for move := range chosen(t, c, Best, problem, 10, true) {
		if means[move] < sorted[len(sorted)-1]-1e-9 {
			t.Errorf("it plays %s of %v", move, means)
		}
	}
}

func TestOutOfReachItGuessesAndSearchesNothing(t *testing.T) {
	c := newCoach(t)
	c.Search = func(context.Context, game.Problem) (evaluate.Analysis, error) {
		t.Error("a guess reached the exact search, and so its memo")
		return evaluate.Analysis{}, context.Canceled
	}
	for _, options := range []string{"game=quantum-chess", "game=quantum-nim heaps=3,4,5", "level=3 board=4x4"} {
		chosen(t, c, Best, open(t, c, options, ""), 1, false)
	}
}

func TestUnderAHorizonItStillTakesAFreeQueen(t *testing.T) {
	c := newCoach(t)
	problem := open(t, c, "game=quantum-chess fen=gardner turns=3", "c2c3|d2d3 @1:c2c3 d1b3|a2a3 @3:d1b3 a2a3|e2e3")
	if counts := chosen(t, c, Best, problem, 3, false); counts["a4b3|c4b3"] != 3 {
		t.Errorf("it plays %v", counts)
	}
}
