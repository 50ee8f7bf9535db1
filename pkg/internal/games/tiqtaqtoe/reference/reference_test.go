package reference

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
)

func rules(level, rows, cols, line int) Rules {
	return Rules{Level: level, Rows: rows, Cols: cols, Line: line, Objective: "win", Odds: "born", Observer: "next"}
}

func withDice(r Rules) Rules {
	r.Odds = "dice"
	return r
}

func outcomes(t *testing.T, r Rules, moves string) map[string]exact.Number {
	t.Helper()
	chances, err := New(r).Moves(strings.Fields(moves))
	if err != nil {
		t.Fatal(err)
	}
	return chances
}

func TestAppendixFigures(t *testing.T) {
	type odds = map[string]string
	for _, c := range []struct {
		name  string
		rules Rules
		moves string
		want  odds // Fractions, or decimals to two places.
	}{
		{"half-entangle", rules(2, 1, 3, 3), "1-2 e2-3", odds{"@xo.": "1/4", "@x.o": "1/4", "@.xo": "1/4", "@.ox": "1/4"}},
		{"half-cancel", rules(3, 1, 3, 3), "1-2 c2-3", odds{"@.x.": "0.03", "@..x": "0.19", "@..o": "0.39", "@x..": "0.39"}},
		{"a full cancel never fails", rules(3, 1, 2, 2), "1 c1-2", odds{"@.x": "1/2", "@.o": "1/2"}},
		{"a pair, standard", rules(4, 1, 2, 2), "1 e1-2 found:pp standard", odds{"@xo": "1/2", "@ox": "1/2"}},
		{"a pair is a singlet", rules(4, 1, 2, 2), "1 e1-2 found:pp rotated", odds{"@xo": "1/2", "@ox": "1/2"}},
		{"a singlet around another piece", rules(5, 1, 3, 3), "1-2 e1-3 found:p.p rotated:1", odds{"@x": "1/2", "@o": "1/2"}},
		{"definite, rotated", rules(4, 1, 2, 2), "1-2 found:x. rotated", odds{"@x.": "1/2", "@o.": "1/2"}},
		{"cancelled by O, rotated", rules(4, 1, 2, 2), "1 c1-2 found:.c rotated", odds{"@.o": "1"}},
		{"cancelled by X, rotated", rules(4, 1, 2, 2), "start:..:o 1 c1-2 found:.c rotated", odds{"@.x": "1"}},
		{"half-cancelled, standard", rules(5, 1, 3, 3), "1-2 c2-3 found:..h standard:3", odds{"@x": "1/3", "@o": "2/3"}},
		{"half-cancelled, rotated", rules(5, 1, 3, 3), "1-2 c2-3 found:..h rotated:3", odds{"@x": "0.03", "@o": "(3 + 2√2)/6"}},
		{"dice, rotated", withDice(rules(5, 1, 3, 3)), "1-2 c2-3 found:..h rotated:3", odds{"@x": "1/36", "@o": "35/36"}},
		{"dice, half-cancel", withDice(rules(3, 1, 3, 3)), "1-2 c2-3", odds{"@.x.": "1/36", "@..x": "7/36", "@..o": "7/18", "@x..": "7/18"}},
		{"dice, twice", withDice(rules(4, 1, 5, 5)), "1-2 c1-3 5 c2-4",
			odds{"found:x...x": "1/36", "found:.x..x": "1/36", "found:..h.x": "17/36", "found:...hx": "17/36"}},
		{"dice, mixed", withDice(rules(4, 1, 5, 5)), "1-2 e1-3 5 c2-4",
			odds{"found:ox..x": "1/72", "found:.xo.x": "1/72", "found:p.p.x": "7/18", "found:o..hx": "7/24", "found:..ohx": "7/24"}},
	} {
		got := outcomes(t, c.rules, c.moves)
		if !maps.EqualFunc(got, c.want, func(n exact.Number, want string) bool { return n.String() == want || n.Decimal(2) == want }) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestAppendixFiguresGivenSuccess(t *testing.T) {
	for _, c := range []struct {
		cols     int
		moves    string
		failures []string
		want     map[string]string
	}{
		{3, "1-2 c2-3", []string{"@.x."}, map[string]string{"@..x": "1/5", "@..o": "2/5", "@x..": "2/5"}},
		{5, "1-2 c1-3 5 c2-4", []string{"@x...x", "@.x..x"}, map[string]string{"@..x.x": "1/6", "@..o.x": "1/3", "@...xx": "1/6", "@...ox": "1/3"}},
	} {
		got, success := outcomes(t, rules(3, 1, c.cols, c.cols), c.moves), one
		for _, name := range c.failures {
			if got[name].Decimal(2) != "0.03" {
				t.Errorf("%s: %s has chance %v, want about 0.03", c.moves, name, got[name])
			}
			success = success.Sub(got[name])
			delete(got, name)
		}
		if !maps.EqualFunc(got, c.want, func(n exact.Number, want string) bool { return n.Div(success).String() == want }) {
			t.Errorf("%s: got %v out of %v, want %v", c.moves, got, success, c.want)
		}
	}
}

func TestChancesSumToOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 100 {
		r := rules(1+i%5, 3, 3+i/80, 3)
		if i%2 == 1 {
			r = withDice(r)
		}
		s, events := New(r), 0
		var moves []string
		for {
			chances, err := s.Moves(moves)
			if err != nil {
				t.Fatal(err)
			}
			if len(chances) == 0 {
				break
			}
			var sum exact.Number
			for _, chance := range chances {
				sum = sum.Add(chance)
			}
			if sum.Equal(one) {
				events++
			} else if !sum.IsZero() {
				t.Fatalf("%v after %v: the chances sum to %v", r, moves, sum)
			}
			moves = append(moves, slices.Sorted(maps.Keys(chances))[random.IntN(len(chances))])
		}
		if events == 0 {
			t.Fatalf("%v: the game %v has no observation", r, moves)
		}
	}
}

func TestKnownValues(t *testing.T) {
	for _, c := range []struct {
		rules            Rules
		moves, win, loss string
	}{
		{rules(3, 2, 2, 2), "", "(10 - √2)/14", "(4 + √2)/14"},
		{rules(4, 2, 3, 2), "", "(62056 - 6431√2)/87808", "(23944 + 6651√2)/87808"},
		{rules(5, 2, 3, 2), "", "(306 - 49√2)/448", "(102 + 59√2)/448"},
		{rules(1, 3, 3, 3), "1-5", "1", "0"},
		{rules(2, 3, 3, 3), "start:xxo/xxo/o..:o 8-9", "1/2", "1/2"},
		{rules(2, 3, 3, 3), "1 5 2-9 e2-7 e5-6 3 4-8", "19/32", "13/32"},
		{rules(5, 1, 3, 3), "1 2 3 found:xox rotated:2 @ooo", "0", "1"},
	} {
		t.Run(c.moves, func(t *testing.T) {
			v, err := crosscheck.Value(t.Context(), New(c.rules), strings.Fields(c.moves))
			if err != nil || v.Win.String() != c.win || v.Loss.String() != c.loss {
				t.Errorf("%v: got %v (%v), want win %s, loss %s", c.rules, v, err, c.win, c.loss)
			}
		})
	}
}

func TestIllegalMoves(t *testing.T) {
	for _, moves := range []string{"1 1", "1 c1-2", "1 2 e1-3", "1 e1-2 3 e1-4", "1 2 3 4 @xx/oo", "1 start:../..:x", "start:...:x", "start:../..:z"} {
		if _, err := crosscheck.Value(t.Context(), New(rules(2, 2, 2, 2)), strings.Fields(moves)); err == nil {
			t.Errorf("%q was accepted", moves)
		}
	}
}

// countdown ends after a number of looks, so at a repeatable point of a search.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingLeavesTheTablesSound(t *testing.T) {
	r := rules(4, 2, 3, 2)
	r.Objective = "score"
	want, err := crosscheck.Value(t.Context(), New(r), nil)
	if err != nil {
		t.Fatal(err)
	}
	s := New(r)
	for range 3 {
		if _, err := crosscheck.Value(&countdown{t.Context(), 0}, s, nil); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
	}
	if got, err := crosscheck.Value(t.Context(), s, nil); err != nil || !got.Equal(want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}

func TestThreadsShareATinyMemo(t *testing.T) {
	s, err := NewLarge(rules(1, 3, 3, 3), game.SolverConfig{Memory: 256 << 10, Threads: 4})
	if err != nil {
		t.Fatal(err)
	}
	var threads sync.WaitGroup
	for range 4 {
		threads.Go(func() {
			if v, err := crosscheck.Value(t.Context(), s, []string{"1-6"}); err != nil || v.String() != "win 27/32, loss 5/32" {
				t.Errorf("got %v (%v)", v, err)
			}
		})
	}
	threads.Wait()
}
