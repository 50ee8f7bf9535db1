package rules

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const outcomePrefix = "@"

// String writes a move as 5, 1-5 or m5.
func (m Move) String() string {
	switch m.Kind {
	case Classical:
		return m.A.String()
	case Measure:
		return "m" + m.A.String()
	default:
		return min(m.A, m.B).String() + "-" + max(m.A, m.B).String()
	}
}

// boardText writes the rows, with ? for a live square.
func (p *Position) boardText() string {
	text := []byte(".../.../...")
	for letter, set := range map[byte]Squares{'x': p.Measured[X], 'o': p.Measured[O], '?': p.Live} {
		for s := range set.Each() {
			text[s+s/3] = letter
		}
	}
	return string(text)
}

// An e before an entangling move is the dice game's habit, and does no harm.
var moveText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:(m)?(\d+)|e?(\d+)[-+→](\d+))$`) })

// Play is as game.Position describes.
func (p *Position) Play(text string) (game.Move, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	switch {
	case p.Kind() == game.End:
		return game.Move{}, fmt.Errorf("the game is over (%s)", verdictWords[p.Measured.Verdict()])
	case p.Kind() == game.Chance:
		return p.playOutcome(text)
	case strings.HasPrefix(text, outcomePrefix):
		return game.Move{}, errors.New("chance has nothing to decide here, and a measurement with one outcome takes no @")
	}
	parts := moveText().FindStringSubmatch(text)
	if parts == nil {
		return game.Move{}, errors.New("a move is a square (5), two squares (1-5), or m and a square to measure (m5)")
	}
	var squares []Square
	for _, number := range parts[2:] {
		if len(number) > 1 || number == "0" {
			return game.Move{}, fmt.Errorf("there is no square %s; they go from 1 to %d", number, SquareCount)
		} else if number != "" {
			squares = append(squares, Square(number[0]-'1'))
		}
	}
	m, err := p.rules.Read(&p.State, squares, parts[1] != "")
	if err != nil {
		return game.Move{}, err
	}
	return p.move(m), nil
}

// Read finds the legal move on one or two squares of the board, or says why there is none.
func (r *Rules) Read(s *State, squares []Square, measure bool) (m Move, err error) {
	a, b, empty := slices.Min(squares), slices.Max(squares), s.Empty()
	if !empty.Has(b) {
		a, b = b, a
	}
	switch {
	case measure && !r.Manual:
		err = errors.New("measuring as a move needs --manual on")
	case measure && empty.Has(a):
		err = fmt.Errorf("square %v is empty, so there is nothing to measure", a)
	case s.Measured.Taken().Has(a):
		err = fmt.Errorf("square %v is already measured", a)
	case measure:
		m = Move{Measure, a, a}
	case len(squares) == 1 && empty.Has(a):
		m = Move{Classical, a, a}
	case len(squares) == 1:
		err = fmt.Errorf("square %v is not empty", a)
	case a == b:
		err = errors.New("its two squares must differ")
	case !empty.Has(b):
		err = errors.New("one of its two squares must be empty")
	case empty.Has(a) && r.Quantumness < SplitsFrom:
		err = fmt.Errorf("a split needs --quantumness %d or higher", SplitsFrom)
	case empty.Has(a):
		m = Move{Split, a, b}
	case r.Targets(s).Has(a):
		m = Move{Entangle, a, b}
	case r.PieceAt(s, a).Owner == s.Turn || !r.PieceAt(s, a).Targets.Has(a):
		err = fmt.Errorf("square %v may hold %s's own mark", a, PlayerNames[s.Turn])
	default:
		err = fmt.Errorf("entangling with one end of a split needs --quantumness %d", SplitTargetsFrom)
	}
	return m, err
}

func (p *Position) playOutcome(text string) (game.Move, error) {
	if !strings.HasPrefix(text, outcomePrefix) {
		return game.Move{}, fmt.Errorf("chance is measuring %s, so the result of that comes next", inWords(p.Due))
	}
	// Chat programs take the dots and question marks that end a link for the end of a sentence.
	const loose = ".?"
	outcomes, _ := p.Moves()
	for _, m := range outcomes {
		if strings.HasPrefix(m.Name, text) && len(text) >= len("@.../.../") && strings.Trim(m.Name[len(text):], loose) == "" {
			return m, nil
		}
	}
	return game.Move{}, errors.New("the measurement cannot give that board, in which x and o are measured, " +
		"? is live and a dot is empty")
}
