package cli_test

import (
	"encoding/csv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// layered is about the smallest solve that rests on layers.
var layered = []string{"--level", "3", "--board", "2x5", "--objective", "score"}

// tableAlone returns a state with that solve's table of rounds, and no memo to stand in for it.
func tableAlone(t *testing.T, game []string) (state, table string) {
	t.Helper()
	state, _ = solved(t, append([]string{"--value-only"}, game...)...)
	tables, _ := filepath.Glob(filepath.Join(state, "solves/*/rounds"))
	if err := os.RemoveAll(filepath.Join(state, "memo")); err != nil || len(tables) != 1 {
		t.Fatal(tables, err)
	}
	return state, strings.TrimPrefix(tables[0], state)
}

func TestOtherCommandsReadTheTableOfRounds(t *testing.T) {
	t.Parallel()
	state, table := tableAlone(t, layered)
	listed := decode[struct{ Solves []struct{ Bytes, Nodes int } }](t, succeed(t, "", "status", "--json", "--state", state))
	if size := len(contents(t, state+table)); listed.Solves[0].Bytes <= size {
		t.Errorf("status gives %d bytes on disk, and the table alone has %d", listed.Solves[0].Bytes, size)
	}
	for _, verb := range []string{"analyze", "solve"} {
		later := with(verb, layered, "--moves", "1-2 c1-3 4-9 c2-7 5", "--threads", "1")
		alone, helped := document(t, append(later, "--state", t.TempDir())...), document(t, append(later, "--state", state)...)
		if !reflect.DeepEqual(alone.Moves, helped.Moves) || helped.Stats.Nodes >= alone.Stats.Nodes {
			t.Errorf("%s: %+v in %d nodes with the table, and %+v in %d without", verb, helped.Value, helped.Stats.Nodes, alone.Value, alone.Stats.Nodes)
		}
	}
	file := filepath.Join(t.TempDir(), "rounds.jsonl")
	summary := decode[struct{ Rows, Nodes int }](t, succeed(t, "", with("export", layered, "--rounds", "--output", file, "--state", state, "--json")...))
	// A few boards are not recognised as the twins that they are, and are searched.
	if summary.Nodes > listed.Solves[0].Nodes/50 || summary.Rows != strings.Count(string(contents(t, file)), "\n") || summary.Rows == 0 {
		t.Errorf("export --rounds: %+v", summary)
	}
	succeed(t, "", "clean", "--all", "--state", state)
	if left, _ := filepath.Glob(filepath.Join(state, "solves/*")); left != nil {
		t.Errorf("clean left %v", left)
	}
}

func TestASpoiledTableOfRoundsGivesTheRightValueOrTheCause(t *testing.T) {
	testkit.Full(t)
	t.Parallel()
	sound, table := tableAlone(t, layered)
	other, otherTable := tableAlone(t, append(slices.Clone(layered), "--objective", "guarantee"))
	const later = "1-2 c1-3 4-9 c2-7 5"
	readers := []reader{
		jsonReader("value moves", with("analyze", layered, "--moves", later)...),
		jsonReader("value moves", with("solve", layered, "--moves", later)...),
		jsonReader("value moves", with("solve", layered)...),
	}
	var wants []string
	for _, read := range readers {
		wants = append(wants, read(t, copyOf(t, sound)).Stdout)
	}
	for name, spoil := range map[string]harm{"edited": edit, "bit": harms["a bit changed"], "cut": harms["cut short"], "swapped": harms["swapped"]} {
		state := copyOf(t, sound)
		spoil(t, rand.New(rand.NewPCG(1, 22)), state+table, other+otherTable)
		for i, read := range readers {
			got := read(t, copyOf(t, state))
			explained := got.Code == 1 && strings.Contains(got.Stderr, "the table of rounds") && namesTheCause.MatchString(got.Stderr)
			if (got.Code != 0 || got.Stdout != wants[i]) && !explained {
				t.Errorf("%s, reader %d: got %+v, want %s", name, i, got, wants[i])
			}
		}
	}
}

func TestExportRoundsGivesEachBoardItsValue(t *testing.T) {
	t.Parallel()
	rows, err := csv.NewReader(strings.NewReader(succeed(t, "", "export", "--rounds", "--output", "-"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	// The published analysis gives this board.
	i := slices.IndexFunc(rows, func(row []string) bool { return row[0] == "start:xxo/xxo/o..:o" })
	if want := []string{"O", "0.5", "0", "0.5", "'1/2", "'0", "'1/2"}; i < 0 || !slices.Equal(rows[i][2:], want) {
		t.Errorf("row %d of %d is %v, want %v", i, len(rows), rows[max(i, 0)], want)
	}
	fail(t, 2, []string{"export", "--rounds", "--output", "-", "--game", "goff"}, "has no table of rounds")
	fail(t, 2, []string{"export", "--rounds", "--output", "-", "--depth", "2"}, "leave out --depth")
}

func TestTheOpponentIsPerfectOnALargeBoardOnceItIsSolved(t *testing.T) {
	testkit.Full(t)
	t.Parallel()
	game := []string{"--level", "4", "--board", "2x5", "--line", "2", "--objective", "score"}
	state, _ := tableAlone(t, game)
	for state, guesses := range map[string]bool{t.TempDir(): true, state: false} {
		out := testkit.Run(t, "quit\n", with("play", game, "--as", "second", "--state", state)...)
		if out.Code != 0 || strings.Contains(out.Stdout, "guess") != guesses {
			t.Errorf("it should guess: %v, and gave %+v", guesses, out)
		}
	}
}
