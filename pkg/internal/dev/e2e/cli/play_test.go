package cli_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// everySquare finishes any game of TiqTaqToe, as a refused move is asked for again.
var everySquare = strings.Repeat("1\n2\n3\n4\n5\n6\n7\n8\n9\n", 9)

func TestASeedRepeatsAGame(t *testing.T) {
	args := []string{"play", "--as", "o", "--moves", "1", "--seed"}
	first := succeed(t, everySquare, append(args, "7")...)
	contains(t, first, "You are O, against perfect play", "The game is over", "Review:")
	if again := succeed(t, everySquare, append(args, "7")...); again != first {
		t.Errorf("the same seed gave\n%s\nand\n%s", first, again)
	}
	_, moves, _ := strings.Cut(first, "Moves:")
	if strings.Contains(succeed(t, everySquare, append(args, "8")...), moves) {
		t.Error("another seed gave the same game")
	}
}

func TestTyposHintsUndoAndTheEndOfInput(t *testing.T) {
	out := succeed(t, "undo\n55\n1 2\nhelp\nhint\n2-5\nundo\n", "play", "--seed", "1")
	contains(t, out, "no move of yours", `"55" is not legal`, "one move at a time", "Best: 1 3 7 9", "O plays", "Took back 2-5")
	if !strings.HasSuffix(out, "To go on from here: tiqtaq play\n") {
		t.Errorf("undo did not take back both moves:\n%s", out)
	}
}

func TestRealDiceAndTheReview(t *testing.T) {
	out := succeed(t, strings.ReplaceAll(publishedLine, " ", "\n")+"\nxxx/xxx/xxx\nxxo/xxo/o..\n8\n9\n", "play", "--as", "both", "--own-dice")
	contains(t, out, "dice> xxx/xxx/xxx", "is not legal", "The game is over: X wins",
		"1 mistake in 9 choices", "Move 9 cost O: chance to win -50.00 points, chance to lose +50.00 points", "best 8-9 X wins 50.00%",
		"+50.00 by O's, and -9.38 by luck", "Bad play cost O more than bad luck")
}

func TestARecordedGameIsReviewedAsIfTyped(t *testing.T) {
	const recorded = "2-4 1 3 5 6 7 8 9 @oxx/.ox/oxo"
	_, typed, _ := strings.Cut(succeed(t, strings.ReplaceAll(recorded, " ", "\n"), "play", "--as", "both", "--own-dice"), "Review:")
	_, given, _ := strings.Cut(succeed(t, "", "play", "--as", "both", "--moves", recorded), "Review:")
	if contains(t, given, "7 mistakes in 8 choices"); given != typed {
		t.Errorf("--moves gave\n%s\nand typing gave\n%s", given, typed)
	}
	contains(t, succeed(t, "review\nundo\n", "play", "--level", "3", "--board", "4x4", "--moves", "1 2"), "leaves out 1 choice too big", "Took back 1")
}

func TestASearchOfAChosenDepthIsNotCalledPerfect(t *testing.T) {
	out := succeed(t, "e2e4|d2d4\ne7e5|d7d5\n", "play", "--game", "quantum-chess", "--as", "both")
	contains(t, out, "The 4 worlds", "p:2", "--moves 'd2d4|e2e4 d7d5|e7e5'")
	for seed := range 4 {
		out = succeed(t, "", "play", "--game", "quantum-chess", "--fen", "3/3/KQk w", "--turns", "4", "--as", "none", "--seed", strconv.Itoa(seed))
		contains(t, out, "a search 4 turns deep", "The game is over: White wins")
		if strings.Contains(out, "perfect") || strings.Count(out, "White plays ") != 2 {
			t.Errorf("want the quickest win, and no claim of perfection:\n%s", out)
		}
	}
}

func TestTheComputerGuessesWhereItCannotKnow(t *testing.T) {
	args := []string{"play", "--game", "quantum-chess", "--fen", "gardner", "--think-nodes", "20000", "--seed", "1", "--moves", "c2c3|d2d3 @1:c2c3 d1b3|a2a3 @3:d1b3"}
	out := succeed(t, "a2a3|e2e3\nhint\n", args...)
	contains(t, out, "against a short search", "Black plays a4b3|c4b3", "the computer's guess is", "--think-nodes 20000")
	if strings.Contains(out, "perfect") || out != succeed(t, "a2a3|e2e3\nhint\n", args...) {
		t.Errorf("a guess is called perfect, or a seed does not repeat it:\n%s", out)
	}
	contains(t, succeed(t, "", "play", "--level", "1", "--opponent", "gentle", "--as", "o"), "against a gentle opponent", "X plays")
}

func TestSelfPlayLandsOnTheSolvedValue(t *testing.T) {
	for _, c := range []struct {
		flags []string
		games string
		slow  bool
	}{
		{[]string{"--level", "1"}, "100", false},
		{[]string{"--level", "2"}, "500", false},
		{[]string{"--level", "5", "--board", "2x2", "--line", "2"}, "1000", false},
		{[]string{"--game", "quantum-nim", "--heaps", "1,2"}, "50", false},
		{[]string{"--game", "goff"}, "50", true},
		{[]string{"--level", "3"}, "500", true},
		{[]string{"--level", "4"}, "500", true},
		{[]string{"--level", "5"}, "500", true},
	} {
		t.Run(strings.Join(c.flags, " "), func(t *testing.T) {
			if c.slow {
				testkit.Full(t)
			}
			contains(t, succeed(t, "", with("play", c.flags, "--games", c.games, "--seed", "1")...), "is within sampling error")
		})
	}
}
