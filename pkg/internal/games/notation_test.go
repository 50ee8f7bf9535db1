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
