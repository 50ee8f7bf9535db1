package chess

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/guess"
)

func positionAfter(t *testing.T, fen, moves string) game.Position {
	t.Helper()
	problem, err := game.Registry{Family()}.Open(game.Spec{Options: map[string]string{"fen": fen}, Moves: strings.Fields(moves)})
	if err != nil {
		t.Fatal(err)
	}
	return problem.Root
}

func guessed(t *testing.T, p game.Position, limit guess.Limit, seed uint64) game.Move {
	t.Helper()
	move, err := (&guess.Search{Limit: limit, Random: rand.New(rand.NewPCG(seed, 0))}).Move(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return move
}

func TestTheComputerTakesAFreeQueenInEveryWorld(t *testing.T) {
	p := positionAfter(t, "gardner", "c2c3|d2d3 @1:c2c3 d1b3|a2a3 @3:d1b3 a2a3|e2e3")
	for seed, limit := range []guess.Limit{{Nodes: 1}, {Turns: 2}, {Turns: 3}, {Nodes: guess.Usual.Nodes}} {
		if move := guessed(t, p, limit, uint64(seed)); move.Name != "a4b3|c4b3" {
			t.Errorf("within %+v it plays %s", limit, move.Name)
		}
	}
}

func TestTheSameSeedAndNodesGiveTheSameMove(t *testing.T) {
	p, seen := positionAfter(t, "start", ""), map[string]bool{}
	for seed := range uint64(4) {
		first, again := guessed(t, p, guess.Limit{Nodes: 30_000}, seed), guessed(t, p, guess.Limit{Nodes: 30_000}, seed)
		if seen[first.Name] = true; first.Name != again.Name {
			t.Errorf("seed %d gave %s and %s", seed, first.Name, again.Name)
		}
	}
	if len(seen) == 1 {
		t.Error("every seed gave the same move")
	}
}

// The benchmark's rival that grabs material is this search of one turn.
func TestASearchOfOneTurnLeavesTheMostMaterial(t *testing.T) {
	worth := map[string]int{"p": 1, "n": 3, "b": 3, "r": 5, "q": 9}
	material := func(p game.Position, player game.Player) (mean float64, kings int) {
		b, lead := p.Board(), 0
		for _, cell := range b.Cells {
			for _, mark := range cell.Marks {
				if strings.EqualFold(mark.Text, "k") {
					kings += mark.Worlds
				}
				lead += map[bool]int{true: 1, false: -1}[mark.Player == player] * mark.Worlds * worth[strings.ToLower(mark.Text)]
			}
		}
		return float64(lead) / float64(b.WorldCount), kings - 2*b.WorldCount
	}
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range 6 {
		p := positionAfter(t, "gardner", "")
		for turn := 0; turn < 7 && p.Kind() != game.End; turn++ {
			moves, _ := p.Moves()
			most, fallen := -100.0, 0
			for _, m := range moves {
				mean, kings := material(m.Next, p.Mover())
				most, fallen = max(most, mean), fallen+kings
			}
			move := guessed(t, p, guess.Limit{Turns: 1}, 0)
			if mean, _ := material(move.Next, p.Mover()); fallen == 0 {
				if compared++; mean != most {
					t.Errorf("%s leaves %v, and another turn %v", move.Name, mean, most)
				}
			}
			p = moves[random.IntN(len(moves))].Next
		}
	}
	if compared < 20 {
		t.Errorf("only %d positions were compared", compared)
	}
}

// The reply can undo the capture, by moving the queen in the worlds that still hold her. But it has to.
func TestTheComputerTakesAnUndefendedQueenBesideItsKing(t *testing.T) {
	for _, fen := range []string{"k4/5/5/4q/4K w", "k4/5/5/PP2q/R3K w"} {
		for seed, limit := range []guess.Limit{{Turns: 1}, {Turns: 2}, {Turns: 3}, {Turns: 4}, {Nodes: guess.Usual.Nodes}} {
			if move := guessed(t, positionAfter(t, fen, ""), limit, uint64(seed)); !strings.Contains(move.Name, "e1e2") {
				t.Errorf("%s: within %+v it plays %s", fen, limit, move.Name)
			}
		}
	}
}
