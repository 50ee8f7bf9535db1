package words

import (
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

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

func TestBriefIsFromTheMoversSide(t *testing.T) {
	odds, half := game.Value{Win: exact.Ratio(9, 16), Loss: exact.Ratio(1, 4)}, game.Value{Score: exact.Ratio(1, 2)}
	for _, c := range [][2]string{
		{Ranking{about: game.About{}, player: game.First, wins: true}.Brief(odds), "56.3%"},
		{Ranking{about: game.About{}, player: game.Second, wins: true}.Brief(odds), "25%"},
		{Ranking{about: game.About{Scored: true}, player: game.First, wins: true}.Brief(game.Value{Score: exact.Int(1)}), "win"},
		{Ranking{about: game.About{Scored: true}, player: game.Second, wins: true}.Brief(half), "loss by 1/2"},
		{Ranking{about: game.About{Scored: true, Horizon: 2}, player: game.First, wins: true}.Brief(game.Value{}), "undecided"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestWords(t *testing.T) {
	for _, c := range [][2]string{
		{Large(0), "0"}, {Large(896_693), "897 k"}, {Large(999_600), "1 M"}, {Large(4_270_000), "4.27 M"},
		{Duration(0.21), "0.21 s"}, {Duration(395), "6 min 35 s"}, {Duration(100 * 3600), "4 days"}, {Duration(1e9), "31.7 years"},
		{Count(1, "task"), "1 task"}, {Count(2048, "task"), "2,048 tasks"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
