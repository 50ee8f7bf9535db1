package tuned

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

// The rounds here have 12 squares at Levels 4 and 5, the largest scale that fits.
const fullRound = 12

// eachFullRound runs a test from the start of such rounds. The quick tests keep
// to Born's odds, which fill the word, and chiefly to score, whose numbers are the largest.
func eachFullRound(t *testing.T, test func(t *testing.T, r *rules.Rules, start []string, rng *rand.Rand)) {
	t.Helper()
	var seed uint64
	for rows, start := range [...][]string{3: {}, 4: {"start:x..o/..../..../o..x:x"}} {
		for level := rules.RotateLevel; level <= 5 && start != nil; level++ {
			for _, objective := range []rules.Objective{rules.Win, rules.Score, rules.Guarantee} {
				for _, dice := range []bool{false, true} {
					seed++
					t.Run(fmt.Sprintf("%dx4/%d/%s/dice=%v", rows, level, objective, dice), func(t *testing.T) {
						if dice || rows == 4 || objective == rules.Guarantee || level == 5 && objective == rules.Win {
							testkit.Full(t)
						}
						r := rules.New(rules.Options{Level: level, Rows: rows, Cols: 4, Line: 3, Objective: objective, Dice: dice})
						test(t, r, start, rand.New(rand.NewPCG(seed, 6)))
					})
				}
			}
		}
	}
}

// latePosition plays a half-cancel, which brings in √2, and goes on at random until
// so many squares are open. It tries again until the observation will be small.
func latePosition(t *testing.T, r *rules.Rules, start []string, rng *rand.Rand, open, mostItems, mostEmpty int) (*rules.Position, []string) {
	t.Helper()
	for {
		p, names := r.Start(), []string(nil)
		play := func(name string) {
			m, err := p.Play(name)
			if err != nil {
				t.Fatal(err)
			}
			p, names = m.Next.(*rules.Position), append(names, m.Name)
		}
		for _, name := range start {
			play(name)
		}
		var squares []rules.Square
		for s := range p.Open().Each() {
			squares = append(squares, s)
		}
		rng.Shuffle(len(squares), func(i, j int) { squares[i], squares[j] = squares[j], squares[i] })
		play(newMove(rules.Untouched, squares[0], squares[1]).String())
		play(newMove(rules.Cancelled, squares[0], squares[2]).String())
		for _, s := range squares[3 : fullRound-open] {
			m := newMove(rules.Untouched, s, s)
			for _, piece := range p.Pieces {
				if piece.Owner != p.Turn && piece.Targets() != 0 && rng.IntN(4) > 0 {
					m = newMove([...]rules.Touch{rules.Entangled, rules.Entangled, rules.Cancelled}[rng.IntN(3)], piece.Targets().First(), s)
				}
			}
			play(m.String())
		}
		items, empty := 0, fullRound-open
		for _, piece := range p.Pieces {
			for _, it := range r.Places(piece)[0].Items {
				items, empty = items+1, empty-it.Squares().Count()
			}
		}
		if items <= mostItems && empty <= mostEmpty {
			return p, names
		}
	}
}

func smallSolver(t *testing.T, r *rules.Rules) *Solver {
	t.Helper()
	solver, err := New(r, game.SolverConfig{Memory: 64 << 20, Size: 1e4})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(solver.Close)
	return solver
}

func solved(t *testing.T, solver *Solver, p game.Position, goal game.Goal) game.Result {
	t.Helper()
	result, err := solver.Solve(t.Context(), p, goal)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestFullRoundsEqualTheReference(t *testing.T) {
	eachFullRound(t, func(t *testing.T, r *rules.Rules, start []string, rng *rand.Rand) {
		plain := reference.New(reference.Rules{
			Level: r.Level, Rows: r.Rows, Cols: r.Cols, Line: r.Line, Objective: string(r.Objective),
			Odds: map[bool]string{false: "born", true: "dice"}[r.Dice], Observer: "next",
		})
		p, names := latePosition(t, r, start, rng, 1, 5, 2)
		want, err := crosscheck.Value(t.Context(), plain, names)
		if got := solved(t, smallSolver(t, r), p, game.Goal{}); err != nil || got.Floor || !got.Value.Equal(want) {
			t.Errorf("after %v: %+v, the reference %v, %v", names, got, want, err)
		}
	})
}

func TestFullRoundsEqualTheWalkAndGiveTrueFloors(t *testing.T) {
	eachFullRound(t, func(t *testing.T, r *rules.Rules, start []string, rng *rand.Rand) {
		walker, pruned := smallSolver(t, r), smallSolver(t, r)
		walker.shared.scales.round[fullRound].twos = longCapacity // Too large for either ring.
		p, names := latePosition(t, r, start, rng, 2, 5, 3)
		var values []game.Value
		var worth game.Value
		for i, m := range solvertest.Moves(t, p) {
			if values = append(values, solved(t, walker, m.Next, game.Goal{}).Value); i == 0 || r.Compare(p.Turn, values[i], worth) > 0 {
				worth = values[i]
			}
		}
		floors := 0
		for i := range 16 {
			var goal game.Goal
			bounds, least := &goal.Enough, 0
			if i%2 == 1 {
				bounds, least = &goal.Above, 1
			}
			for player := range bounds {
				bounds[player] = &values[rng.IntN(len(values))]
			}
			got := solved(t, pruned, p, goal)
			if got.Floor {
				floors++
			}
			if !got.Floor && !got.Value.Equal(worth) ||
				got.Floor && (r.Compare(got.For, got.Value, *bounds[got.For]) < least || r.Compare(got.For, worth, got.Value) < 0) {
				t.Fatalf("after %v, worth %v: goal %+v gave %+v", names, worth, goal, got)
			}
		}
		if got := solved(t, pruned, p, game.Goal{}); got.Floor || !got.Value.Equal(worth) || floors == 0 {
			t.Errorf("after %v: %+v after %d floors, but the walk gives %v", names, got, floors, worth)
		}
		if again := solved(t, pruned, p, game.Goal{}); again.Nodes != 1 {
			t.Errorf("after %v: the memo left %d nodes to search", names, again.Nodes)
		}
	})
}

func TestTheWalkEqualsTheSearchAndStopsAtAFloor(t *testing.T) {
	for seed, objective := range []rules.Objective{rules.Win, rules.Score} {
		r := rules.New(rules.Options{Level: 4, Rows: 2, Cols: 3, Line: 2, Objective: objective})
		walker := smallSolver(t, r)
		walker.shared.scales.round[6].twos = longCapacity
		opening, _ := r.Start().Play([]string{"1-5", "2-3"}[seed])
		want := solved(t, smallSolver(t, r), opening.Next, game.Goal{}).Value
		if got := solved(t, walker, opening.Next, game.Goal{}); got.Floor || !got.Value.Equal(want) {
			t.Errorf("%s: the walk gives %+v, the search %v", objective, got, want)
		}
		got := solved(t, walker, opening.Next, game.Goal{Enough: [2]*game.Value{rules.O: &want}})
		if !got.Floor || got.For != rules.O || !got.Value.Equal(want) {
			t.Errorf("%s: the walk gives %+v for a floor of %v", objective, got, want)
		}
	}
}

// glance takes one look at a search, and stops it.
type glance struct {
	game.SearchState
	stop context.CancelFunc
}

func (g *glance) Asking() bool { return true }

func (g *glance) Follow(s game.SearchState) {
	g.SearchState = s
	g.stop()
}

func TestAFullRoundSaysWhereItStands(t *testing.T) {
	r := rules.New(rules.Options{Level: 4, Rows: 3, Cols: 4, Line: 3, Objective: rules.Score})
	ctx, stop := context.WithCancel(t.Context())
	seen := &glance{stop: stop}
	if _, err := smallSolver(t, r).Solve(ctx, r.Start(), game.Goal{Watcher: seen}); !errors.Is(err, context.Canceled) || len(seen.Line) == 0 {
		t.Errorf("it stood at %+v, %v", seen.SearchState, err)
	}
}
