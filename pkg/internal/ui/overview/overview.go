// Package overview puts a coordinator.Cluster into the JSON and the words that the dashboard and `status --nats` share.
package overview

import (
	"strings"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// Activity is how the work goes, for one solve or for a whole cluster.
type Activity struct {
	State coordinator.State `json:"state"`
	// Reason explains the states Waiting and Failed. It is untrusted text.
	Reason         string          `json:"reason,omitempty"`
	Nodes          uint64          `json:"nodes"`
	NodesPerSecond float64         `json:"nodes_per_second"`
	Tasks          wire.TaskCounts `json:"tasks"`
	Redeliveries   uint64          `json:"redeliveries"`
	// MemoHitRate and MemoFill are over the workers alive, and nil if unknown.
	MemoHitRate  *float64 `json:"memo_hit_rate"`
	MemoFill     *float64 `json:"memo_fill"`
	WorkersAlive int      `json:"workers_alive"`
	Workers      []Worker `json:"workers"`
}

// Solve is a solve at one moment. Counts are of this run; Progress and the totals are of all runs.
type Solve struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Position string `json:"position"`
	// Heading has the title, the objective and the position.
	Heading   string `json:"heading"`
	ValueOnly bool   `json:"value_only,omitempty"`
	// Place counts from 1 among the unfinished solves of a standing coordinator.
	Place int `json:"place,omitempty"`
	// Verdict, Value and BestMoves are the answer of one that is Solved.
	Verdict      string         `json:"verdict,omitempty"`
	Value        *jsonout.Value `json:"value,omitempty"`
	BestMoves    []string       `json:"best_moves,omitempty"`
	TotalSeconds float64        `json:"total_seconds"`
	TotalNodes   uint64         `json:"total_nodes"`
	Seconds      float64        `json:"seconds"`
	Progress     float64        `json:"progress"`
	// SecondsLeft is nil while there is no estimate.
	SecondsLeft *float64 `json:"seconds_left"`
	Activity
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

// Of pictures a solve.
func Of(s coordinator.Solve) Solve {
	o := Solve{
		ID: s.Solve, Title: s.Title, Position: strings.Join(s.Spec.Moves, " "), ValueOnly: s.ValueOnly,
		Place: s.Place, BestMoves: s.Best, TotalSeconds: s.TotalSeconds, TotalNodes: s.TotalNodes,
		Seconds: s.Seconds, Progress: s.Progress, Activity: ActivityOf(s.Activity, s.State()),
		Layers: s.Layers, Openings: openings(s.Openings, s.Problem),
	}
	o.Heading = words.After(o.Title, o.Position)
	if s.Problem != nil {
		o.Heading = words.Heading(*s.Problem)
	}
	o.Verdict, o.Value = describe(s.Value, s.Problem)
	if o.State == coordinator.Solving && s.SecondsLeft > 0 {
		o.SecondsLeft = &s.SecondsLeft
	}
	return o
}

// ActivityOf pictures the work of a solve or a cluster that is in some state.
func ActivityOf(a wire.Activity, state coordinator.State) Activity {
	o := Activity{
		State: state, Nodes: a.Nodes, NodesPerSecond: a.NodesPerSecond, Tasks: a.Tasks, Redeliveries: a.Redeliveries,
		WorkersAlive: coordinator.WorkersAlive(a), Workers: workers(a.Workers),
	}
	var hits, lookups, entries, capacity uint64
	for _, w := range a.Workers {
		if w.Alive {
			hits += w.MemoHits
			lookups += w.MemoLookups
			entries += w.MemoEntries
			capacity += w.MemoCapacity
		}
	}
	o.MemoHitRate, o.MemoFill = ratio(hits, lookups), ratio(entries, capacity)
	switch {
	case state == coordinator.Failed:
		o.Reason = a.Failure
	case state == coordinator.Waiting && o.WorkersAlive == 0 && a.Fault == "" && !a.Refused:
		o.Reason = "No worker is alive. The solve goes on as soon as one joins."
	case state == coordinator.Waiting:
		o.Reason = "Held up: " + a.Waiting
	}
	return o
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
