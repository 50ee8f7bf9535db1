package explain_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/explain"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

// open takes options as "game=goff" or "level=3 odds=dice".
func open(t *testing.T, options, moves string) game.Position {
	t.Helper()
	spec := game.Spec{Options: map[string]string{}, Moves: game.SplitMoves(moves)}
	for option := range strings.FieldsSeq(options) {
		name, value, _ := strings.Cut(option, "=")
		spec.Options[name] = value
	}
	spec.Game = spec.Options["game"]
	delete(spec.Options, "game")
	problem, err := games.Builtin().Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	return problem.Root
}

func TestStatesAsTheyAreWritten(t *testing.T) {
	for _, c := range []struct{ options, moves, standard, rotated string }{
		{"", "", "|0⟩", ""},
		{"level=4", "1-5", "(|X₁⟩ + |X₅⟩)/√2", "(|+₁⟩ + |−₁⟩ + |+₅⟩ + |−₅⟩)/2"},
		{"level=4", "7 e7-2", "(|X₂O₇⟩ - |O₂X₇⟩)/√2", "(|+₂−₇⟩ - |−₂+₇⟩)/√2"},
		{"level=4", "1 c1-2 3", "(|X₂⟩ - |O₂⟩)/√2 ⊗ |X₃⟩", "|−₂⟩ ⊗ (|+₃⟩ + |−₃⟩)/√2"},
		{"level=3", "1-9 c1-5", "((1-√2)/2|X₁⟩ + 1/2|X₅⟩ - √2/2|O₅⟩ + √2/2|X₉⟩)/√((4-√2)/2)", ""},
		{"level=4 board=3x4", "start:xo../..../....:o 12", "|X₁O₂⟩ ⊗ |O₁₂⟩", "|X₁O₂⟩ ⊗ (|+₁₂⟩ - |−₁₂⟩)/√2"},
		{"game=goff", "1-2 2-3 5-6", "(|X1:1,O2:2⟩ + |X1:1,O2:3⟩ + |X1:2,O2:3⟩) ⊗ (|X3:5⟩ + |X3:6⟩)", ""},
		{"game=goff", "1-2 1-2", "(|X1:1,O2:2⟩ + |X1:2,O2:1⟩)", ""},
		{"game=goff", "1-2 1-2 @1", "|O2:1,X1:2⟩", ""},
		{"game=quantum-tictactoe", "1|2 2|3", "|1,2⟩ + |1,3⟩ + |2,3⟩", ""},
	} {
		e, rotated := explain.Of(open(t, c.options, c.moves)), ""
		if e.Rotated != nil {
			rotated = e.Rotated.State
		}
		if e.State != c.standard || rotated != c.rotated {
			t.Errorf("%s after %q: got %s and %s, want %s and %s", c.options, c.moves, e.State, rotated, c.standard, c.rotated)
		}
		if strings.HasPrefix(c.options, "game=") && len(e.Squares)+len(e.Lines) > 0 {
			t.Errorf("%s has no chance, yet it has odds", c.options)
		}
	}
}

// outcome is a classical board, as the mark on each square from 1, and its chance.
type outcome struct {
	marks  map[int]game.Player
	chance exact.Number
}

var (
	termText    = regexp.MustCompile(`(\S*?)\|(\S*?)⟩`)
	markText    = regexp.MustCompile(`([XO+−])([₀-₉])`)
	divisorText = regexp.MustCompile(`⟩\)/(√?)(.*)$`)
)

// born reads a printed state back, and squares its amplitudes.
func born(t *testing.T, state string) (outcomes []outcome) {
	t.Helper()
	number := func(text string) exact.Number {
		n, err := exact.Parse(text)
		if err != nil {
			t.Fatalf("in %s: %v", state, err)
		}
		return n
	}
	norm := exact.Int(1)
	if m := divisorText.FindStringSubmatch(state); m != nil {
		if strings.HasPrefix(m[2], "(") {
			m[2] = m[2][1 : len(m[2])-1]
		}
		if norm = number(m[2]); m[1] == "" {
			norm = norm.Mul(norm)
		}
	}
	for _, term := range termText.FindAllStringSubmatch(strings.TrimPrefix(state, "("), -1) {
		o := outcome{map[int]game.Player{}, exact.Int(1).Div(norm)}
		if size := strings.TrimPrefix(term[1], "-"); size != "" {
			o.chance = o.chance.Mul(number(size)).Mul(number(size))
		}
		for _, mark := range markText.FindAllStringSubmatch(term[2], -1) {
			square := int([]rune(mark[2])[0] - '₀')
			if o.marks[square] = game.First; mark[1] == "O" || mark[1] == "−" {
				o.marks[square] = game.Second
			}
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

func TestKetsGiveTheFiguresOfThePhysicsAppendix(t *testing.T) {
	const halfCancelled = "start:xox/.o./.x.:o 4-6 c4-7 9 found:xox/.o./hxo"
	for _, c := range []struct {
		name, moves string
		part        int
		rotated     bool
		want        string
	}{
		{"half-entangled", "2-9 e2-7", 0, false, "0.25 0.25 0.25 0.25"},
		{"half-cancelled", "1-9 c1-5", 0, false, "0.03 0.19 0.39 0.39"},
		{"twice half-cancelled", "1-2 c1-5 9 c2-6", 0, false, "0.03 0.03 0.16 0.32 0.16 0.32"},
		{"a half-cancelled item", halfCancelled, 1, false, "0.67 0.33"},
		{"a half-cancelled item, rotated", halfCancelled, 1, true, "0.97 0.03"},
	} {
		e := explain.Of(open(t, "level=5", c.moves))
		if c.rotated {
			e.View = *e.Rotated
		}
		var figures []string
		for _, o := range born(t, e.Parts[c.part].State) {
			figures = append(figures, o.chance.Decimal(2))
		}
		if got := strings.Join(figures, " "); got != c.want {
			t.Errorf("%s: %s gives %s, want %s", c.name, e.Parts[c.part].State, got, c.want)
		}
	}
	// Given that no cancel fails, the chances are exact fifths, and exact sixths.
	for moves, want := range map[string][]int64{"1-9 c1-5": {1, 2, 2}, "1-2 c1-5 9 c2-6": {1, 2, 1, 2}} {
		outcomes := born(t, explain.Of(open(t, "level=3", moves)).Parts[0].State)
		held := outcomes[len(outcomes)-len(want):]
		for i, o := range held {
			if !o.chance.Equal(held[0].chance.Mul(exact.Int(want[i]))) {
				t.Errorf("after %s the terms are not as %v: %v", moves, want, held)
			}
		}
	}
}

// agree checks every square and line of v against sums over all the outcomes.
func agree(t *testing.T, what string, v explain.View, outcomes []outcome) {
	t.Helper()
	lines := slices.Clone(v.Lines)
	for _, s := range v.Squares {
		lines = append(lines, explain.Line{Cells: []int{s.Cell}, Marks: s.Marks})
	}
	if len(lines) != 8+9 {
		t.Fatalf("%s: %d squares and %d lines", what, len(v.Squares), len(v.Lines))
	}
	for _, line := range lines {
		for player := range game.Player(2) {
			var sum exact.Number
			for _, o := range outcomes {
				if !slices.ContainsFunc(line.Cells, func(cell int) bool { mark, ok := o.marks[cell+1]; return !ok || mark != player }) {
					sum = sum.Add(o.chance)
				}
			}
			if !sum.Equal(line.Marks[player]) {
				t.Fatalf("%s: cells %v have %v for player %d, but the outcomes give %v\n%s", what, line.Cells, line.Marks[player], player, sum, v.State)
			}
		}
	}
}

// product multiplies out the printed parts of a state.
func product(t *testing.T, v explain.View) []outcome {
	t.Helper()
	all := []outcome{{nil, exact.Int(1)}}
	for _, part := range v.Parts {
		var more []outcome
		for _, term := range born(t, part.State) {
			for _, o := range all {
				marks := map[int]game.Player{}
				maps.Copy(marks, o.marks)
				maps.Copy(marks, term.marks)
				more = append(more, outcome{marks, o.chance.Mul(term.chance)})
			}
		}
		all = more
	}
	return all
}

// observe plays an observation out by the game's own moves, reading everything in one mode.
func observe(t *testing.T, p game.Position, mode string, chance exact.Number) (outcomes []outcome) {
	t.Helper()
	moves := solvertest.Moves(t, p)
	if p.Kind() == game.Chance {
		for _, m := range moves {
			outcomes = append(outcomes, observe(t, m.Next, mode, chance.Mul(m.Chance))...)
		}
		return outcomes
	}
	if i := slices.IndexFunc(moves, func(m game.Move) bool { return m.Kind == mode }); i >= 0 {
		return observe(t, moves[i].Next, mode, chance)
	}
	marks := map[int]game.Player{}
	for i, cell := range p.Board().Cells {
		for _, mark := range cell.Marks {
			marks[i+1] = mark.Player
		}
	}
	return []outcome{{marks, chance}}
}

func TestOddsAreSumsOverTheOutcomesAndSquaresOfTheAmplitudes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	observations := 0
	for _, options := range slices.Repeat([]string{"level=2", "level=3", "level=3 odds=dice", "level=4", "level=5", "level=5 odds=dice"}, 3) {
		what := options + " after"
		for p := open(t, options, ""); p.Kind() != game.End; {
			e, moves := explain.Of(p), solvertest.Moves(t, p)
			views := map[string]*explain.View{"standard": &e.View, "rotated": e.Rotated}
			// At any other chance, a mode has been chosen already.
			observing := p.Kind() == game.Chance && (e.Rotated == nil || moves[0].Kind == "locate")
			for mode, v := range views {
				if v != nil && !strings.Contains(options, "dice") {
					agree(t, what, *v, product(t, *v))
				}
				if v != nil && (observing || moves[0].Kind == "standard") {
					agree(t, what, *v, observe(t, p, mode, exact.Int(1)))
					observations++
				}
			}
			// The later half of the list has the entangling and cancelling moves.
			m := moves[max(rng.IntN(len(moves)), rng.IntN(len(moves)))]
			what, p = what+" "+m.Name, m.Next
		}
	}
	if observations < 50 {
		t.Errorf("only %d observations were compared", observations)
	}
}

// The write-up works this row out as 25%, but squares 5 and 6 are a pair.
func TestTheMiddleRowOfThePublishedBoardIsImpossible(t *testing.T) {
	text, err := json.Marshal(explain.Of(open(t, "", "1 5 2-9 e2-7 e5-6 3 4-8")))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`{"square":6,"x":0.5,"o":0.5,"empty":0,"exact":{"x":"1/2","o":"1/2","empty":"0"}`,
		`{"squares":[4,5,6],"x":0,"o":0,`,
		`{"squares":[1,5,9],"x":0.25,"o":0,"exact":{"x":"1/4","o":"0"},"percent":{"x":"25.00%","o":"0.00%"}}`,
	} {
		if !strings.Contains(string(text), want) {
			t.Errorf("no %s in %s", want, text)
		}
	}
}
