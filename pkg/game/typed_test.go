package game_test

import (
	"slices"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

func TestSplitMovesLeavesAnyGamesNamesWhole(t *testing.T) {
	for text, want := range map[string][]string{
		"Qh5+ Ke7 Qe5#":       {"Qh5+", "Ke7", "Qe5#"},
		"+1 +2 #3":            {"+1", "+2", "#3"},
		"TM + BR # a note\n5": {"TM+BR", "5"},
	} {
		if got := game.SplitMoves(text); !slices.Equal(got, want) {
			t.Errorf("%q is cut into %q", text, got)
		}
	}
}
