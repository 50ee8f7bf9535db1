package cli_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTheReportSolvesTheVariantsThatItCompares(t *testing.T) {
	_, flags := solved(t, "--board", "2x3")
	contains(t, succeed(t, "", with("report", flags, "--no-line")...), "is not stored",
		"tiqtaq solve --board 2x3 --objective guarantee --value-only", "tiqtaq solve --board 2x3 --both-lines more --value-only")
	succeed(t, "", with("report", flags, "--no-line", "--solve-variants")...)
	if text := succeed(t, "", with("report", flags, "--no-line")...); strings.Contains(strings.Join(strings.Fields(text), " "), "not stored") {
		t.Errorf("a variant is still missing:\n%s", text)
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
