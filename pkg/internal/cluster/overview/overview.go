// Package overview turns a coordinator's snapshot into the one picture of a
// running solve that the dashboard, the metrics and `status --nats` all give.
package overview

import (
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// State says how a solve is doing.
type State string

// The states of a solve.
const (
	Starting State = "starting"
	Waiting  State = "waiting" // Nothing can be searched.
	Solving  State = "solving"
	Solved   State = "solved"
	Stopped  State = "stopped" // It was told to end without an answer.
	Failed   State = "failed"
	Queued   State = "queued" // It is on a list, behind other solves.
	Ready    State = "ready"  // It is a Cluster with nothing to do.
)

// Cluster stands for the ID in a snapshot that sums up all the solves of a standing coordinator.
const Cluster = "cluster"

// Subject is a snapshot with what it solves. Problem is nil if that is unknown here.
type Subject struct {
	Snapshot wire.Snapshot
	Problem  *game.Problem
}

// Solve is a solve at one moment. Counts are of this run; Progress and the totals are of all runs.
type Solve struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Position string `json:"position"`
	// Heading has the title, the objective and the position.
	Heading   string `json:"heading"`
	ValueOnly bool   `json:"value_only,omitempty"`
	State     State  `json:"state"`
	// Place counts from 1 among the unfinished solves of a standing coordinator.
	Place int `json:"place,omitempty"`
	// Reason explains the states Waiting and Failed. It is untrusted text.
	Reason string `json:"reason,omitempty"`
	// Verdict, Value and BestMoves are the answer of one that is Solved.
	Verdict      string         `json:"verdict,omitempty"`
	Value        *jsonout.Value `json:"value,omitempty"`
	BestMoves    []string       `json:"best_moves,omitempty"`
	TotalSeconds float64        `json:"total_seconds"`
	TotalNodes   uint64         `json:"total_nodes"`
	Seconds      float64        `json:"seconds"`
	Progress     float64        `json:"progress"`
	// SecondsLeft is nil while there is no estimate.
	SecondsLeft    *float64        `json:"seconds_left"`
	Nodes          uint64          `json:"nodes"`
	NodesPerSecond float64         `json:"nodes_per_second"`
	Tasks          wire.TaskCounts `json:"tasks"`
	Redeliveries   uint64          `json:"redeliveries"`
	// MemoHitRate and MemoFill are over the workers alive, and nil if unknown.
	MemoHitRate  *float64 `json:"memo_hit_rate"`
	MemoFill     *float64 `json:"memo_fill"`
	WorkersAlive int      `json:"workers_alive"`
	Workers      []Worker `json:"workers"`
	// Layers are the later rounds, if the solve rests on them.
	Layers   []wire.Layer `json:"layers,omitempty"`
	Openings []Opening    `json:"openings"`
}

// Opening is one class of the first moves.
type Opening struct {
	Move     string  `json:"move"`
	Label    string  `json:"label,omitempty"`
	Progress float64 `json:"progress"`
	// Verdict is empty until the opening is solved. Value is nil also for a game
	// that this program does not know.
	Verdict string         `json:"verdict,omitempty"`
	Value   *jsonout.Value `json:"value,omitempty"`
	// Best is set only once the solve has its answer.
	Best bool `json:"best,omitempty"`
}

// Of pictures a snapshot. problem is what it solves, or nil if that is unknown here.
func Of(s wire.Snapshot, problem *game.Problem) Solve {
	o := Solve{
		ID: s.Solve, Title: s.Title, Position: strings.Join(s.Spec.Moves, " "),
		Seconds: s.Seconds, Progress: s.Progress, Nodes: s.Nodes, NodesPerSecond: s.NodesPerSecond,
		Tasks: s.Tasks, Redeliveries: s.Redeliveries,
		Workers: Workers(s), Layers: s.Layers, Openings: openings(s.Openings, problem),
		ValueOnly: s.ValueOnly, Place: s.Place, BestMoves: s.Best, TotalSeconds: s.TotalSeconds, TotalNodes: s.TotalNodes,
	}
	if o.Heading = words.After(o.Title, o.Position); problem != nil {
		o.Heading = words.Heading(*problem)
	}
	o.Verdict, o.Value = describe(s.Value, problem)
	var hits, lookups, entries, capacity uint64
	for _, w := range s.Workers {
		if w.Alive {
			o.WorkersAlive++
			hits, lookups = hits+w.MemoHits, lookups+w.MemoLookups
			entries, capacity = entries+w.MemoEntries, capacity+w.MemoCapacity
		}
	}
	o.MemoHitRate, o.MemoFill = ratio(hits, lookups), ratio(entries, capacity)
	switch o.State = StateOf(s); {
	case o.State == Failed:
		o.Reason = s.Failure
	case o.State == Waiting && o.WorkersAlive == 0 && s.Fault == "" && !s.Refused:
		o.Reason = NoWorker
	case o.State == Waiting:
		o.Reason = "Held up: " + s.Waiting
	case o.State == Solving && s.SecondsLeft > 0:
		o.SecondsLeft = &s.SecondsLeft
	}
	return o
}

// StateOf says how a solve is doing.
func StateOf(s wire.Snapshot) State {
	switch {
	case s.Finished:
		return Solved
	case s.Failure != "":
		return Failed
	case s.Stopped:
		return Stopped
	case s.Solve == "":
		return Starting
	case s.Queued && s.Place > 0:
		return Queued
	case s.Waiting != "" || !slices.ContainsFunc(s.Workers, func(w wire.Worker) bool { return w.Alive }):
		return Waiting
	case s.Solve == Cluster && s.Progress == 1:
		return Ready
	}
	return Solving
}

func ratio(part, whole uint64) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

func describe(v *game.Value, problem *game.Problem) (verdict string, value *jsonout.Value) {
	switch {
	case v == nil:
		return "", nil
	case problem == nil:
		return v.String(), nil
	}
	about := problem.Game.About()
	return words.Verdict(about, *v), new(jsonout.NewValue(*v, about.Scored))
}

func openings(from []wire.Opening, problem *game.Problem) []Opening {
	list := make([]Opening, len(from))
	for i, o := range from {
		list[i] = Opening{Move: o.Move, Label: o.Label, Progress: o.Progress, Best: o.Best}
		list[i].Verdict, list[i].Value = describe(o.Value, problem)
	}
	return list
}
