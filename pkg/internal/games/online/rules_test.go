package online_test

import (
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

func TestWhatFollowsTheMoves(t *testing.T) {
	for _, c := range []struct {
		setting
		moves, want string
	}{
		{setting{1, 0, "on"}, "1 4 2 5 3", "X wins"},
		{setting{2, 0, "on"}, "1 4 2 5 3", "O to move"},
		{setting{2, 0, "on"}, "1 m1 2 m2 3 m3", "X wins"},
		{setting{2, 0, "on"}, "2-5 6-9 m5 @.x./..?/..? 7", "X to move"},
		{setting{2, 0, "on"}, "2-5 6-9 M5 .X./..?/", "O to move"},
		{setting{2, 0, "on"}, "2-5 6-9 m5", "Chance measures 2 and 5"},
		{setting{2, 0, "off"}, "1 4 2 5 3 6 7 8 9", "a tie of lines"},
		{setting{2, 0, "off"}, "1 5 2 6 3 4 7-8 9", "the board is measured"},
		{setting{2, 0, "off"}, "1 2 3 5 4 6 8 7 9", "ends in a draw"},
		// Decoherence measures O's third mark as X's line is made.
		{setting{1, 1, "on"}, "1 4 2 5 7 6-9 3 @xxx/ooo/x..", "a tie of lines"},
		// Entangling zeroes the counter of one end, and the other takes the whole group with it.
		{setting{3, 2, "on"}, "1-2 1-5 9", "Chance measures 1, 2 and 5"},
		{setting{3, 3, "on"}, "1-2 1-5 9 2-3", "X to move"},

		{setting{0, 0, "on"}, "1-2", "a split needs --quantumness 1"},
		{setting{1, 0, "on"}, "1 1-2", "square 1 is already measured"},
		{setting{2, 0, "on"}, "1-5 2-5", "needs --quantumness 3"},
		{setting{3, 0, "on"}, "1 2 1-3", "square 1 may hold X's own mark"},
		{setting{3, 0, "on"}, "1 1-2 9 1-3", "square 1 may hold O's own mark"},
		{setting{2, 0, "on"}, "1 5 1-5", "must be empty"},
		{setting{2, 0, "off"}, "1 m1", "needs --manual on"},
		{setting{2, 0, "on"}, "m1", "nothing to measure"},
		{setting{2, 0, "on"}, "1 1", "not empty"},
		{setting{2, 0, "on"}, "1-1", "must differ"},
		{setting{2, 0, "on"}, "0-10", "no square 0"},
		{setting{2, 0, "on"}, "1-5 m1 9", "chance is measuring 1 and 5"},
		{setting{2, 0, "on"}, "1-5 m1 @.x./.../...", "cannot give that board"},
		{setting{2, 0, "on"}, "1 m1 @x../.../...", "takes no @"},
		{setting{1, 0, "on"}, "1 4 2 5 3 6", "the game is over (X wins)"},
		{setting{4, 0, "on"}, "", "can repeat a position"},
	} {
		var got string
		if problem, err := c.tryOpen(c.moves); err != nil {
			got = err.Error()
		} else {
			got = problem.Root.Board().Status
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%v, after %q: got %q, want %q", c.setting, c.moves, got, c.want)
		}
	}
}

func TestKeysKeepOnlyWhatMatters(t *testing.T) {
	s := setting{3, 3, "on"}
	for pair, same := range map[[2]string]bool{
		{"1-2 1-5", "6-9 5-9"}:   true,
		{"1-2 m1", "1-2 m2"}:     true,
		{"1-2 1-5", "1-2 2-5"}:   false,
		{"1 5 2", "2 5 1"}:       false,
		{"1-2 5 m1", "1-2 5 m5"}: false,
	} {
		if got := s.open(t, pair[0]).Root.Key() == s.open(t, pair[1]).Root.Key(); got != same {
			t.Errorf("%q have the same key: got %v", pair, got)
		}
	}
}

func TestSolverKeepsItsContracts(t *testing.T) {
	problem := solvertest.Open(t, online.Family(), "", "manual", "off")
	solvertest.HonoursConfig(t, problem, game.Value{Win: exact.Ratio(3, 4), Loss: exact.Ratio(3, 16)})
	solvertest.AllocatesLittle(t, problem)
}
