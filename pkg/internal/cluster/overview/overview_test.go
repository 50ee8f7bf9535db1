package overview

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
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

func TestTheEndOfARunIsToldAsItWas(t *testing.T) {
	problem, err := games.Builtin().Open(game.Spec{})
	if err != nil {
		t.Fatal(err)
	}
	running := wire.Snapshot{Solve: "id", NodesPerSecond: 9, Tasks: wire.TaskCounts{Running: 1}, Workers: []wire.Worker{working("a", 1, 1, 9)}}
	won := game.Value{Win: exact.Int(1)}
	solution := solves.Solution{Value: won, Moves: []solves.SolvedMove{{Value: won, Best: true}, {}}}
	solution.Moves[0].Name = "5"
	for want, err := range map[string]error{
		"solved: With best play: X wins 100.00%, draw 0.00%, O wins 0.00%. The best move is 5.": nil,
		"stopped: ":                fmt.Errorf("ended: %w", context.Canceled),
		"failed: the disk is full": errors.New("the disk is full"),
	} {
		s := Of(Ended(running, solution, err), &problem)
		if got := string(s.State) + ": " + s.Standing(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if w := s.Workers[0]; s.NodesPerSecond != 0 || s.Tasks.Running != 0 || w.NodesPerSecond != 0 || w.Health != Idle {
			t.Errorf("%s still moves: %+v", want, s)
		}
		if err == nil && (!s.Openings[0].Best || s.Openings[1].Best) {
			t.Errorf("the openings are %+v", s.Openings)
		}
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
