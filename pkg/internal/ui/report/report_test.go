package report

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/compare"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/tutor"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newCoach(t *testing.T) tutor.Coach {
	analyzer := analysis.New(analysis.Config{Memory: 256 << 20, Threads: 1})
	t.Cleanup(analyzer.Close)
	return tutor.Coach{Games: games.Builtin(), Analyzer: analyzer}
}

// articleOn takes settings such as "game=goff moves=1-9,1-3".
func articleOn(t *testing.T, settings string) Article {
	c, spec := newCoach(t), game.Spec{Options: map[string]string{}}
	for setting := range strings.FieldsSeq(settings) {
		switch name, value, _ := strings.Cut(setting, "="); name {
		case "game":
			spec.Game = value
		case "moves":
			spec.Moves = game.SplitMoves(value)
		default:
			spec.Options[name] = value
		}
	}
	var a Article
	a.Problem = must(c.Games.Open(spec))
	a.Options = must(c.Games.Family(spec.Game)).Options
	a.Analysis = must(c.Analyze(t.Context(), a.Problem))
	a.Line = must(c.BestLine(t.Context(), a.Problem, a.Analysis))
	a.Replies = must(Replies(t.Context(), a.Result, c.Analyzer, progress.New(io.Discard, true)))
	for _, n := range compare.Neighbours(c.Games, a.Problem) {
		a.Variants = append(a.Variants, Variant{Neighbour: n, Command: "solve " + n.Setting.String()})
	}
	return a
}

func written(writing Writing, name string) string {
	var text strings.Builder
	format, _ := FormatNamed(name)
	must(0, format.Write(writing, &text))
	return text.String()
}

// wantInOrder does not mind how the text is spaced or broken.
func wantInOrder(t *testing.T, text string, wants ...string) {
	t.Helper()
	rest := strings.Join(strings.Fields(text), " ")
	for _, want := range wants {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("no %q where it belongs in:\n%s", want, text)
		}
	}
}

func TestTheArticleExplainsWhatItShows(t *testing.T) {
	for settings, wants := range map[string][]string{
		"moves=1": {
			"a kind of tic-tac-toe", "3 in a row wins", "a square with no die is open", "To half-entangle is", "in @xxo/xxo/o.. the bottom row",
			"5 2-9 (corner + far edge) 7 of 35", "The threats: Line X has it O has it 1-4-7 12.50% = 1/8 0.00%", "│ X 25% │", "(|X₅O₆⟩ - |O₅X₆⟩)/√2",
			"2. O plays 5", "8. O plays 8-9",
		},
		"level=5 board=2x2 line=2": {
			"2 in a row wins", "To half-cancel is", "an item is one piece, or one pair", "In found:xpp/.h./oc. the letters", "take turns to read",
			"“odds born”, after Born's rule", "“observer next”", "The threats, in the rotated mode",
		},
		"game=goff moves=1-9,1-3,1-3,@1": {
			"three in a row win", "the owner of the earlier line wins by 1/2", "4. O plays 5-7", "8. O plays 2-4",
			"X has the line 1-4-7, whose last mark is X7. O has the line 2-5-8, whose last mark is O8.",
		},
		"game=quantum-nim heaps=1,2": {"plays two moves at once", "win in every world", "takes the last object", "The best reply to each opening"},
	} {
		text := written(articleOn(t, settings), "text")
		for _, want := range wants {
			wantInOrder(t, text, want)
		}
		if broken := regexp.MustCompile(`\(\d+( [+-])?\n`).FindString(text); broken != "" {
			t.Errorf("%s: a number is broken after %q", settings, broken)
		}
	}
}

func TestTheArticleOpensWithItsFindingsAndEndsWithItsKets(t *testing.T) {
	a := articleOn(t, "level=2")
	wantInOrder(t, written(a, "text"), "Findings", "that is not stored", "3 other readings", "solve objective guarantee",
		"How the game is played", "These are not stored", "solve both-lines more")

	c := newCoach(t)
	for i, v := range a.Variants {
		if v.Setting.Flag != "observed" {
			a.Variants[i].Value = new(must(c.Analyze(t.Context(), v.Problem)).Value)
		}
	}
	for _, format := range []string{"text", "markdown", "html"} {
		text := written(a, format)
		wantInOrder(t, text, "Findings", "favours X by 18.75 percentage points", "best openings are 1 (classical corner)",
			"X can be sure to win 45.31% of games. When O also plays for wins, X wins 59.38% of games.",
			"Under the 2 that are stored of 3 other readings", "How the game is played", "early-win on", "56.25%", "Appendix", "⟩")
		wantInOrder(t, text, "19/32", "not a guarantee", "own reading", "Centre", "A line of best play", "Chance decides")
		if strings.Index(text, "⟩") < strings.Index(text, "Appendix") {
			t.Errorf("%s: a ket interrupts the main text", format)
		}
	}
}

func TestTextKeepsToThePageWhateverItsNumbers(t *testing.T) {
	for _, settings := range []string{"level=5 moves=1-5,c1-2,3-9,e5-6", "level=3 moves=1-9,c1-5,2,3,4,6,7,8", "moves=1,5"} {
		for line := range strings.Lines(written(articleOn(t, settings), "text")) {
			// A line to copy is never broken.
			if terminal.Width(line) > terminal.PageWidth+1 && !strings.HasPrefix(line, "    ") {
				t.Errorf("%s: too wide: %s", settings, line)
			}
		}
	}
}

type fixed struct{ Article }

func (fixed) document() document {
	const text = "<b>*a*|b</b>"
	return document{text, []block{
		heading(text), paragraph(text), caption(text), items{text}, step{1, text}, tableOf([][]string{{text}, {text}}),
	}}
}

func TestTextStaysTextInEveryFormat(t *testing.T) {
	for format, escaped := range map[string]string{"markdown": `\<b\>\*a\*\|b\</b\>`, "html": "&lt;b&gt;*a*|b&lt;/b&gt;"} {
		text := written(fixed{}, format)
		if strings.Count(text, escaped) < 8 || strings.Contains(text, "<b>*") {
			t.Errorf("%s:\n%s", format, text)
		}
	}
}

func TestTheComparisonMarksTheFairestAndShowsEachOpening(t *testing.T) {
	coach := newCoach(t)
	variants, _, err := compare.Variants(coach.Games, game.Spec{}, []string{"level=1,2"})
	must(0, err)
	for i, v := range variants {
		variants[i].Analysis = must(coach.Analyze(t.Context(), v.Problem))
	}
	c := Comparison{Name: "TiqTaqToe", Variants: variants, Openings: true}
	wantInOrder(t, written(c, "markdown"), "Fairest with best play", "level 2, which favours X by 18.75",
		"| 1 | 100.00% | 0.00% | 0.00% | +100.00 | 1-5 | |", "| 2 | 59.38% | 0.00% | 40.63% | +18.75 | 1 2 5 | ★ |",
		"| level 1 | 1 | 0 |", "| level 2 | 19/32 |", "| Move | level 1 | level 2 |", "| 1-5 | 100.00% ★ | 51.56% |")
	if marked := strings.Count(written(c, "html"), `<tr class="marked">`); marked != 1 {
		t.Errorf("%d rows are marked", marked)
	}
	wantInOrder(t, written(c, "json"), `"moves": [`, `"move": "1-5"`)
	wantInOrder(t, written(c, "html"), `class="first" style="width:59.38%"`)
	want := []string{"2", "0.59375", "0", "0.40625", "'19/32", "'0", "'13/32", "'1 2 5", "true"}
	if rows := records(c); len(rows) != 3 || !slices.Equal(rows[2][:len(want)], want) {
		t.Errorf("as CSV: %q", rows)
	}
}

func TestEachBestReplyKeepsItsOpeningsValue(t *testing.T) {
	a, c := articleOn(t, "level=3 board=2x3"), newCoach(t)
	var doc struct {
		Replies []struct {
			After string
			Best  []string
		}
	}
	must(0, json.Unmarshal([]byte(written(a, "json")), &doc))
	if len(doc.Replies) != len(a.Analysis.Moves) {
		t.Fatalf("%d replies to %d openings", len(doc.Replies), len(a.Analysis.Moves))
	}
	for i, reply := range doc.Replies {
		for _, best := range reply.Best {
			spec := a.Problem.Spec
			spec.Moves = game.SplitMoves(reply.After + " " + best)
			if got := must(c.Analyze(t.Context(), must(c.Games.Open(spec)))).Value; !got.Equal(a.Analysis.Moves[i].Value) {
				t.Errorf("%v leads to %v, not %v", spec.Moves, got, a.Analysis.Moves[i].Value)
			}
		}
	}
}

func records(writing Writing) [][]string {
	return must(csv.NewReader(strings.NewReader(written(writing, "csv"))).ReadAll())
}

func TestCSVHasAHeadingAndARowForEachClassOfMoves(t *testing.T) {
	for settings, want := range map[string]struct {
		rows       int
		heads, row string
	}{
		"level=2": {
			11, "best,win,draw,loss,win_exact",
			"'1-5,corner + centre,'3-5 5-7 5-9,false,0.515625,0.03125,0.453125,'33/64,'1/32,'29/64,tiqtaqtoe",
		},
		"level=1 moves=1,2,3,4,5,6,7,8,9":              {1, "loss,chance,win_exact", ",1,0,0,1,'1,'0,'0,'1,tiqtaqtoe"},
		"level=1 moves=1,2,3,4,5,6,7,8,9,@xox/oxo/xox": {0, "move,label,equivalent,best,win", ""},
	} {
		var lines []string
		for _, record := range records(articleOn(t, settings)) {
			lines = append(lines, strings.Join(record, ","))
		}
		text := strings.Join(lines, "\n")
		if len(lines) != 1+want.rows || !strings.Contains(lines[0], want.heads) || !strings.Contains(text, want.row) {
			t.Errorf("%s:\n%s", settings, text)
		}
	}
}
