package tuned

import (
	"flag"
	"fmt"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
)

var unprunedLevel = flag.Int("unpruned", 3, "the highest level whose whole table is checked without pruning")

// unpruned is minimax over the tuned search's moves and leaves, with no cut, no
// bound and a memo that forgets nothing. The reference solver checks those leaves
// but cannot reach the openings above Level 2; this checks the pruning up to them.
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
			tuned := u.solveBoard(&u.bottom, marks, turn)
			u.startRound(&u.bottom, marks, turn)
			if plain := u.seenBy(turn, u.value(&u.bottom)); u.less(plain, tuned) || u.less(tuned, plain) {
				t.Fatalf("board %v with %v to move: tuned %v, unpruned %v", marks, turn, tuned, plain)
			}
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
	for level := 1; level <= *unprunedLevel; level++ {
		for _, objective := range []rules.Objective{rules.Win, rules.Score, rules.Guarantee} {
			t.Run(fmt.Sprint(level, "/", objective), func(t *testing.T) {
				if level >= rules.CancelLevel {
					testkit.Full(t)
				}
				r := rules.New(rules.Options{Level: level, Rows: 3, Cols: 3, Line: 3, Objective: objective})
				solver, twin := newSolver(t, r), newSolver(t, r)
				openings, _ := game.Classes(r.Start())
				_, err := twin.Run(t.Context(), func(base *search.Thread) game.Result {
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
