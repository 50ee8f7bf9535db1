package solves

import (
	"errors"
	"fmt"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/ledger"
	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/coordinator/internal/recheck"
	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Solution is a solved position.
type Solution struct {
	Value game.Value
	// Moves are as in an evaluate.Analysis.
	Moves []evaluate.Move
	Stats Stats
}

// Stats is what one run of a solve cost.
type Stats struct {
	Nodes   uint64  `json:"nodes"`
	Seconds float64 `json:"seconds"`
	// EarlierNodes and EarlierSeconds are the totals of the runs before it.
	EarlierNodes   uint64  `json:"earlier_nodes,omitempty"`
	EarlierSeconds float64 `json:"earlier_seconds,omitempty"`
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

// Answer returns the stored answer to p, with the Stats of a run that had nothing left to do, or
// ErrUnfinished. With valueOnly it has only one best move of a Decision, and the solve need only be Valued.
func (s *Stored) Answer(p game.Problem, valueOnly bool) (Solution, error) {
	return s.answer(p, valueOnly && p.Root.Kind() == game.Decision)
}

// Reaggregate derives the answer to p again from the results of the tasks alone, by other
// code than the coordinator's: the Solution, with only one best move if the solve is not Finished.
// Its error names the position where the ledger contradicts itself.
func (s *Stored) Reaggregate(p game.Problem) (Solution, error) {
	derived, err := recheck.Derive(p, s.contents.Facts)
	if err != nil {
		return Solution{}, fmt.Errorf("the ledger contradicts itself: %w", err)
	}
	answer, err := s.answer(p, !s.Finished)
	if err != nil {
		return Solution{}, err
	}
	var follows bool
	answer.Value, follows = derived.Of(p.Root)
	for i := 0; i < len(answer.Moves) && follows; i++ {
		answer.Moves[i].Value, follows = derived.Of(answer.Moves[i].Next)
	}
	if !follows {
		return Solution{}, errors.New("the ledger contradicts itself: " +
			"its answer does not follow from the results of its tasks")
	}
	return answer, nil
}

func (s *Stored) answer(p game.Problem, valueOnly bool) (Solution, error) {
	if !s.Finished && (!valueOnly || !s.Valued) {
		return Solution{}, ErrUnfinished
	}
	restored, err := ledger.Restore(s.dir, p, plan.Options{ValueOnly: valueOnly}, s.contents)
	if err != nil {
		return Solution{}, err
	}
	value, ok := restored.Solved()
	if !ok {
		return Solution{}, ErrUnfinished
	}
	classes, err := evaluate.Unvalued(p.Root)
	if err != nil {
		return Solution{}, err
	}
	var moves []evaluate.Move
	_, openings := restored.Progress()
	for i, m := range classes {
		if !valueOnly || openings[i].Best {
			m.Value = *openings[i].Value
			moves = append(moves, m)
		}
	}
	stats := Stats{Tasks: s.Tasks, TasksResumed: s.Tasks, Workers: []WorkerCost{}}
	return Solution{value, evaluate.Rank(p.Game, p.Root, moves).Moves, stats}, nil
}
