package coordinator

import (
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Solution is a solved position.
type Solution struct {
	Value game.Value
	// Moves has every class of the root's moves: best first at a Decision, and
	// in the game's order at a Chance.
	Moves []SolvedMove
	Stats Stats
}

// SolvedMove is a class of moves with its exact value.
type SolvedMove struct {
	game.Class
	Value game.Value
	// Best says that no move is better for the mover. It is false at a Chance.
	Best bool
}

// Stats is what one run of a solve cost.
type Stats struct {
	Nodes   uint64  `json:"nodes"`
	Seconds float64 `json:"seconds"`
	// Tasks counts finished tasks, with the TasksResumed that earlier runs finished.
	Tasks        int          `json:"tasks"`
	TasksResumed int          `json:"tasks_resumed"`
	Workers      []WorkerCost `json:"workers"`
}

// WorkerCost is one worker's share of a run.
type WorkerCost struct {
	Name       string  `json:"name"`
	Nodes      uint64  `json:"nodes"`
	Tasks      int     `json:"tasks"`
	CPUSeconds float64 `json:"cpu_seconds"`
}
