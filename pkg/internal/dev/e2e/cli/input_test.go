package cli_test

import (
	"math"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

func TestEveryWayInReadsTheSameMoves(t *testing.T) {
	const typed = "start; ‘TL’ C TM+BR TM→BL e5—6 ‘3 4−8"
	if got := document(t, "analyze", "--moves", typed).Position; got != publishedLine {
		t.Errorf("--moves gave %q", got)
	}
	for _, batch := range []string{typed, "“1\u00a05 2–9 e2—7 e5-6 3 4-8”\r\n"} {
		if got := decode[report.Document](t, succeed(t, batch, "analyze", "--batch", "-")).Position; got != publishedLine {
			t.Errorf("the batch %q gave %q", batch, got)
		}
	}
	prompted := strings.ReplaceAll(strings.TrimPrefix(typed, "start; "), " ", "\n") + "\nxxo/xxo/o··\n"
	contains(t, succeed(t, prompted, "play", "--as", "both", "--own-dice"), "--moves '"+publishedLine+" @xxo/xxo/o..'")
}

func TestCommandLinesAsPeopleWriteThem(t *testing.T) {
	fail(t, 2, []string{"analyze", "–level", "1"}, "two hyphens, as in --level")
	fail(t, 2, []string{"solve", "—level=1"}, "two hyphens, as in --level")
	fail(t, 2, []string{"analyze", "--moves", "“1", "5”"}, "straight quotes")
	state, flags := solved(t, "--level", "1", "--board", "2x2", "--line", "2")
	contains(t, succeed(t, "", with("play", flags, "--games", "1,000", "--seed", "1,000", "--quiet=yes")...), "1,000", "--seed 1000")
	succeed(t, "", with("verify", flags, "--budget", "1min")...)
	contains(t, succeed(t, "", with("report", flags, "--format", "md")...), "|---")
	stored, _ := filepath.Glob(filepath.Join(state, "solves", "*"))
	id := strings.ToUpper(filepath.Base(stored[0]))[:8]
	contains(t, succeed(t, "", "solve", id, "--state", state), "Level 1, 2×2", "Answered from the store")
	contains(t, succeed(t, "", "report", id, "--state", state), "Level 1, 2×2")

	fail(t, 2, []string{"solve", "3"}, "did you mean --level 3")
	fail(t, 2, []string{"solve", "goff"}, "did you mean --game goff?")
	fail(t, 2, []string{"analyze", "level", "3"}, "two hyphens")
	fail(t, 2, []string{"serve", "--search-time", "30"}, "with its unit")
	fail(t, 2, []string{"play", "--games", "1.000"}, "whole number")
}

func TestEachOutcomeHasItsOwnChance(t *testing.T) {
	args := []string{"analyze", "--level", "3", "--moves", "1-9 c1-3 2-8 c9-7 5 c2-6 4"}
	contains(t, succeed(t, "", args...), "0.52%", "3.05%")
	uneven := false
	for _, class := range document(t, args...).Moves {
		sum := 0.0
		for _, outcome := range class.Outcomes {
			sum, uneven = sum+outcome.Probability, uneven || outcome.Exact != class.Outcomes[0].Exact
		}
		if len(class.Outcomes) != 1+len(class.Equivalent) || math.Abs(sum-class.Chance.Probability) > 1e-12 || class.Chance.Decimal != class.Chance.Probability {
			t.Errorf("%s: the outcomes %v do not make up %v", class.Move, class.Outcomes, class.Chance)
		}
	}
	if !uneven {
		t.Error("no class has outcomes of different chances")
	}
}

func TestABatchLineIsNotCutAtAHashWithinAWord(t *testing.T) {
	out := testkit.Run(t, "#NV\n1 5 2-9 e2-7#3\n", "analyze", "--batch", "-")
	contains(t, out.Stderr, `"#NV"`, `"e2-7#3"`, "2 of 2 positions could not be analysed")
}

func TestChessInShortNotationIsShownTheLongOne(t *testing.T) {
	args := []string{"analyze", "--game", "quantum-chess", "--turns", "1", "--moves", "e4|d4"}
	if out := fail(t, 2, args); !regexp.MustCompile(`written like [a-h][12][a-h][34]`).MatchString(out.Stderr) {
		t.Errorf("got %s", out.Stderr)
	}
}

func TestValueOnlyGivesTheQuickestWinAndTheLongestDefence(t *testing.T) {
	for _, position := range [][]string{
		{"--fen", "k3/4/1K2/3Q w", "--turns", "7"},
		{"--fen", "k3/4/1K2/3Q w", "--moves", "b2a1|d1d3", "--turns", "6"},
	} {
		args := append([]string{"solve", "--game", "quantum-chess"}, position...)
		whole := document(t, append(args, "--state", t.TempDir())...)
		one := document(t, append(args, "--state", t.TempDir(), "--value-only")...)
		if len(one.Moves) != 1 || len(one.BestLine) != len(whole.BestLine) || one.Moves[0].Move != one.BestLine[0] {
			t.Errorf("%q gives %+v with the line %v, and the whole table has %v", position, one.Moves, one.BestLine, whole.BestLine)
		}
	}
}

func TestTheQuickestWinComesFirst(t *testing.T) {
	for _, verb := range []string{"solve", "analyze"} {
		doc := document(t, verb, "--game", "quantum-chess", "--fen", "k3/4/1K2/3Q w", "--turns", "7")
		if len(doc.BestLine) == 0 || len(doc.BestLine) >= 7 || doc.Moves[0].Move != doc.BestLine[0] {
			t.Errorf("%s: the first row is %s, and the line is %v", verb, doc.Moves[0].Move, doc.BestLine)
		}
	}
}
