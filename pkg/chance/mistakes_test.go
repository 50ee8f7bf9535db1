package chance_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/chance"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

type rungs = []chance.Move[int]

// ladder is climbed by "up", or left by "off" for a draw, so random play never gets high. At the
// rung top a coin is tossed, for the rung above or the one after that. There X or O has one move, which wins.
type ladder struct {
	top int
	// These spoil the rules, if they are set.
	toss  func(rungs) rungs
	key   func(int) string
	board func() game.Board
}

const fallen, won, lost = -1, -2, -3

func (ladder) Start() int          { return 0 }
func (ladder) About() chance.About { return chance.About{Title: "Ladder"} }

func (l ladder) Stage(s int) chance.Stage {
	return map[int]chance.Stage{
		fallen: chance.Draw, won: chance.FirstWins, lost: chance.SecondWins, l.top: chance.ChanceActs,
	}[s]
}

func (l ladder) Moves(s int) rungs {
	half := exact.Ratio(1, 2)
	toss := rungs{{Name: "@h", Next: s + 1, Chance: half}, {Name: "@t", Next: s + 2, Chance: half}}
	switch {
	case s == l.top && l.toss != nil:
		return l.toss(toss)
	case s == l.top:
		return toss
	case s == l.top+1:
		return rungs{{Name: "end", Next: won}}
	case s == l.top+2:
		return rungs{{Name: "end", Next: lost}}
	default:
		return rungs{{Name: "up", Next: s + 1}, {Name: "off", Next: fallen}}
	}
}

func (l ladder) Key(s int) string {
	if l.key != nil {
		return l.key(s)
	}
	return strconv.Itoa(s)
}

func (l ladder) Board(int) game.Board {
	if l.board != nil {
		return l.board()
	}
	return game.Board{}
}

func spoil(change func(rungs)) func(rungs) rungs {
	return func(moves rungs) rungs {
		change(moves)
		return moves
	}
}

// expect takes a pattern in which TOP stands for the moves up to the toss.
func expect(t *testing.T, err error, top int, pattern string) {
	t.Helper()
	pattern = strings.ReplaceAll(pattern, "TOP", strings.Join(slices.Repeat([]string{"up"}, top), " "))
	if !errors.As(err, new(*game.InputError)) || !regexp.MustCompile(pattern).MatchString(err.Error()) {
		t.Errorf("got %v, want bad input like %s", err, pattern)
	}
}

func TestAMistakeIsNamedWithItsMovesWhereverItLies(t *testing.T) {
	const near, far = 2, 40
	for _, top := range []int{near, far} {
		for pattern, l := range map[string]ladder{
			`after "TOP", the chances add up to 5/6, not to 1`:                   {toss: spoil(func(m rungs) { m[0].Chance = exact.Ratio(1, 3) })},
			`after "TOP", the chance of "@h" is -1/2`:                            {toss: spoil(func(m rungs) { m[0].Chance = exact.Ratio(-1, 2) })},
			`after "TOP", there is no move`:                                      {toss: func(rungs) rungs { return nil }},
			`after "TOP @t", play cycles: the key "1" is the same as after "up"`: {toss: spoil(func(m rungs) { m[1].Next = 1 })},
			`has not ended within the limit of 512`:                              {toss: spoil(func(m rungs) { m[1].Next = -1000 })},
			`after "TOP", the rules fail with a panic at mistakes_test.go:\d+: .*index out of range`: {
				toss: func(m rungs) rungs { return m[:1+len(m[len(m)].Name)] },
			},
			`after "TOP @[ht]", the key "x" is the same as after "TOP @[ht]", but the moves lead to different`: {
				key: func(s int) string { return map[bool]string{true: "x", false: strconv.Itoa(s)}[s > top] },
			},
		} {
			l.top = top
			problem, err := solvertest.TryOpen(familyOf(l), "")
			if top == near && !strings.Contains(pattern, "512") {
				expect(t, err, top, pattern)
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			_, err = solvertest.NewSolver(t, problem.Game, game.SolverConfig{}).Solve(t.Context(), problem.Root, game.Goal{})
			expect(t, err, top, pattern)
			_, err = problem.Game.Reference(t.Context(), nil)
			expect(t, err, top, pattern)
		}
	}
}

func TestPlayoutsFindWhatWouldSpoilMovesOrPictures(t *testing.T) {
	for pattern, l := range map[string]ladder{
		`after "TOP", the name "a b" cannot be typed`:          {toss: spoil(func(m rungs) { m[0].Name = "a b" })},
		`after "TOP", two different moves have the name "@t"`:  {toss: spoil(func(m rungs) { m[0].Name = "@T" })},
		`after "TOP", "@h" has the Squares \[0\]`:              {toss: spoil(func(m rungs) { m[0].Squares = []int{0} })},
		`after "TOP", the moves are not the same each time`:    {toss: spoil(func(m rungs) { m[0].Next += rand.IntN(2) })},
		`at the start, the board has 0 cells, but 2 rows of 2`: {board: func() game.Board { return game.Board{Rows: 2, Cols: 2} }},
		`at the start, Board fails with a panic .*: no ink`:    {board: func() game.Board { panic("no ink") }},
		`at the start, the key has 4097 bytes`:                 {key: func(int) string { return strings.Repeat("k", 4097) }},
	} {
		l.top = 2
		_, err := solvertest.TryOpen(familyOf(l), "")
		expect(t, err, l.top, pattern)
	}
}

// spoiler takes from a heap without copying it.
type spoiler struct{}

func (spoiler) Start() []byte           { return []byte{3} }
func (spoiler) Key(heap []byte) string  { return string(heap) }
func (spoiler) Board([]byte) game.Board { return game.Board{} }
func (spoiler) About() chance.About     { return chance.About{} }

func (spoiler) Stage(heap []byte) chance.Stage {
	if heap[0] == 0 {
		return chance.Draw
	}
	return chance.FirstMoves
}

func (spoiler) Moves(heap []byte) []chance.Move[[]byte] {
	heap[0]--
	return []chance.Move[[]byte]{{Name: "take", Next: heap}}
}

func TestChangingAGivenStateIsAMistake(t *testing.T) {
	_, err := solvertest.TryOpen(familyOf(spoiler{}), "")
	expect(t, err, 0, "at the start, Moves changes the state")
}

func TestOutcomesOfOneNameAreAddedAndImpossibleOnesLeftOut(t *testing.T) {
	quarter := exact.Ratio(1, 4)
	problem := solvertest.Open(t, familyOf(ladder{top: 1, toss: func(m rungs) rungs {
		m[1].Chance = quarter
		return append(m, chance.Move[int]{Name: "@h", Next: m[0].Next, Chance: quarter}, chance.Move[int]{Name: "@never"})
	}}), "UP")
	moves, want := solvertest.Moves(t, problem.Root), game.Value{Win: exact.Ratio(3, 4), Loss: quarter}
	got := solvertest.Value(t, solvertest.NewSolver(t, problem.Game, game.SolverConfig{}), problem.Root)
	if len(moves) != 2 || !moves[0].Chance.Equal(want.Win) || !got.Equal(want) || !referenceValue(t, problem.Game, "up").Equal(want) {
		t.Errorf("got %v from the outcomes %+v", got, moves)
	}
}
