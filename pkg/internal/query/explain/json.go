package explain

import (
	"encoding/json"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
)

// oddsJSON is a Square or a Line. Squares count from 1, as people's do.
type oddsJSON struct {
	Square  int   `json:"square,omitempty"`
	Squares []int `json:"squares,omitempty"`
	shares[float64]
	Exact   shares[exact.Number] `json:"exact"`
	Percent shares[string]       `json:"percent"`
}

type shares[T any] struct {
	X     T  `json:"x"`
	O     T  `json:"o"`
	Empty *T `json:"empty,omitempty"`
}

func newOddsJSON(odds shares[exact.Number]) oddsJSON {
	return oddsJSON{shares: inForm(odds, exact.Number.Float), Exact: odds, Percent: inForm(odds, exact.Number.Percent)}
}

func inForm[T any](odds shares[exact.Number], form func(exact.Number) T) shares[T] {
	written := shares[T]{X: form(odds.X), O: form(odds.O)}
	if odds.Empty != nil {
		written.Empty = new(form(*odds.Empty))
	}
	return written
}

// MarshalJSON writes each chance as a decimal, exactly and as a percentage.
func (s Square) MarshalJSON() ([]byte, error) {
	odds := newOddsJSON(shares[exact.Number]{s.Marks[0], s.Marks[1], new(s.Empty())})
	odds.Square = s.Cell + 1
	return json.Marshal(odds)
}

// MarshalJSON writes each chance as a decimal, exactly and as a percentage.
func (l Line) MarshalJSON() ([]byte, error) {
	odds := newOddsJSON(shares[exact.Number]{X: l.Marks[0], O: l.Marks[1]})
	for _, cell := range l.Cells {
		odds.Squares = append(odds.Squares, cell+1)
	}
	return json.Marshal(odds)
}
