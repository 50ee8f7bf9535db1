package present

import (
	"encoding/json"
	"os/exec"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

func TestValueJSON(t *testing.T) {
	for _, c := range []struct {
		value  game.Value
		scored bool
		want   string
	}{
		{game.Value{Win: exact.Ratio(19, 32), Loss: exact.Ratio(13, 32)}, false,
			`{"win":0.59375,"draw":0,"loss":0.40625,"exact":{"win":"19/32","draw":"0","loss":"13/32"}}`},
		{game.Value{Score: exact.Ratio(1, 2)}, true, `{"score":0.5,"exact":{"score":"1/2"}}`},
		{game.Value{}, true, `{"score":0,"exact":{"score":"0"}}`},
	} {
		if got, err := json.Marshal(NewValue(c.value, c.scored)); err != nil || string(got) != c.want {
			t.Errorf("got %s (%v), want %s", got, err, c.want)
		}
	}
}

func TestVerdictTellsAForcedWinFromNoAnswer(t *testing.T) {
	for _, c := range []struct {
		horizon int
		score   exact.Number
		want    string
	}{
		{0, exact.Int(0), "a draw"},
		{0, exact.Int(1), "White wins"},
		{0, exact.Ratio(-1, 2), "Black wins by 1/2"},
		{2, exact.Int(0), "drawn or undecided within 2 turns"},
		{1, exact.Int(-1), "Black forces a win within 1 turn"},
	} {
		about := game.About{Players: [2]string{"White", "Black"}, Scored: true, Horizon: c.horizon}
		if got := Verdict(about, game.Value{Score: c.score}); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestShellReadsQuotedWordsBack(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("needs bash")
	}
	for _, word := range []string{"", "1-5", "1 5", "a|b", "it's", "$HOME `x` \\ \"", "a*b", "~", "tab\t1\x1b[0m\n", "é√", "a;b", "\xff"} {
		quoted := Quote(word)
		got, err := exec.Command(bash, "-c", "printf '[%s]' "+quoted).Output()
		if err != nil || string(got) != "["+word+"]" {
			t.Errorf("%q, quoted as %s, came back as %q (%v)", word, quoted, got, err)
		}
		if Line(quoted) != quoted {
			t.Errorf("%q is not safe for a terminal", quoted)
		}
	}
}

func TestWords(t *testing.T) {
	for _, c := range [][2]string{
		{Line("a\x1b[2J\nb\u202e√"), `a\x1b[2J\nb\u202e√`},
		{Large(0), "0"}, {Large(896_693), "897 k"}, {Large(999_600), "1 M"}, {Large(4_270_000), "4.27 M"},
		{Duration(210 * time.Millisecond), "0.21 s"}, {Duration(395 * time.Second), "6 min 35 s"}, {Duration(100 * time.Hour), "4 days"},
		{Count(1, "task"), "1 task"}, {Count(2048, "task"), "2,048 tasks"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
