package coordinator

import "github.com/tiqtaq/tiqtaq/coordinator/solves"

// Solution is what Run returns. Like the other names here, it is described in package solves.
type Solution = solves.Solution

type (
	// SolvedMove is solves.SolvedMove.
	SolvedMove = solves.SolvedMove
	// Stats is solves.Stats.
	Stats = solves.Stats
	// WorkerCost is solves.WorkerCost.
	WorkerCost = solves.WorkerCost
	// Summary is solves.Summary.
	Summary = solves.Summary
	// Record is solves.Record.
	Record = solves.Record
	// Stored is solves.Stored.
	Stored = solves.Stored
)

// The errors of package solves.
var (
	ErrNotStored  = solves.ErrNotStored
	ErrUnfinished = solves.ErrUnfinished
)

// List is solves.List.
func List(state string) ([]Summary, error) { return solves.List(state) }

// Load is solves.Load.
func Load(state, id string) (*Stored, error) { return solves.Load(state, id) }

// Remove is solves.Remove.
func Remove(state, id string) (int64, error) { return solves.Remove(state, id) }
