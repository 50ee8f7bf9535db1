package games_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// variants has every family, with the options that change its notation.
func variants() []game.Spec {
	options := map[string][]map[string]string{
		"tiqtaqtoe":     {{"level": "1"}, {"level": "3"}, {"level": "4"}, {"level": "5"}, {"level": "5", "board": "3x4"}},
		"online":        {{"quantumness": "1"}, {"quantumness": "3", "decoherence": "3"}},
		"quantum-chess": {{"turns": "1"}, {"turns": "1", "fen": "1Rk/3/P2/1K1 w"}},
	}
	var specs []game.Spec
	for _, family := range games.Builtin() {
		if options[family.Name] == nil {
			specs = append(specs, game.Spec{Game: family.Name})
		}
		for _, o := range options[family.Name] {
			specs = append(specs, game.Spec{Game: family.Name, Options: o})
		}
	}
	return specs
}

// readBack checks that a position's printed moves name that same position.
func readBack(t *testing.T, problem game.Problem) {
	t.Helper()
	spec := problem.Spec
	spec.Moves = game.SplitMoves(strings.Join(spec.Moves, " "))
	again, err := games.Builtin().Open(spec)
	if err != nil {
		t.Fatalf("%v: %v", problem.Spec, err)
	}
	if !slices.Equal(again.Spec.Moves, problem.Spec.Moves) || !reflect.DeepEqual(again.Root.Board(), problem.Root.Board()) {
		t.Fatalf("%v came back as %v", problem.Spec, again.Spec)
	}
	if board := problem.Root.Board(); draw.SVG(board) == "" || !strings.Contains(draw.Text(terminal.Style{}, board), strings.Fields(board.Status)[0]) {
		t.Fatalf("%v is not drawn", problem.Spec)
	}
}

// randomGame returns the moves of a seeded game, of at most that length.
func randomGame(t testing.TB, spec game.Spec, seed uint64, length int) []string {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	for range length {
		problem, err := games.Builtin().Open(spec)
		if err != nil {
			t.Fatalf("%v: %v", spec, err)
		}
		moves, err := problem.Root.Moves()
		if err != nil || len(moves) == 0 {
			break
		}
		spec.Moves = append(spec.Moves, moves[random.IntN(len(moves))].Name)
	}
	return spec.Moves
}

// FuzzMoves is seeded with random games of every family, cut off at every length.
func FuzzMoves(f *testing.F) {
	specs := variants()
	for i, spec := range specs {
		length := 40
		if spec.Game == "quantum-chess" {
			length = 6
		}
		moves := randomGame(f, spec, uint64(i), length)
		for end := range len(moves) + 1 {
			f.Add(uint8(i), strings.Join(moves[:end], " "))
		}
		for _, odd := range []string{"TL, c 9 - 2", "start:xo./.x./...:o 9", "@ @: | - e c", "@99999999999999999999:a1", "1-1 0 17", "\xff\x00", "E2E4 | d2d4"} {
			f.Add(uint8(i), odd)
		}
	}
	f.Fuzz(func(t *testing.T, variant uint8, text string) {
		spec := specs[int(variant)%len(specs)]
		spec.Moves = game.SplitMoves(text)
		problem, err := games.Builtin().Open(spec)
		if err == nil {
			readBack(t, problem)
		} else if !errors.As(err, new(*game.InputError)) {
			t.Fatalf("%v: %v is not an input error", spec, err)
		}
	})
}

func TestInputAsPeopleWriteIt(t *testing.T) {
	const published = "1 5 2-9 e2-7 e5-6 3 4-8"
	const located = "start:xox/.o./.x.:o 4-6 c4-7 9 found:xox/.o./hxo"
	for _, c := range []struct{ game, option, value, typed, want string }{
		{typed: "TL C TM+BR TM→BL C->MR TR ML + BM", want: published},
		{typed: "1 5 2—9 2 → 7 e5−6 ３ 4 ‑ 8", want: published},
		{typed: "start 1;5", want: "1 5"},
		{typed: "“Start”", want: ""},
		{typed: "'1-5", want: "1-5"},
		{typed: "‘1 - 5’ “2”", want: "1-5 2"},
		{typed: `["1", "5"] # from a list` + "\n\u200b9", want: "1 5 9"},
		{typed: published + " @xxo/xxo/o··", want: published + " @xxo/xxo/o.."},
		{typed: published + " @xxo/xxo/o", want: published + " @xxo/xxo/o.."},
		{typed: published + " XXO/XXO/O… 8", want: published + " @xxo/xxo/o.. 8"},
		{typed: published + " @xxo/xxo", want: "refused"},
		{typed: published + " @xxo/xxo/", want: "refused"},
		{typed: "1.0,5.0,,", want: "1 5"},
		{typed: "1,#REF!,5", want: "refused"},
		{typed: "1. 5", want: "refused"},
		{typed: "1→5", want: "refused"},
		{option: "level", value: "“3”", typed: "1 c1→2", want: "1 c1-2"},
		{option: "level", value: "5", typed: "start:xox/.o./.x.:o 4-6 c4-7 9 found:xox/·o·/hxo", want: located},
		{option: "level", value: "4", typed: "1-9 2 3 4 5 6 7 8 found:xox/oxo/xo", want: "1-9 2 3 4 5 6 7 8 found:xox/oxo/xo."},
		{option: "board", value: "'3×4'", typed: "12", want: "12"},
		{game: "Goff", typed: "TL+C 1−5 5", want: "1-5 1-5 @5"},
		{game: "Quantum Chess", typed: "e2–e4 ¦ d2→d4 1:e2e4", want: "d2d4|e2e4 @1:e2e4"},
		{game: "chess", option: "fen", value: `[FEN "1rk/P2/3/K2 w – – 0 1"]`, typed: "a3xb4=Q|a3a4=N", want: "a3a4n|a3b4q"},
		{game: "nim", option: "heaps", value: "[1; 2]", typed: "A1 | b2", want: "a1|b2"},
	} {
		spec := game.Spec{Game: c.game, Moves: game.SplitMoves(c.typed)}
		if c.option != "" {
			spec.Options = map[string]string{c.option: c.value}
		}
		problem, err := games.Builtin().Open(spec)
		if got := strings.Join(problem.Spec.Moves, " "); (err != nil) != (c.want == "refused") || err == nil && got != c.want {
			t.Errorf("%q was read as %q (%v), want %q", c.typed, got, err, c.want)
		}
	}
}
