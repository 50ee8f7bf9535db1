package tiqtaqtoe

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

var (
	newSolver = solvertest.NewSolver
	movesOf   = solvertest.Moves
)

// open takes options as "level=3 board=2x3".
func open(t testing.TB, options, moves string) game.Problem {
	t.Helper()
	problem, err := tryOpen(options, moves)
	if err != nil {
		t.Fatal(err)
	}
	return problem
}

func tryOpen(options, moves string) (game.Problem, error) {
	spec := game.Spec{Options: map[string]string{}, Moves: game.SplitMoves(moves)}
	for option := range strings.FieldsSeq(options) {
		name, value, _ := strings.Cut(option, "=")
		spec.Options[name] = value
	}
	return game.Registry{Family()}.Open(spec)
}

func valueOf(t testing.TB, solver game.Solver, p game.Position) game.Value {
	t.Helper()
	result, err := solver.Solve(t.Context(), p, game.Goal{})
	if err != nil || result.Floor {
		t.Fatalf("no exact value: %+v, %v", result, err)
	}
	return result.Value
}

// moment is a position and the moves that lead to it.
type moment struct {
	*rules.Position
	moves []string
}

// randomGame returns every moment of one game. Each kind of move is as likely as
// any other, so that rare pieces occur.
func randomGame(t testing.TB, g game.Game, rng *rand.Rand) (moments []moment) {
	t.Helper()
	p, names := g.Start(), []string(nil)
	for {
		moments = append(moments, moment{p.(*rules.Position), names})
		if p.Kind() == game.End {
			return moments
		}
		var kinds []string
		byKind := map[string][]game.Move{}
		for _, m := range movesOf(t, p) {
			if byKind[m.Kind] = append(byKind[m.Kind], m); len(byKind[m.Kind]) == 1 {
				kinds = append(kinds, m.Kind)
			}
		}
		moves := byKind[kinds[rng.IntN(len(kinds))]]
		m := moves[rng.IntN(len(moves))]
		p, names = m.Next, append(names[:len(names):len(names)], m.Name)
	}
}

// variants lists every level with each option that bears on it.
func variants() (all []string) {
	for _, level := range []string{"1", "2", "3", "4", "5"} {
		for _, objective := range []string{"win", "score", "guarantee"} {
			options := "level=" + level + " objective=" + objective
			all = append(all, options)
			if level >= "3" {
				all = append(all, options+" odds=dice")
			}
			if level >= "4" {
				all = append(all, options+" observer=last", options+" observer=last odds=dice")
			}
		}
	}
	return all
}
