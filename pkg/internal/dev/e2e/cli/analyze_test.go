package cli_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

func TestSolvePrintsThePublishedTable(t *testing.T) {
	flags := []string{"--state", t.TempDir()}
	contains(t, succeed(t, "", with("solve", flags)...),
		"objective win", "not a guarantee", "own reading", "nodes/s",
		"* 1 classical corner 59.38% 19/32 0.00% 40.63% 13/32",
		"1-5 corner + centre 51.56% 33/64 3.13% 1/32 45.31% 29/64",
		"53.13% 17/32")
	contains(t, succeed(t, "", with("solve", flags)...), "59.38%", "Answered from the store")

	// Scripts rely on these names, so they are spelt out here.
	doc := decode[struct {
		Game, Position string
		Rules          map[string]any
		OwnReading     string `json:"own_reading"`
		Value          struct {
			Win   float64
			Exact map[string]string
		}
		Moves []struct {
			Move       string
			Equivalent []string
			Best       bool
			Value      struct{ Loss float64 }
		}
		Stats map[string]any
	}](t, succeed(t, "", with("solve", flags, "--json")...))
	if doc.Game != "tiqtaqtoe" || doc.Rules["level"] != 2.0 || doc.OwnReading == "" || doc.Value.Win != 0.59375 || doc.Value.Exact["loss"] != "13/32" || len(doc.Moves) != 11 {
		t.Fatalf("got %+v", doc)
	}
	if m := doc.Moves[0]; m.Move != "1" || !m.Best || !slices.Equal(m.Equivalent, []string{"3", "7", "9"}) || m.Value.Loss != 0.40625 || doc.Moves[3].Best {
		t.Errorf("got %+v", doc.Moves)
	}
	for _, name := range []string{"nodes", "seconds", "tasks", "tasks_resumed", "workers"} {
		if doc.Stats[name] == nil {
			t.Errorf("no stats.%s in %v", name, doc.Stats)
		}
	}
	if again := document(t, with("analyze", flags)...); again.Stats.Nodes != 0 || *again.Value.Win != 0.59375 {
		t.Errorf("analyze did not answer from the store: %+v", again)
	}
}

func TestAnObservationAndAnEndReadWell(t *testing.T) {
	for _, verb := range []string{"solve", "analyze"} {
		contains(t, succeed(t, "", verb, "--moves", publishedLine), "Outcome Chance", "@xxo/xxo/o.. play goes on 6.25% 1/16 50.00% 1/2")
		contains(t, succeed(t, "", verb, "--moves", publishedLine+" @xoo/xxo/x.."), "The game is over: X wins.")
		doc, total := document(t, verb, "--moves", publishedLine), 0.0
		for _, m := range doc.Moves {
			total += m.Chance.Probability
		}
		if doc.Kind != "chance" || total != 1 {
			t.Errorf("%s: a %s whose chances add up to %v", verb, doc.Kind, total)
		}
	}
}

func TestAnalyzeShowsCostsAndExactValues(t *testing.T) {
	contains(t, succeed(t, "", "analyze"), "2-8 edge + opposite edge 56.25% 9/16 0.00% 43.75% 7/16 -3.13/+3.13")
	contains(t, succeed(t, "", "analyze", "--level", "3", "--board", "2x2", "--line", "2"), "(10 - √2)/14", "(4 + √2)/14")
}

func TestABadLineOfABatchDoesNotStopTheRest(t *testing.T) {
	out := testkit.Run(t, "\ufeff1 5 2-9\r\n\r\n# none\r\n1 1\r\nTL, c, 9-2, E2-7\r\n", "analyze", "--batch", "-")
	type entry struct {
		Line  int
		Error string
		report.Document
	}
	var entries []entry
	for line := range strings.Lines(out.Stdout) {
		entries = append(entries, decode[entry](t, line))
	}
	if out.Code != 2 || len(entries) != 3 {
		t.Fatalf("got %+v", out)
	}
	contains(t, out.Stderr, "line 4: move 2", "1 of 3 positions")
	if e := entries[1]; e.Line != 4 || e.Error == "" {
		t.Errorf("got %+v", e)
	}
	if e := entries[2]; e.Line != 5 || e.Position != "1 5 2-9 e2-7" || *e.Value.Exact.Win != "19/32" {
		t.Errorf("got %+v", e)
	}
}

func TestAHorizonTellsAForcedWinFromNoAnswer(t *testing.T) {
	chess := []string{"--game", "quantum-chess", "--fen", "3/3/KQk w"}
	for _, verb := range []string{"solve", "analyze"} {
		contains(t, succeed(t, "", with(verb, chess, "--turns", "2")...), "drawn or undecided within 2 turns")
		contains(t, succeed(t, "", with(verb, chess, "--turns", "3")...), "White forces a win within 3 turns", "The line")
		line := document(t, with(verb, chess, "--turns", "5")...).BestLine
		if len(line) != 3 {
			t.Errorf("%s: the line %q is not the quickest win, of 3 turns", verb, line)
		}
		contains(t, succeed(t, "", with("analyze", chess, "--turns", "1", "--moves", strings.Join(line, " "))...), "The game is over: White wins.")
	}
}
