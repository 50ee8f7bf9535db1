package reference

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
)

// markLetters is indexed by mark.
const markLetters = ".xo"

// namedMoves lists the moves as they are written, where a run of random events
// with no choice between them is one move.
func (s *Solver) namedMoves(from state) map[string]step {
	moves := map[string]step{}
	var follow func(st state, chance exact.Number)
	follow = func(st state, chance exact.Number) {
		s.steps(st, func(m step) {
			if m.chance = m.chance.Mul(chance); !m.chance.IsZero() && (m.next.phase == locating || m.next.phase == readingAll) {
				follow(m.next, m.chance)
				return
			}
			name := s.name(from, m)
			m.chance = m.chance.Add(moves[name].chance)
			moves[name] = m
		})
	}
	follow(from, one)
	return moves
}

func (s *Solver) name(from state, m step) string {
	switch {
	case m.b > 0:
		return fmt.Sprintf("%s%d-%d", m.prefix, m.a, m.b)
	case m.a > 0:
		return m.prefix + strconv.Itoa(m.a)
	case m.prefix != "":
		return m.prefix
	case from.phase == readingOne:
		return "@" + string(markLetters[m.next.board[from.square].mark])
	case s.first(m.next.board, unread) >= 0:
		return "found:" + s.writeBoard(m.next.board)
	default:
		return "@" + s.writeBoard(m.next.board)
	}
}

func (s *Solver) writeBoard(b board) string {
	var text []byte
	for square, c := range b[:s.squares] {
		if square > 0 && square%s.rules.Cols == 0 {
			text = append(text, '/')
		}
		if c.kind == unread {
			text = append(text, s.itemsByID[c.item].letter)
		} else {
			text = append(text, markLetters[c.mark])
		}
	}
	return string(text)
}

// readBoard reads a classical board.
func (s *Solver) readBoard(text string) (b board, ok bool) {
	for square, letter := range []byte(strings.ReplaceAll(text, "/", "")) {
		if m := strings.IndexByte(markLetters, letter); m > 0 && square < s.squares {
			b[square] = cell{kind: locked, mark: mark(m)}
		}
	}
	return b, s.writeBoard(b) == text
}

func (s *Solver) replay(moves []string) (state, error) {
	st := state{turn: x}
	for i, name := range moves {
		var ok bool
		if st, ok = s.play(st, name, i == 0); !ok {
			return st, fmt.Errorf("the reference solver finds move %d, %q, not legal", i+1, name)
		}
	}
	return st, nil
}

func (s *Solver) play(st state, name string, isFirst bool) (next state, ok bool) {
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
