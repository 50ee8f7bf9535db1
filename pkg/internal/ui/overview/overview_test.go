package overview

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func working(name string, busy, threads int, rate float64) wire.Worker {
	return wire.Worker{WorkerStats: wire.WorkerStats{Name: name, Busy: busy, Threads: threads, CPUSeconds: 60}, NodesPerSecond: rate, Alive: true}
}

func TestWorkersComeInTheOrderInWhichTheyDeserveAttention(t *testing.T) {
	slow, dead, left := working("slow", 1, 1, 0), working("dead", 0, 1, 0), working("left", 0, 1, 0)
	slow.Slow, dead.Alive, left.Alive, left.Left = true, false, false, true
	var got []string
	for _, w := range workers([]wire.Worker{left, working("c", 0, 1, 0), working("b", 1, 1, 9), working("a", 1, 1, 9), slow, dead}) {
		got = append(got, fmt.Sprint(w.Name, ":", w.Health))
	}
	if want := "dead:dead slow:slow a:busy b:busy c:idle left:left"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestTheEndOfARunIsToldAsItWas(t *testing.T) {
	problem, err := games.Builtin().Open(game.Spec{})
	if err != nil {
		t.Fatal(err)
	}
	running := wire.Snapshot{Solve: "id", Finished: true}
	running.Activity = wire.Activity{NodesPerSecond: 9, Tasks: wire.TaskCounts{Running: 1}, Workers: []wire.Worker{working("a", 1, 1, 9)}}
	won := game.Value{Win: exact.Int(1)}
	solution := solves.Solution{Value: won, Moves: []evaluate.Move{{Value: won, Best: true}, {}}}
	solution.Moves[0].Name = "5"
	for want, err := range map[string]error{
		"solved: With best play: X wins 100.00%, draw 0.00%, O wins 0.00%. The best move is 5.": nil,
		"stopped: ":                fmt.Errorf("ended: %w", context.Canceled),
		"failed: the disk is full": errors.New("the disk is full"),
	} {
		var monitor coordinator.Monitor
		monitor.ShowOnly(running, &problem)
		if state := monitor.Cluster().Solves[0].State(); state != coordinator.Solving {
			t.Errorf("before its answer is stored it is %s", state)
		}
		monitor.End(solution, err)
		s := Of(monitor.Cluster().Solves[0])
		if got := string(s.State) + ": " + s.Summary(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if w := s.Workers[0]; s.NodesPerSecond != 0 || s.Tasks.Running != 0 || w.NodesPerSecond != 0 || w.Health != coordinator.Idle {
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
	text := Of(coordinator.Solve{Snapshot: wire.Snapshot{
		Solve: "id", Title: hostile, Spec: game.Spec{Moves: []string{hostile}},
		Activity: wire.Activity{Workers: []wire.Worker{w}}, Openings: []wire.Opening{{Move: hostile, Label: hostile}},
	}}).Text(terminal.Style{})
	if strings.ContainsAny(text, "\x1b\r\u202e") || strings.Count(text, `a\x1b[2J`) != 6 {
		t.Errorf("%q", text)
	}
}
