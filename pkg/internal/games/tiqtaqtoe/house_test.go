package tiqtaqtoe

import (
	"maps"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// houseVariants lists every combination of house rules at every level, with the other options in turn.
func houseVariants() (all []string) {
	others := []string{"objective=win", "objective=score", "objective=win observer=last odds=dice", "objective=guarantee", "objective=score observer=last"}
	for level := 1; level <= 5; level++ {
		for set := 1; set < 1<<len(rules.HouseRules); set++ {
			options := "level=" + string(rune('0'+level))
			for i, h := range rules.HouseRules {
				if set>>i&1 != 0 {
					options += " " + h.Flag + "=" + h.Other.Value
				}
			}
			if _, err := tryOpen(options, ""); err == nil {
				all = append(all, options+" "+others[len(all)%len(others)])
			}
		}
	}
	return all
}

func TestHouseRulesAtWork(t *testing.T) {
	const twoLinesToOne = "board=3x4|start:xxxx/ooo./....:x"
	for _, c := range []struct{ game, rule, before, after string }{
		{twoLinesToOne, "both-lines=more", "The game is drawn", "X wins"},
		{"|1 4 2 5 3", "early-win=on", "O to move", "X wins"},
		{"|1 e1-4 2 5 3", "early-win=on", "O to move", "O to move"},
		{"|start:xxo/oo./oxx:x", "early-win=on", "O wins", "O wins"},
		{"|start:xox/oxo/ox.:x 9", "early-win=on", "No square is open, so the board is observed", "X wins"},
		{"level=4|start:xox/xoo/o..:x 8-9", "choose=before", "No square is open, so the pieces are located", "O chooses one mode, before the pieces are located"},
	} {
		options, moves, _ := strings.Cut(c.game, "|")
		before, after := open(t, options, moves).Root.Board().Status, open(t, options+" "+c.rule, moves).Root.Board().Status
		if before != c.before || after != c.after {
			t.Errorf("%s: %q, and with %s %q", c.game, before, c.rule, after)
		}
	}
	problem := open(t, "observed=free", "1")
	if got := valueOf(t, newSolver(t, problem.Game, game.SolverConfig{}), problem.Root).String(); got != "win 37/64, loss 13/32" {
		t.Errorf("with free pieces, the opening 1 is worth %s", got)
	}
}

func TestFreePiecesEqualTheReferenceWithAnyLeadOfMarks(t *testing.T) {
	const start = "start:xx.x/.xo./xo.x:o"
	g := open(t, "board=3x4 line=4 observed=free objective=score", "").Game
	solver := newSolver(t, g, game.SolverConfig{Size: 1e4})
	for _, moves := range [][]string{{start}, {start, "e1-3"}, {start, "e1-3", "e7-5"}} {
		p, _, err := game.Replay(g.Start(), moves)
		if err != nil {
			t.Fatal(err)
		}
		checkAgainstReference(t, g, solver, moment{p.(*rules.Position), moves})
	}
}

func TestHouseRulesThatMakeNoSenseAreRefused(t *testing.T) {
	for options, reason := range map[string]string{
		"level=3 observed=free":   "go on for ever",
		"level=5 choose=before":   "only Level 4",
		"level=2 choose=before":   "only Level 4",
		"board=4x4 observed=free": "at most 15 squares",
	} {
		if _, err := tryOpen(options, ""); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: %v", options, err)
		}
	}
	if count := len(houseVariants()); count != 7+7+3+7+3 {
		t.Errorf("%d combinations are allowed", count)
	}
}

func TestOnlyAHouseRuleInPlayChangesTheID(t *testing.T) {
	plain, spelt := open(t, "", ""), open(t, "both-lines=draw early-win=off observed=locked choose=after", "")
	if plain.ID() != spelt.ID() || !maps.Equal(plain.Game.About().Rules, spelt.Game.About().Rules) {
		t.Error("the defaults make another solve when they are spelt out")
	}
	if early := open(t, "early-win=on", ""); early.ID() == plain.ID() || early.MemoID() == plain.MemoID() || early.Game.About().Rules["early_win"] != "on" {
		t.Error("a house rule shares the default's solve or memo, or is not named")
	}
}
