package solves

import (
	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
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

func solution(p game.Problem, solved *plan.Plan, stats Stats) (Solution, error) {
	value, ok := solved.Solved()
	if !ok {
		return Solution{}, ErrUnfinished
	}
	s := Solution{Value: value, Stats: stats}
	if p.Root.Kind() == game.End {
		return s, nil
	}
	classes, err := game.Classes(p.Root)
	if err != nil {
		return Solution{}, err
	}
	_, openings := solved.Progress(0, 0)
	for i, class := range classes {
		s.Moves = append(s.Moves, SolvedMove{Class: class, Value: *openings[i].Value})
	}
	if p.Root.Kind() == game.Decision {
		for i := range game.Rank(p.Game, p.Root.Mover(), s.Moves, func(m SolvedMove) game.Value { return m.Value }) {
			s.Moves[i].Best = true
		}
	}
	return s, nil
}
