package reference

import (
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
)

// markLetters is indexed by mark.
const markLetters = ".xo"

// move is a choice, or a run of random events with no choice between them.
type move struct {
	next   state
	chance exact.Number
}

// Moves names what can follow the moves: outcomes with their chances, or
// choices with 0.
func (s *Solver) Moves(moves []string) (map[string]exact.Number, error) {
	st, err := s.replay(moves)
	if err != nil {
		return nil, err
	}
	chances := map[string]exact.Number{}
	for name, m := range s.namedMoves(st) {
		chances[name] = m.chance
	}
	return chances, nil
}

func (s *Solver) namedMoves(from state) map[string]move {
	moves := map[string]move{}
	var follow func(st state, reached exact.Number)
	follow = func(st state, reached exact.Number) {
		s.outcomes(st, func(next state, p *chance) {
			if next.phase == locating || next.phase == readingAll {
				follow(next, reached.Mul(p.exact))
				return
			}
			name := s.outcomeName(from, next)
			moves[name] = move{next, moves[name].chance.Add(reached.Mul(p.exact))}
		})
	}
	if from.chooser() != none {
		for _, c := range s.choices(&from, nil) {
			next := from
			s.play(&next, c)
			moves[c.name()] = move{next: next}
		}
	} else if from.phase != over {
		follow(from, one)
	}
	return moves
}

func (c choice) name() string {
	modes := [...]string{standard: "standard", rotated: "rotated"}
	switch {
	case c.verb == readAll:
		return modes[c.b]
	case c.verb == readOne:
		return fmt.Sprintf("%s:%d", modes[c.b], c.a+1)
	case c.a == c.b:
		return fmt.Sprint(c.a + 1)
	default:
		return fmt.Sprintf("%s%d-%d", [verbs]string{entangle: "e", cancel: "c"}[c.verb], c.a+1, c.b+1)
	}
}

func (s *Solver) outcomeName(from, next state) string {
	switch {
	case from.phase == readingOne:
		return "@" + string(markLetters[next.board[from.square].kind])
	case next.phase == choosingMode || next.phase == choosingItem:
		return "found:" + s.writeBoard(next.board)
	default:
		return "@" + s.writeBoard(next.board)
	}
}

func (s *Solver) writeBoard(b board) string {
	var text []byte
	for at, c := range b[:s.squares] {
		if at > 0 && at%s.rules.Cols == 0 {
			text = append(text, '/')
		}
		switch {
		case c.kind >= firstItem:
			text = append(text, s.items[c.kind-firstItem].letter)
		case c.kind == vacant:
			text = append(text, '.')
		default:
			text = append(text, markLetters[c.kind])
		}
	}
	return string(text)
}

// readBoard reads a classical board.
func (s *Solver) readBoard(text string) (b board, ok bool) {
	for at, letter := range []byte(strings.ReplaceAll(text, "/", "")) {
		if m := strings.IndexByte(markLetters, letter); m > 0 && at < int(s.squares) {
			b.put(square(at), locked(mark(m)))
		}
	}
	return b, s.writeBoard(b) == text
}

func (s *Solver) replay(moves []string) (state, error) {
	st := s.newRound(board{}, x)
	for i, name := range moves {
		var ok bool
		if st, ok = s.playNamed(st, name, i == 0); !ok {
			return st, fmt.Errorf("the reference solver finds move %d, %q, not legal", i+1, name)
		}
	}
	return st, nil
}

func (s *Solver) playNamed(st state, name string, isFirst bool) (next state, ok bool) {
	if parts := strings.Split(name, ":"); isFirst && len(parts) == 3 && parts[0] == "start" {
		b, ok := s.readBoard(parts[1])
		turn := map[string]mark{"x": x, "o": o}[parts[2]]
		return s.newRound(b, turn), ok && turn != none
	}
	if m, ok := s.namedMoves(st)[name]; ok {
		return m.next, true
	}
	// A jump to the end of an observation that has choices is taken on trust.
	if text, jump := strings.CutPrefix(name, "@"); jump && s.rules.Level >= 4 && st.phase != placing && st.phase != over {
		b, ok := s.readBoard(text)
		return s.newRound(b, st.turn), ok
	}
	return st, false
}
