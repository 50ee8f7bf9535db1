package referee

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/protocol"
)

// NewRequest describes a state to its mover. Here X always starts, so for a round that O
// starts the colours are swapped.
func NewRequest(r reference.Rules, s *reference.State, swapped bool) *protocol.Request {
	shown := [3]reference.Content{reference.Blank, reference.X, reference.O}
	if swapped {
		shown[reference.X], shown[reference.O] = reference.O, reference.X
	}
	letter := func(c reference.Content) string { return string(protocol.Contents[shown[c]]) }
	request := &protocol.Request{
		Player: letter(s.Mover), CurrentTurn: letter(s.Mover), MeasuredSquares: s.Measured,
		QuantumState: map[string]protocol.Amplitude{}, SquareToPair: map[string]int{},
		Settings: protocol.Settings{
			Quantumness: r.Quantumness, Decoherence: r.Decoherence,
			NoManualMeasurement: !r.Manual, TimerEnabled: true, MoveTime: protocol.UsualMoveTime,
		},
	}
	for _, b := range s.Branches {
		name := ""
		for _, content := range b.Board {
			name += letter(content)
		}
		request.QuantumState[name] = protocol.Amplitude{Real: real(b.Amplitude), Imaginary: imag(b.Amplitude)}
	}
	groups := 0
	for square := range request.Board {
		for content, chance := range s.Chances(square) {
			request.Probabilities[square][shown[content]] = chance
		}
		request.EmptySquares[square] = s.Empty(square)
		switch group := s.Group(square); {
		case len(group) == 1 && !s.Empty(square):
			request.Board[square] = new(letter(s.Branches[0].Board[square]))
		case len(group) > 1 && group[0] == square:
			for i, member := range group {
				likelier := reference.X
				if chances := s.Chances(member); chances[reference.O] > chances[reference.X] {
					likelier = reference.O
				}
				request.Board[member] = new(fmt.Sprintf("half-%s%d", strings.ToLower(letter(likelier)), i+1))
				request.SquareToPair[strconv.Itoa(member)] = groups
			}
			request.Pairs[groups] = group
			groups++
		}
	}
	for _, m := range r.Moves(s) {
		request.LegalMoves = append(request.LegalMoves, protocol.Move(m).JSON())
	}
	return request
}
