package cli_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

func TestValueOnlyGivesOneBestMoveAndTheRestCanFollow(t *testing.T) {
	for _, game := range [][]string{{"--objective", "score"}, {"--level", "3", "--moves", "1-5 2"}, {"--game", "goff", "--moves", "1-2"}} {
		_, fresh := solved(t, game...)
		want := document(t, with("solve", fresh)...)
		state := t.TempDir()
		flags := append([]string{"--state", state}, game...)

		got := document(t, with("solve", flags, "--value-only")...)
		if len(got.Moves) != 1 || !got.Moves[0].Best || !reflect.DeepEqual(got.Value, want.Value) || !reflect.DeepEqual(got.Moves[0].Value, want.Value) {
			t.Fatalf("%v: got %+v, want the value %+v and one move", game, got, want.Value)
		}
		listed := status(t, state).Solves[0]
		if listed.Status != "valued" {
			t.Errorf("%v: status has %+v", game, listed)
		}
		contains(t, listed.Command, "--value-only")
		contains(t, succeed(t, "", with("solve", flags, "--value-only")...), "Answered from the store", "some may be as good")
		contains(t, unconfirmed(t, flags), "no mismatch")
		contains(t, succeed(t, "", with("report", flags, "--no-line")...), "others were not valued", "--value-only")

		whole := document(t, with("solve", flags)...)
		if whole.Stats.TasksResumed == 0 || !reflect.DeepEqual(whole.Moves, want.Moves) {
			t.Errorf("%v: going on gave %+v, want %+v", game, whole, want.Moves)
		}
		if again := document(t, with("solve", flags, "--value-only")...); len(again.Moves) != 1 || again.Stats.Nodes != 0 {
			t.Errorf("%v: from the whole table: %+v", game, again)
		}
	}
}

func TestAValueStaysKnownWhileTheWholeTableIsUnfinished(t *testing.T) {
	state, flags := solved(t, "--moves", late, "--value-only")
	flags = flags[:len(flags)-1]
	// A run that goes on to the whole table first writes totals that say so.
	testkit.EditLedger(t, ledgerPath(t, state), strings.NewReplacer(`,"value_only":true`, "").Replace)
	if listed := status(t, state).Solves[0]; listed.Status != "valued" || !strings.Contains(listed.Command, "--value-only") {
		t.Errorf("status has %+v", listed)
	}
	contains(t, succeed(t, "", "status", "--state", state), "go on to the whole table")
	for _, format := range []string{"text", "html", "csv", "json"} {
		contains(t, succeed(t, "", with("report", flags, "--format", format)...), "19/32", "e5-6")
	}
	contains(t, succeed(t, "", with("solve", flags)...), "With the earlier runs")
}
