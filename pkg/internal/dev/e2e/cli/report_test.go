package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheReportExplainsWhatItShows(t *testing.T) {
	for game, wants := range map[string][]string{
		"--moves 1": {
			"a kind of tic-tac-toe", "3 in a row wins", "a square with no die is open", "To half-entangle is", "in @xxo/xxo/o.. the bottom row",
			"5 2-9 (corner + far edge) 7 of 35", "The threats: Line X has it O has it 1-4-7 12.50% = 1/8 0.00%", "│ X 25% │", "(|X₅O₆⟩ - |O₅X₆⟩)/√2",
			"2. O plays 5", "8. O plays 8-9",
		},
		"--level 5 --board 2x2 --line 2": {
			"2 in a row wins", "To half-cancel is", "an item is one piece, or one pair", "In found:xpp/.h./oc. the letters", "take turns to read",
			"“odds born”, after Born's rule", "“observer next”", "The threats, in the rotated mode",
		},
		"--game goff --moves 1-9,1-3,1-3,@1": {
			"three in a row win", "the owner of the earlier line wins by 1/2", "4. O plays 5-7", "8. O plays 2-4",
			"X has the line 1-4-7, whose last mark is X7. O has the line 2-5-8, whose last mark is O8.",
		},
		"--game quantum-nim --heaps 1,2": {"plays two moves at once", "win in every world", "takes the last object", "The best reply to each opening"},
	} {
		_, flags := solved(t, strings.Fields(game)...)
		text := succeed(t, "", with("report", flags)...)
		contains(t, text, wants...)
		if broken := regexp.MustCompile(`\(\d+( [+-])?\n`).FindString(text); broken != "" {
			t.Errorf("%s: a number is broken after %q", game, broken)
		}
	}
}

func TestEachBestReplyKeepsItsOpeningsValue(t *testing.T) {
	_, flags := solved(t, "--level", "3", "--board", "2x3")
	doc := decode[struct {
		Moves   []struct{ Value struct{ Win, Loss float64 } }
		Replies []struct {
			After string
			Best  []string
		}
	}](t, succeed(t, "", with("report", flags, "--json")...))
	if len(doc.Replies) != len(doc.Moves) {
		t.Fatalf("%d replies to %d openings", len(doc.Replies), len(doc.Moves))
	}
	var batch string
	for _, r := range doc.Replies {
		batch += r.After + " " + r.Best[len(r.Best)-1] + "\n"
	}
	for i, line := range slices.Collect(strings.Lines(succeed(t, batch, with("analyze", flags, "--batch", "-")...))) {
		if got := decode[struct{ Value struct{ Win, Loss float64 } }](t, line); got.Value != doc.Moves[i].Value {
			t.Errorf("%+v leads to %+v, not %+v", doc.Replies[i], got.Value, doc.Moves[i].Value)
		}
	}
}

func TestTheExtensionChoosesTheFormatUnlessAFlagDoes(t *testing.T) {
	dir, flags := solved(t, "--board", "2x2", "--line", "2")
	for args, start := range map[string]string{
		"a.HTML": "<!doctype", "a.csv": "move,label", "a.md": "# Tiq", "a.json": "{", "a.txt": "Tiq", "a.other --format text": "Tiq", "a": "Tiq",
		"b.html --format md": "# Tiq", "c.html --json": "{",
	} {
		fields := strings.Fields(args)
		file := filepath.Join(dir, fields[0])
		succeed(t, "", append(with("report", flags, "--output", file), fields[1:]...)...)
		if text, err := os.ReadFile(file); err != nil || !strings.HasPrefix(string(text), start) {
			t.Errorf("--output %s starts with %.20q, want %q (%v)", args, text, start, err)
		}
	}
}
