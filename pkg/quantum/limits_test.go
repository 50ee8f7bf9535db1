package quantum_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
	"github.com/tiqtaq/tiqtaq/pkg/quantum"
)

// treadmill never ends, and does not own up to it. Its state is the last move
// played, plus 1; with sticky, only that move can be played again.
type treadmill struct {
	moves  int
	sticky bool
}

func (treadmill) Start() int                       { return 0 }
func (treadmill) Result(int) quantum.Result        { return quantum.Unfinished }
func (treadmill) AppendKey(k []byte, s int) []byte { return strconv.AppendInt(k, int64(s), 10) }
func (treadmill) Board(int) game.Board             { return game.Board{} }
func (treadmill) About() quantum.About             { return quantum.About{Players: [2]string{"A", "B"}} }

func (treadmill) Play(_ int, _ game.Player, m quantum.Move) int { return int(m) + 1 }

func (treadmill) Notation(m quantum.Move) quantum.Notation {
	return quantum.Notation{Name: strconv.Itoa(int(m))}
}

func (t treadmill) AppendMoves(moves []quantum.Move, s int, _ game.Player) []quantum.Move {
	for m := range t.moves {
		if !t.sticky || s == 0 || s == m+1 {
			moves = append(moves, quantum.Move(m))
		}
	}
	return moves
}

func (t treadmill) family() game.Family {
	return quantum.Family("treadmill", "", nil, func(map[string]string) (quantum.Base[int], error) { return t, nil })
}

func TestLimitsAreRefused(t *testing.T) {
	for _, c := range []struct {
		base   treadmill
		splits int
		want   string
	}{
		{treadmill{moves: 2}, 12, "8192 worlds, over the limit of 4096"},
		{treadmill{moves: 2, sticky: true}, quantum.MaxOpen, "limit of 64 quantum moves"},
		{treadmill{moves: quantum.MaxBaseMoves + 1}, 0, "limit of 512 different moves"},
	} {
		problem := solvertest.Open(t, c.base.family(), strings.Repeat("0|1 ", c.splits))
		_, listing := problem.Root.Moves()
		_, playing := problem.Root.Play("0|1")
		_, solving := solvertest.NewSolver(t, problem.Game, game.SolverConfig{}).Solve(t.Context(), problem.Root, game.Goal{})
		for _, err := range []error{listing, playing, solving} {
			if !isBadInput(err, c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		}
		if _, err := problem.Root.Play("@1:0"); c.splits > 0 && err != nil {
			t.Errorf("at the %s, a collapse gives %v", c.want, err)
		}
	}
}

func TestAnEndlessLineIsRefused(t *testing.T) {
	problem := solvertest.Open(t, treadmill{moves: 1}.family(), "")
	_, err := solvertest.NewSolver(t, problem.Game, game.SolverConfig{}).Solve(t.Context(), problem.Root, game.Goal{})
	if !isBadInput(err, "limit of 200 turns") {
		t.Errorf("got %v", err)
	}
}

func TestAPlayerWithNoTurnDraws(t *testing.T) {
	problem := solvertest.Open(t, treadmill{}.family(), "")
	plain, err := problem.Game.Reference(t.Context(), nil)
	if p := problem.Root; p.Kind() != game.End || !p.Outcome().Score.IsZero() || err != nil || !plain.Score.IsZero() {
		t.Errorf("got the kind %v worth %v, and the reference %v (%v)", p.Kind(), p.Outcome(), plain, err)
	}
}
