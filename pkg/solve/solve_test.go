package solve_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/solve"
)

func open(t *testing.T, name string, options map[string]string) *solve.Game {
	t.Helper()
	g, err := solve.Open(name, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g
}

// One solver answers for every moment of a game, at once and whatever the horizon has become.
func TestEveryGameGivesTheReferenceValues(t *testing.T) {
	for _, spec := range []game.Spec{
		{Game: "tiqtaqtoe", Options: map[string]string{"level": "5", "board": "2x2", "line": "2"}},
		{Game: "goff", Moves: strings.Fields("1-9 1-3 1-3 @1")},
		{Game: "quantum-chess", Options: map[string]string{"fen": "3/3/KQk w", "turns": "2"}},
		{Game: "quantum-tictactoe", Options: map[string]string{"board": "2x2", "line": "2"}},
		{Game: "quantum-nim", Options: map[string]string{"heaps": "1,2"}},
	} {
		g := open(t, spec.Game, spec.Options)
		var checks sync.WaitGroup
		for range 6 {
			problem, err := games.Builtin().Open(spec)
			if err != nil {
				t.Fatal(err)
			}
			played := strings.Join(spec.Moves, " ")
			checks.Go(func() {
				want, _ := problem.Game.Reference(t.Context(), problem.Spec.Moves)
				if got, err := g.Value(t.Context(), played); err != nil || !got.Equal(want) {
					t.Errorf("%s after %q is %v (%v), want %v", problem.Spec.Game, played, got, err, want)
				}
			})
			moves, err := g.Moves(t.Context(), played)
			if all, _ := problem.Root.Moves(); err != nil || len(moves) != len(all) {
				t.Fatalf("%s after %q has %d moves (%v), want %d", spec.Game, played, len(moves), err, len(all))
			}
			if len(moves) == 0 {
				break
			}
			last := moves[len(moves)-1]
			spec.Moves = append(problem.Spec.Moves[:len(problem.Spec.Moves):len(problem.Spec.Moves)], last.Name)
			if want, _ := problem.Game.Reference(t.Context(), spec.Moves); !last.Value.Equal(want) || moves[0].Best != (problem.Root.Kind() == game.Decision) {
				t.Errorf("%s after %q: %s is %v, want %v; the first is best: %t", spec.Game, played, last.Name, last.Value, want, moves[0].Best)
			}
		}
		checks.Wait()
	}
}

func TestFailuresAreErrors(t *testing.T) {
	value := func(ctx context.Context, g *solve.Game, moves string) error {
		_, err := g.Value(ctx, moves)
		return err
	}
	_, unknown := solve.Open("go", nil)
	_, badOption := solve.Open("goff", map[string]string{"level": "3"})
	g := open(t, "tiqtaqtoe", nil)
	for _, err := range []error{unknown, badOption, value(t.Context(), g, "1 1"), value(t.Context(), open(t, "quantum-chess", nil), "")} {
		if !errors.As(err, new(*game.InputError)) {
			t.Errorf("got %v, want bad input", err)
		}
	}
	g.Memory = 1
	if err := value(t.Context(), g, ""); !errors.As(err, new(*game.MemoryError)) {
		t.Errorf("with no memory: %v", err)
	}
	g.Memory = 0
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := value(ended, g, ""); !errors.Is(err, context.Canceled) {
		t.Errorf("with an ended context: %v", err)
	}
	g.Close()
	if value(t.Context(), g, "") == nil {
		t.Error("a closed game searched")
	}
}
