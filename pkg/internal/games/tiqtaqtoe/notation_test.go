package tiqtaqtoe

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

func TestMovesAsPeopleTypeThem(t *testing.T) {
	const full = "1 2 3 4 5 6 7 e7-8 9"
	for _, c := range [][3]string{
		{"", " TL,c  9-2 , E2-BL", "1 5 2-9 e2-7"},
		{"", "5 - 1 e7-5", "1-5 e5-7"},
		{"level=3", "C-1 Cc-9", "1-5 c5-9"},
		{"", "START:XO./.x./...:O 9", "start:xo./.x./...:o 9"},
		{"level=4", full + " R", full + " found:xox/oxo/ppx rotated"},
		{"level=5", full + " s8 @O rotated:TL", full + " found:xox/oxo/ppx standard:7 @o rotated:1"},
		{"level=5", full + " @ooo/xxx/oxx", full + " @ooo/xxx/oxx"},
	} {
		if got := strings.Join(open(t, c[0], c[1]).Spec.Moves, " "); got != c[2] {
			t.Errorf("%q was read as %q, want %q", c[1], got, c[2])
		}
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	const full = "1 2 3 4 5 6 7 e7-8 9"
	for _, c := range [][3]string{
		{"", "1 5 5", `move 3, "5", is not legal: square 5 is not open. Legal moves include 2, 3, 4, 2-3`},
		{"", "10", "no square 10"},
		{"", "1-1", "must differ"},
		{"", "1 2 e1-3", "X's own die"},
		{"", "1 e1-2 e2-3", "already taken part"},
		{"", "1 c1-2", "--level 3"},
		{"", "start:x../.../...:o e1-2", "square 1 is locked"},
		{"", "1 start:x../.../...:o", "must come first"},
		{"", "start:x../...:o", "3 rows of 3"},
		{"", "1 @x../.../...", "no observation"},
		{"", full + " @xox/oxo/xxx", "cannot give"},
		{"", full + " @xox/oxo/xox 1", "the game is over"},
		{"level=4", full + " standard @ooo/xxx/oxx", "cannot give"},
		{"level=5", full + " s1 @o", "cannot show"},
		{"board=3x4", "tl", "only on 3x3"},
		{"board=2x2", "", "pass --line 2"},
		{"board=5x4", "", "16 squares"},
		{"board=big", "", "like 3x4"},
		{"line=1", "", "from 2 to 3"},
		{"level=6", "", "choose from 1, 2, 3, 4, 5"},
		{"heaps=1", "", "has no --heaps"},
	} {
		_, err := tryOpen(c[0], c[1])
		if input := new(game.InputError); !errors.As(err, &input) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %q: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestEveryListedMoveCanBePlayedByName(t *testing.T) {
	for seed, options := range variants() {
		for _, at := range randomGame(t, open(t, options, "").Game, rand.New(rand.NewPCG(uint64(seed), 6))) {
			moves := movesOf(t, at)
			for _, m := range moves[:min(len(moves), 40)] {
				if played, err := at.Play(m.Name); err != nil || played.Name != m.Name || played.Next.Key() != m.Next.Key() {
					t.Fatalf("%s, after %v: %s was played as %s, %v", options, at.moves, m.Name, played.Name, err)
				}
			}
		}
	}
}
