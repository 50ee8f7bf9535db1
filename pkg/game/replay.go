package game

import (
	"fmt"
	"slices"
	"strings"
)

// Limits on a list of moves.
const (
	MaxMoves      = 512
	MaxMoveLength = 64 // In bytes.
)

// InputError is a fault in what a user asked for, as opposed to a failure.
type InputError struct{ err error }

// BadInput formats an *InputError as fmt.Errorf does.
func BadInput(format string, args ...any) error { return &InputError{fmt.Errorf(format, args...)} }

func (e *InputError) Error() string { return e.err.Error() }
func (e *InputError) Unwrap() error { return e.err }

// Replay plays typed moves from p, and returns the position reached and the
// moves' canonical names. The outcome of a Chance that has only one may be left
// out; the names include it. Every error is an *InputError.
func Replay(p Position, moves []string) (Position, []string, error) {
	if len(moves) > MaxMoves {
		return nil, nil, BadInput("%d moves are over the limit of %d", len(moves), MaxMoves)
	}
	var names []string
	for i, text := range moves {
		if len(text) > MaxMoveLength {
			return nil, nil, BadInput("move %d is %d bytes long, over the limit of %d", i+1, len(text), MaxMoveLength)
		}
		move, err := ReadMove(p, text)
		for err != nil && p.Kind() == Chance && !strings.HasPrefix(tidy(text), "@") {
			outcomes, _ := p.Moves() // With an error there are none, and Play's error stands.
			if len(outcomes) != 1 {
				break
			}
			names = append(names, outcomes[0].Name)
			p = outcomes[0].Next
			move, err = ReadMove(p, text)
		}
		if err != nil {
			return nil, nil, BadInput("move %d, %q, is not legal: %w%s", i+1, text, err, someLegal(p))
		}
		names = append(names, move.Name)
		p = move.Next
	}
	return p, names, nil
}

// someLegal lists a few moves of each kind.
func someLegal(p Position) string {
	const perKind = 3
	moves, _ := p.Moves() // A hint is optional.
	var names []string
	shown := map[string]int{}
	for _, m := range moves {
		if shown[m.Kind]++; shown[m.Kind] <= perKind {
			names = append(names, m.Name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return ". Legal moves include " + strings.Join(names, ", ")
}

// Class is the moves of a position that lead to the same place up to symmetry.
type Class struct {
	// Move is the first of them. Its Chance is that of the whole class.
	Move
	// Equivalent names the others.
	Equivalent []string
}

// Classes groups p's moves by the key of where they lead, in the order of Moves.
func Classes(p Position) ([]Class, error) {
	moves, err := p.Moves()
	if err != nil {
		return nil, err
	}
	classes := make([]Class, 0, len(moves))
	index := make(map[string]int, len(moves))
	for _, m := range moves {
		key := m.Next.Key()
		if i, ok := index[key]; ok {
			classes[i].Equivalent = append(classes[i].Equivalent, m.Name)
			classes[i].Chance = classes[i].Chance.Add(m.Chance)
			continue
		}
		index[key] = len(classes)
		classes = append(classes, Class{Move: m})
	}
	return slices.Clip(classes), nil
}
