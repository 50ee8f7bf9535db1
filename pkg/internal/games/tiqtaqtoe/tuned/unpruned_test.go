package tuned

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
)

// unpruned is minimax over the tuned search's moves and leaves, with no cut, no
// bound and a memo that forgets nothing. It checks the pruning far more cheaply
// than the reference solver, which checks those moves and leaves.
type unpruned struct {
	*thread
	known map[rules.Code]value
}

// value is as the mover sees it.
func (u unpruned) value(f *frame) (best value) {
	if f.open == 0 {
		if u.coinsOnly {
			return u.finishCoins(f, value{}).value
		}
		return u.seenBy(f.turn, u.observe(f))
	}
	key, _ := f.key()
	keyed := f.open.Count() >= u.memoOpen
	if v, ok := u.known[key]; keyed && ok {
		return v
	}
	next := f.child()
	for i, ranked := range u.generate(f, noMove) {
		if u.play(f, next, ranked.move()); u.coinsOnly {
			next.worlds.follow(&f.worlds, ranked.move(), f.turn)
		}
		if v := u.flip(u.value(next)); i == 0 || u.less(best, v) {
			best = v
		}
	}
	if keyed {
		u.known[key] = best
	}
	return best
}

// checkStarts compares every round that an observation can start. The fullest
// boards go first, so each one's leaves rest on values already checked.
func (u unpruned) checkStarts(t *testing.T) {
	t.Helper()
	for open := 1; open <= [...]int{1: 4, 2: 4, 3: 6, 4: 6, 5: 6}[u.rules.Level]; open++ {
		for index := range 2 * u.boards {
			marks, turn := indexedBoard(index%u.boards), game.Player(index/u.boards)
			if (u.rules.All&^marks.Taken()).Count() != open || u.rules.Judge(marks) != rules.PlayOn {
				continue
			}
			u.checkStart(t, marks, turn)
		}
	}
}

func (u unpruned) checkStart(t *testing.T, marks rules.Marks, turn game.Player) {
	t.Helper()
	u.startRound(&u.bottom, marks, turn)
	plain := u.seenBy(turn, u.value(&u.bottom))
	if !u.coinsOnly {
		if tuned, _ := u.solveTwin(&u.bottom, start{marks, turn}); u.less(plain, tuned) || u.less(tuned, plain) {
			t.Fatalf("board %v with %v to move: tuned %v, unpruned %v", marks, turn, tuned, plain)
		}
		return
	}
	index := u.coinRound(marks, lead(marks, turn)) + u.coinTurn(turn)
	if read, next := u.coinBoard(index); read != marks || next != turn {
		t.Fatalf("board %v with %v to move reads back as %v with %v", marks, turn, read, next)
	}
	if u.solveCoinStart(&u.bottom, index); u.coinStarts[index] != u.packStart(plain) {
		t.Fatalf("board %v with %v to move: tuned %#x, unpruned %#x", marks, turn, u.coinStarts[index], u.packStart(plain))
	}
}

// The boards have any lead, and many take a twin's value or, with lines of 4, are hopeless.
func TestTwinsAndHopelessStartsEqualThoseSearched(t *testing.T) {
	for seed, o := range []rules.Options{
		{Level: 2, Rows: 4, Cols: 4, Line: 4, Objective: rules.Score},
		{Level: 2, Rows: 4, Cols: 4, Line: 3, Objective: rules.Win},
		{Level: 2, Rows: 3, Cols: 4, Line: 4, Objective: rules.Guarantee},
		{Level: 1, Rows: 2, Cols: 7, Line: 4, Objective: rules.Win},
	} {
		r, rng := rules.New(o), rand.New(rand.NewPCG(uint64(seed), 5))
		solver := newSolver(t, r)
		var twinned, drawn int
		_, err := solver.Run(t.Context(), nil, func(base *search.Thread) game.Result {
			u := unpruned{solver.thread(base), map[rules.Code]value{}}
			for open := 1; open <= 6; open++ {
				for range 4000 >> open {
					var marks rules.Marks
					for _, s := range rng.Perm(r.All.Count())[open:] {
						marks[rng.IntN(2)] |= rules.Square(s).Set()
					}
					if r.Judge(marks) != rules.PlayOn {
						continue
					}
					turn := game.Player(rng.IntN(2))
					if key := u.keyOf(start{marks, turn}); hopeless(key) {
						drawn++
					} else if u.twins.find(key) != 0 {
						twinned++
					}
					u.checkStart(t, marks, turn)
				}
			}
			return game.Result{}
		})
		if err != nil || twinned < 10 || o.Line == 4 && drawn == 0 {
			t.Errorf("%+v: %d twins, %d hopeless, %v", o, twinned, drawn, err)
		}
	}
}

func newSolver(t *testing.T, r *rules.Rules) *Solver {
	t.Helper()
	solver, err := New(r, game.SolverConfig{Memory: 4 << 30})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(solver.Close)
	return solver
}

func TestWholeTablesEqualThoseWithoutPruning(t *testing.T) {
	for level := 1; level <= rules.CancelLevel; level++ {
		for _, objective := range []rules.Objective{rules.Win, rules.Score, rules.Guarantee} {
			t.Run(fmt.Sprint(level, "/", objective), func(t *testing.T) {
				if level >= rules.CancelLevel {
					testkit.Full(t)
				}
				r := rules.New(rules.Options{Level: level, Rows: 3, Cols: 3, Line: 3, Objective: objective})
				solver, twin := newSolver(t, r), newSolver(t, r)
				openings, _ := game.Classes(r.Start())
				_, err := twin.Run(t.Context(), nil, func(base *search.Thread) game.Result {
					u := unpruned{twin.thread(base), map[rules.Code]value{}}
					u.checkStarts(t)
					for _, opening := range openings {
						f := u.load(opening.Next.(*rules.Position))
						plain := u.toGame(u.flip(u.value(f)), u.toExact(f.round.one))
						if tuned, err := solver.Solve(t.Context(), opening.Next, game.Goal{}); err != nil || !tuned.Value.Equal(plain) {
							t.Errorf("%s: tuned %v, %v, unpruned %v", opening.Name, tuned.Value, err, plain)
						}
					}
					return game.Result{}
				})
				if err != nil {
					t.Fatal(err)
				}
			})
		}
	}
}
