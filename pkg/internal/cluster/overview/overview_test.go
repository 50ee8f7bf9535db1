package overview

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func working(name string, busy, threads int, rate float64) wire.Worker {
	return wire.Worker{WorkerStats: wire.WorkerStats{Name: name, Busy: busy, Threads: threads, CPUSeconds: 60}, NodesPerSecond: rate, Alive: true}
}

func TestHealth(t *testing.T) {
	young, dead, left := working("young", 1, 1, 0), working("dead", 1, 1, 1000), working("left", 0, 1, 0)
	young.CPUSeconds, dead.Alive, left.Alive, left.Left = 0.1, false, false, true
	for want, workers := range map[string][]wire.Worker{
		"b:slow a:busy":                      {working("a", 1, 1, 100), working("b", 1, 1, 49)},
		"a:busy b:busy":                      {working("a", 1, 1, 100), working("b", 1, 1, 51)},
		"large:busy small:busy":              {working("large", 64, 64, 6400), working("small", 1, 1, 100)},
		"a:busy b:busy swift:busy":           {working("a", 1, 1, 100), working("b", 1, 1, 100), working("swift", 1, 1, 900)},
		"a:busy starved:busy young:busy":     {working("a", 1, 1, 100), working("starved", 1, 8, 100), young},
		"dead:dead a:busy b:idle left:left":  {left, working("b", 0, 1, 0), working("a", 1, 1, 100), dead},
		"stuck:slow a:busy b:busy more:busy": {working("a", 2, 2, 90), working("b", 2, 2, 110), working("more", 2, 2, 100), working("stuck", 2, 2, 0)},
	} {
		var got []string
		for _, w := range Workers(wire.Snapshot{Workers: workers}) {
			got = append(got, fmt.Sprint(w.Name, ":", w.Health))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestTheBestOpeningIsTheMoversAndWaitsForAll(t *testing.T) {
	problem, err := games.Builtin().Open(game.Spec{Moves: []string{"5"}})
	if err != nil {
		t.Fatal(err)
	}
	s := wire.Snapshot{Openings: []wire.Opening{
		{Move: "1", Value: &game.Value{Win: exact.Int(1)}},
		{Move: "2", Value: &game.Value{Loss: exact.Int(1)}},
	}}
	if got := Of(s, &problem).Openings; got[0].Best || !got[1].Best {
		t.Errorf("with O to move: %+v", got)
	}
	s.Openings = append(s.Openings, wire.Opening{Move: "1-2"})
	if got := Of(s, &problem).Openings; got[1].Best || got[1].Verdict == "" || got[2].Verdict != "" {
		t.Errorf("with one opening unsolved: %+v", got)
	}
}

func TestTextFromTheNetworkCannotSteerATerminal(t *testing.T) {
	const hostile = "a\x1b[2J\r\u202eb"
	w := working(hostile, 0, 1, 0)
	w.Idle = hostile
	text := Of(wire.Snapshot{
		Solve: "id", Title: hostile, Spec: game.Spec{Moves: []string{hostile}},
		Workers: []wire.Worker{w}, Openings: []wire.Opening{{Move: hostile, Label: hostile}},
	}, nil).Text(terminal.Style{})
	if strings.ContainsAny(text, "\x1b\r\u202e") || strings.Count(text, `a\x1b[2J`) != 6 {
		t.Errorf("%q", text)
	}
}
