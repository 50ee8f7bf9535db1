package online_test

import (
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

// lastLead asks a search where it stands at every poll.
type lastLead string

func (*lastLead) Asking() bool                { return true }
func (l *lastLead) Follow(s game.SearchState) { *l = lastLead(s.Lead) }

func TestAWatchedSearchNamesItsBestMoveSoFar(t *testing.T) {
	problem, lead := setting{2, 0, "on"}.open(t, ""), new(lastLead)
	solver := solvertest.NewSolver(t, problem.Game, game.SolverConfig{})
	if _, err := solver.Solve(t.Context(), problem.Root, game.Goal{Watcher: lead}); err != nil {
		t.Fatal(err)
	}
	if _, err := problem.Root.Play(string(*lead)); err != nil {
		t.Errorf("the lead %q is no move: %v", *lead, err)
	}
}
