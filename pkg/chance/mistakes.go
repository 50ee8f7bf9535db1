package chance

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/playout"
)

// where names p by the moves that lead to it.
func (p *position[S]) where() string {
	names := make([]string, p.depth)
	for at := p; at.before != nil; at = at.before {
		names[at.depth-1] = at.name
	}
	return playout.Where(names)
}

func (p *position[S]) mistake(format string, args ...any) error {
	cause := fmt.Sprintf(format, args...)
	return game.BadInput("a mistake in the rules of %s: %s, %s", p.game.about.Title, p.where(), cause)
}

func (p *position[S]) checkChances(moves []Move[S]) error {
	if len(moves) == 0 {
		return p.mistake("there is no move, but Stage says that play goes on. Give a move that passes, or end the game")
	}
	var sum exact.Number
	for _, m := range moves {
		if m.Chance.Sign() < 0 {
			return p.mistake("the chance of %q is %v, which is below 0", m.Name, m.Chance)
		}
		sum = sum.Add(m.Chance)
	}
	if p.stage != ChanceActs && !sum.IsZero() {
		return p.mistake("the moves have chances, but Stage says that a player chooses, and not ChanceActs")
	}
	if p.stage == ChanceActs && !sum.Equal(exact.Int(1)) {
		return p.mistake("the chances add up to %v, not to 1", sum)
	}
	return nil
}

func (p *position[S]) checkProgress() error {
	for earlier := p.before; earlier != nil; earlier = earlier.before {
		if earlier.hash == p.hash && earlier.stage == p.stage && earlier.key == p.key {
			return p.mistake("play cycles: the key %q is the same as %s. "+
				"If the two differ, put that in the key. If not, limit the turns, as play must end", p.key, earlier.where())
		}
	}
	if p.depth >= game.MaxMoves {
		return p.mistake("play has not ended within the limit of %d moves and outcomes", game.MaxMoves)
	}
	return nil
}

// fingerprint sums up where moves lead, and with what chances, whatever their names and order.
func fingerprint[S any](moves []game.Move) uint64 {
	type lead struct {
		hash   uint64
		chance exact.Number
	}
	leads := make([]lead, 0, 64)
	for _, m := range moves {
		leads = append(leads, lead{m.Next.(*position[S]).hash, m.Chance})
	}
	slices.SortFunc(leads, func(a, b lead) int { return cmp.Compare(a.hash, b.hash) })
	text := make([]byte, 0, 1024)
	var sum exact.Number
	for i, l := range leads {
		sum = sum.Add(l.chance)
		if i+1 == len(leads) || leads[i+1].hash != l.hash {
			text = sum.AppendBytes(binary.LittleEndian.AppendUint64(text, l.hash))
			sum = exact.Number{}
		}
	}
	return xxhash.Sum64(text)
}

// audit holds the first position that was met with each key, to compare later ones with.
type audit[S any] map[string]audited[S]

type audited[S any] struct {
	*position[S]
	fingerprint uint64
}

// check reports whether p's key is new.
func (a audit[S]) check(p *position[S], moves []game.Move) (fresh bool, err error) {
	key, leads := p.Key(), fingerprint[S](moves)
	first, met := a[key]
	switch {
	case !met:
		a[key] = audited[S]{p, leads}
	case first.fingerprint != leads && first.where() == p.where():
		err = p.mistake("the moves are not the same each time. List every outcome, and draw none at random")
	case first.fingerprint != leads:
		err = p.mistake("the key %q is the same as %s, but the moves lead to different places. "+
			"Put all that tells the two apart in the key", p.key, first.where())
	}
	return !met, err
}

// clash explains why the memo has p's key with other moves. The memo does not know how
// that position was reached, so it is looked for, from the start.
func (p *position[S]) clash(moves []game.Move) error {
	const mostPositions = 100_000
	a := audit[S]{p.Key(): {p, fingerprint[S](moves)}}
	for stack := []*position[S]{p.game.start}; len(stack) > 0 && len(a) < mostPositions; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		moves, err := at.Moves()
		if err != nil {
			return err
		}
		fresh, err := a.check(at, moves)
		if err != nil {
			return err
		}
		for _, m := range moves {
			if fresh && m.Next.Kind() != game.End {
				stack = append(stack, m.Next.(*position[S]))
			}
		}
	}
	return p.mistake("the key %q is also that of a position whose moves lead to different places. "+
		"Put all that tells positions apart in the key. "+
		"If you have changed the rules since the last solve, raise RulesVersion", p.key)
}
