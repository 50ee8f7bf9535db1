package tiqtaqtoe

import (
	"math/rand/v2"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// recorder asks a search where it stands at every poll.
type recorder struct{ searchStates []game.SearchState }

func (r *recorder) Asking() bool              { return true }
func (r *recorder) Follow(s game.SearchState) { r.searchStates = append(r.searchStates, s) }

// checkVia counts a result that names a best move, and fails unless that move bears the result out.
func checkVia(t *testing.T, g game.Game, judge game.Solver, p game.Position, r game.Result) (named int) {
	t.Helper()
	if r.Via == "" {
		return 0
	}
	for _, m := range movesOf(t, p) {
		if m.Next.Key() == r.Via && r.Allows(g, valueOf(t, judge, m.Next)) {
			return 1
		}
	}
	t.Fatalf("at %s, no move bears out %+v", p.Key(), r)
	return 0
}

func TestWhatALineClaimsIsTrue(t *testing.T) {
	for _, options := range []string{"level=2", "level=3 objective=score", "level=2 objective=guarantee board=2x5"} {
		problem, follower := open(t, options, "1"), new(recorder)
		g, judge := problem.Game, newSolver(t, problem.Game, game.SolverConfig{})
		got, err := newSolver(t, g, game.SolverConfig{}).Solve(t.Context(), problem.Root, game.Goal{Watcher: follower})
		if want := valueOf(t, judge, problem.Root); err != nil || !got.Value.Equal(want) {
			t.Fatalf("%s: a search that was followed gave %v (%v), want %v", options, got.Value, err, want)
		}
		named := 0
		for _, searchState := range follower.searchStates {
			var line []string
			for _, step := range searchState.Line {
				for name, proved := range step.Proved {
					after, _, err := game.Replay(problem.Root, append(line, name))
					if err != nil {
						t.Fatal(err)
					}
					if order := g.Compare(proved.For, valueOf(t, judge, after), proved.Value); order < 0 || order > 0 && !proved.Floor {
						t.Fatalf("%s: after %v %s, %+v is false", options, line, name, proved)
					}
					named += checkVia(t, g, judge, after, proved)
				}
				line = append(line, step.Move)
			}
		}
		if named == 0 || checkVia(t, g, judge, problem.Root, got) == 0 {
			t.Errorf("%s: %d claims of lines name a best move, and the result is %+v", options, named, got)
		}
	}
}

func TestScoutsGiveTrueResultsThatMeetTheirGoals(t *testing.T) {
	for seed, options := range []string{"level=2", "level=2 objective=score", "level=3", "level=3 objective=guarantee odds=dice"} {
		g, rng := open(t, options, "").Game, rand.New(rand.NewPCG(uint64(seed), 7))
		judge, scout := newSolver(t, g, game.SolverConfig{}), newSolver(t, g, game.SolverConfig{})
		for _, at := range randomGame(t, g, rng) {
			if at.Stage != rules.Moving || at.Open().Count() > 6 {
				continue
			}
			moves, want := movesOf(t, at), valueOf(t, judge, at.Position)
			for range 6 {
				var goal game.Goal
				p, bound := game.Player(rng.IntN(2)), valueOf(t, judge, moves[rng.IntN(len(moves))].Next)
				goal.Above[p], goal.Enough[p.Other()] = &bound, new(g.Refutation(p, bound))
				r, err := scout.Solve(t.Context(), at.Position, goal)
				met := r.For == p && g.Compare(p, r.Value, bound) > 0 || r.For != p && g.Compare(r.For, r.Value, *goal.Enough[r.For]) >= 0
				if err != nil || !r.Floor && !r.Value.Equal(want) || r.Floor && (!met || g.Compare(r.For, want, r.Value) < 0) {
					t.Fatalf("%s after %v, worth %v: player %d above %v gave %+v, %v", options, at.moves, want, p, bound, r, err)
				}
				checkVia(t, g, judge, at.Position, r)
			}
		}
	}
}
