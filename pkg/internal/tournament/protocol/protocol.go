// Package protocol is what the referee of the online edition's tournament and a bot
// send each other. Squares count from 0.
package protocol

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

// UsualMoveTime is the seconds that a bot has for a move unless the request says otherwise.
const UsualMoveTime = 5

// Contents are the letters of a branch's name, in the order of Request.Probabilities.
const Contents = "0XO"

// Request asks for one move.
type Request struct {
	// GameID and RoundID are text in the tournament, and recur across its matches.
	GameID      any    `json:"gameId"`
	RoundID     any    `json:"roundId"`
	Player      string `json:"player"`
	CurrentTurn string `json:"currentTurn"`
	// Board is only for display.
	Board           [9]*string    `json:"board"`
	Probabilities   [9][3]float64 `json:"probabilities"`
	MeasuredSquares [9]bool       `json:"measuredSquares"`
	EmptySquares    [9]bool       `json:"emptySquares"`
	// QuantumState has the branches by their names, such as XOX0O0000.
	QuantumState map[string]Amplitude `json:"quantumState"`
	// Pairs has the groups of linked squares, and SquareToPair each square's place in it.
	Pairs        [4][]int       `json:"pairs"`
	SquareToPair map[string]int `json:"squareToPair"`
	Settings     Settings       `json:"settings"`
	// LegalMoves stay as they were written, so that a bot can answer with one that it cannot read.
	LegalMoves []json.RawMessage `json:"legalMoves"`
}

// Amplitude is a complex number.
type Amplitude struct {
	Real      float64 `json:"real"`
	Imaginary float64 `json:"imaginary"`
}

// UnmarshalJSON also reads the parts as "re" and "im", as some of the tournament's servers write them.
// An amplitude in neither spelling is NaN, and not an error, since a bot must answer all the same.
func (a *Amplitude) UnmarshalJSON(data []byte) error {
	var parts struct{ Real, Imaginary, Re, Im *float64 }
	err := json.Unmarshal(data, &parts)
	re, im := cmp.Or(parts.Real, parts.Re), cmp.Or(parts.Imaginary, parts.Im)
	if err != nil || re == nil && im == nil {
		*a = Amplitude{Real: math.NaN()}
		return nil
	}
	*a = Amplitude{*cmp.Or(re, new(0.0)), *cmp.Or(im, new(0.0))}
	return nil
}

// Settings are those of the game.
type Settings struct {
	Quantumness  int     `json:"quantumness"`
	Decoherence  int     `json:"decoherence"`
	TimerEnabled bool    `json:"timerEnabled"`
	MoveTime     float64 `json:"moveTime"`
	// NoManualMeasurement is this project's addition. The tournament always allows measuring.
	NoManualMeasurement bool `json:"noManualMeasurement,omitempty"`
}

// Answer is a bot's reply.
type Answer struct {
	Move json.RawMessage `json:"move"`
}

// ReadRequest fails only if the body lists no move. A field that is missing or of the
// wrong type stays zero, except that the settings are then the tournament's.
func ReadRequest(body []byte) (*Request, error) {
	r := &Request{Settings: Settings{Quantumness: 2, TimerEnabled: true, MoveTime: UsualMoveTime}}
	if err := json.Unmarshal(body, r); err != nil && !errors.As(err, new(*json.UnmarshalTypeError)) {
		return nil, fmt.Errorf("the body is not JSON (%w), so it lists no legal move", err)
	}
	isNull := func(m json.RawMessage) bool { return len(m) == 0 || string(m) == "null" }
	r.LegalMoves = slices.DeleteFunc(r.LegalMoves, isNull)
	if len(r.LegalMoves) == 0 {
		return nil, errors.New("the request lists no move: give legalMoves, such as [[4],[0,4],[2,\"M\"]]")
	}
	return r, nil
}

// Move has its one square in both A and B, unless it is on two.
type Move struct {
	A, B    int
	Measure bool
}

// JSON writes [4], [0,4] or [4,"M"].
func (m Move) JSON() json.RawMessage {
	switch {
	case m.Measure:
		return fmt.Appendf(nil, `[%d,"M"]`, m.A)
	case m.A == m.B:
		return fmt.Appendf(nil, "[%d]", m.A)
	default:
		return fmt.Appendf(nil, "[%d,%d]", m.A, m.B)
	}
}

// ReadMove reads what Move.JSON writes, whatever its spaces.
func ReadMove(text json.RawMessage) (m Move, ok bool) {
	const longest = 128
	var parts []any
	if len(text) > longest || json.Unmarshal(text, &parts) != nil || len(parts) == 0 || len(parts) > 2 {
		return m, false
	}
	m.A, ok = square(parts[0])
	m.B = m.A
	if len(parts) == 1 || !ok {
		return m, ok
	}
	if letter, isText := parts[1].(string); isText {
		m.Measure = true
		return m, letter == "M"
	}
	m.B, ok = square(parts[1])
	return m, ok && m.A != m.B
}

func square(part any) (int, bool) {
	number, ok := part.(float64)
	return int(number), ok && number == float64(int(number)) && 0 <= number && number < 9
}
