package cli_test

import (
	"strings"
	"testing"
)

func TestAnalyzeExplainsAPosition(t *testing.T) {
	contains(t, succeed(t, "", "analyze", "--moves", publishedLine, "--explain"),
		"(|X₅O₆⟩ - |O₅X₆⟩)/√2", "│ empty 50% │ O 50% │ O 50% │", "1-5-9 25.00% = 1/4 0.00%", "4-5-6 0.00% 0.00%")
	contains(t, succeed(t, "", "analyze", "--level", "4", "--moves", "1 c1-2 3 4 5 6 7", "--explain"), "in the rotated mode", "|−₂⟩")

	type odds struct {
		Square      int
		X, O, Empty float64
	}
	line := decode[struct {
		Explain struct {
			State   string
			Squares []odds
		}
	}](t, succeed(t, publishedLine, "analyze", "--batch", "-", "--explain"))
	if e := line.Explain; !strings.HasPrefix(e.State, "|X₁⟩ ⊗ ") || len(e.Squares) != 9 || e.Squares[1] != (odds{2, 0.25, 0.5, 0.25}) {
		t.Errorf("got %+v", e)
	}
	if doc := document(t, "analyze", "--moves", publishedLine); doc.Explain != nil {
		t.Error("an explanation that was not asked for")
	}
}

func TestTheStateWaitsForNoLongSearch(t *testing.T) {
	flags := []string{"--level", "4", "--board", "4x4", "--moves", "1-6", "--explain"}
	contains(t, succeed(t, "", with("analyze", flags)...), "(|X₁⟩ + |X₆⟩)/√2", "The values are left out")
	out := succeed(t, "", with("analyze", flags, "--json")...)
	contains(t, out, `"latex": "(|\\mathrm{X}_{1}\\rangle + |\\mathrm{X}_{6}\\rangle)/\\sqrt{2}"`, `"unvalued"`)
	if strings.Contains(out, `"value"`) {
		t.Errorf("it gives a value that nobody searched for:\n%s", out)
	}
}
