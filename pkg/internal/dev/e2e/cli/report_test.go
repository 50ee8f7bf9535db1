package cli_test

import (
	"os"
	"path/filepath"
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
