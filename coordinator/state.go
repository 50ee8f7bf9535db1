package coordinator

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// State says how a solve, or a whole Cluster, is doing. Every page and command shows it by this name.
type State string

// The states.
const (
	Starting State = "starting"
	Queued   State = "queued"  // It is on a list, behind other solves.
	Waiting  State = "waiting" // Nothing can be searched.
	Solving  State = "solving"
	Solved   State = "solved"
	Stopped  State = "stopped" // It was told to end without an answer.
	Failed   State = "failed"
	Ready    State = "ready" // It is a Cluster with nothing left to solve.
)

// Ended reports whether a solve in this state is searched no more.
func (s State) Ended() bool { return s == Solved || s == Stopped || s == Failed }

// ListedStates are those that a solve can have on the list of a running coordinator.
var ListedStates = []State{Queued, Waiting, Solving, Solved, Failed}

// State says how the solve is doing.
func (s Solve) State() State {
	switch {
	case s.Finished:
		return Solved
	case s.Queued && s.Place > 0:
		return Queued
	}
	return stateOf(s.Activity, s.Solve != "")
}

// State says how the coordinator as a whole is doing.
func (c Cluster) State() State {
	state := stateOf(c.Activity, c.Started)
	if state == Solving && !slices.ContainsFunc(c.Solves, func(s Solve) bool { return !s.Finished && !s.Stopped }) {
		return Ready
	}
	return state
}

func stateOf(a wire.Activity, started bool) State {
	switch {
	case a.Failure != "":
		return Failed
	case a.Stopped:
		return Stopped
	case !started:
		return Starting
	case a.Waiting != "" || WorkersAlive(a) == 0:
		return Waiting
	}
	return Solving
}

// WorkersAlive counts those that are Busy, Slow or Idle.
func WorkersAlive(a wire.Activity) (count int) {
	for _, w := range a.Workers {
		if w.Alive {
			count++
		}
	}
	return count
}

// Health says how a worker is doing.
type Health string

// The healths.
const (
	Dead Health = "dead" // It fell silent and its lease ran out.
	Slow Health = "slow"
	Busy Health = "busy"
	Idle Health = "idle"
	Left Health = "left" // It stopped in good order.
)

// Healths lists them all, in the order in which they deserve attention.
var Healths = []Health{Dead, Slow, Busy, Idle, Left}

// HealthOf says how a worker is doing.
func HealthOf(w wire.Worker) Health {
	switch {
	case w.Left:
		return Left
	case !w.Alive:
		return Dead
	case w.Busy == 0:
		return Idle
	case w.Slow:
		return Slow
	}
	return Busy
}
