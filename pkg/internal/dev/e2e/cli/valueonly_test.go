package cli_test

import (
	"reflect"
	"testing"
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
		contains(t, succeed(t, "", with("verify", flags, "--budget", "200ms")...), "no mismatch")
		fail(t, 2, with("report", flags), "not finished")

		whole := document(t, with("solve", flags)...)
		if whole.Stats.TasksResumed == 0 || !reflect.DeepEqual(whole.Moves, want.Moves) {
			t.Errorf("%v: going on gave %+v, want %+v", game, whole, want.Moves)
		}
		if again := document(t, with("solve", flags, "--value-only")...); len(again.Moves) != 1 || again.Stats.Nodes != 0 {
			t.Errorf("%v: from the whole table: %+v", game, again)
		}
	}
}
