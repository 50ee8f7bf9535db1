package coordinator

import "github.com/tiqtaq/tiqtaq/coordinator/solves"

// Package solves describes these.
type (
	Solution   = solves.Solution
	SolvedMove = solves.SolvedMove
	Stats      = solves.Stats
	WorkerCost = solves.WorkerCost
	Summary    = solves.Summary
	Record     = solves.Record
	Stored     = solves.Stored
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
