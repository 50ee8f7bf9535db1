package chance

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/playout"
)

// position implements game.Position. It knows the moves that led to it, for errors.
type position[S any] struct {
	game   *ownGame[S]
	state  S
	before *position[S] // nil at the start.
	name   string       // Of the move from there.
	// key and stage identify it, and hash is of both. The hash of an end is of its stage alone.
	key   string
	hash  uint64
	depth uint16
	stage Stage
	// searched marks a position that only the search sees, which needs no names and no key of an end.
	searched bool
}

// identify asks the rules about p's state.
func (p *position[S]) identify() error {
	p.stage = p.game.rules.Stage(p.state)
	p.hash = uint64(p.stage)
	if p.stage > Draw {
		return p.mistake("Stage gives %d, which is not a stage", p.stage)
	}
	if p.Kind() == game.End && p.searched {
		return nil
	}
	p.key = p.game.rules.Key(p.state)
	if len(p.key) > MaxKey {
		return p.mistake("the key has %d bytes, over the limit of %d", len(p.key), MaxKey)
	}
	if p.Kind() == game.End {
		return nil
	}
	p.hash += xxhash.Sum64String(p.key)
	return p.checkProgress()
}

func (p *position[S]) Kind() game.Kind {
	switch {
	case p.stage < ChanceActs:
		return game.Decision
	case p.stage == ChanceActs:
		return game.Chance
	default:
		return game.End
	}
}

func (p *position[S]) Mover() game.Player {
	if p.stage == SecondMoves {
		return game.Second
	}
	return game.First
}

var outcomes = [...]game.Value{FirstWins: {Win: exact.Int(1)}, SecondWins: {Loss: exact.Int(1)}, Draw: {}}

func (p *position[S]) Outcome() game.Value { return outcomes[p.stage] }

func (p *position[S]) Key() string { return strconv.Itoa(int(p.stage)) + strconv.QuoteToASCII(p.key) }

func (p *position[S]) Size() float64 {
	if p.Kind() == game.End {
		return 1
	}
	return p.game.sizes[min(int(p.depth), len(p.game.sizes)-1)]
}

func (p *position[S]) Moves() (_ []game.Move, err error) {
	if p.Kind() == game.End {
		return nil, nil
	}
	at := p
	defer playout.Catch(&err, func() error { return at.mistake("the rules fail") })
	listed := p.game.rules.Moves(p.state)
	if err := p.checkChances(listed); err != nil {
		return nil, err
	}
	moves, next := make([]game.Move, 0, len(listed)), make([]position[S], len(listed))
	for i, m := range listed {
		kind := moveKind
		if p.stage == ChanceActs {
			if m.Chance.IsZero() {
				continue
			}
			kind = outcomeKind
		}
		at = &next[i]
		*at = position[S]{
			game: p.game, state: m.Next, before: p, name: m.Name, depth: p.depth + 1, searched: p.searched,
		}
		if err := at.identify(); err != nil {
			return nil, err
		}
		moves = append(moves, game.Move{
			Name: m.Name, Label: m.Label, Kind: kind, Squares: m.Squares, Chance: m.Chance, Next: at,
		})
	}
	if p.searched {
		return moves, nil
	}
	return p.named(moves)
}

// named leaves one move to each name.
func (p *position[S]) named(listed []game.Move) ([]game.Move, error) {
	moves, index := listed[:0], make(map[string]int, len(listed))
	for _, m := range listed {
		i, repeated := index[strings.ToLower(m.Name)]
		switch {
		case !repeated:
			index[strings.ToLower(m.Name)] = len(moves)
			moves = append(moves, m)
		case moves[i].Next.Key() == m.Next.Key():
			moves[i].Chance = moves[i].Chance.Add(m.Chance)
		default:
			return nil, p.mistake("two different moves have the name %q", m.Name)
		}
	}
	return moves, nil
}

func (p *position[S]) Play(text string) (game.Move, error) {
	moves, err := p.Moves()
	if err != nil {
		return game.Move{}, err
	}
	for _, m := range moves {
		if strings.EqualFold(m.Name, text) {
			return m, nil
		}
	}
	if p.Kind() == game.End {
		return game.Move{}, errors.New("the game is over")
	}
	return game.Move{}, errors.New("there is no such move here")
}

// Board has no way to fail, so it shows a mistake in place of the board.
func (p *position[S]) Board() game.Board {
	board, err := p.draw()
	if err != nil {
		return game.Board{Status: err.Error()}
	}
	return board
}

func (p *position[S]) draw() (_ game.Board, err error) {
	defer playout.Catch(&err, func() error { return p.mistake("Board fails") })
	b := p.game.rules.Board(p.state)
	if b.Rows < 0 || b.Cols < 0 || len(b.Cells) != b.Rows*b.Cols {
		return b, p.mistake("the board has %d cells, but %d rows of %d", len(b.Cells), b.Rows, b.Cols)
	}
	for _, link := range slices.Concat(b.Links, b.Wins) {
		if min(link.From, link.To) < 0 || max(link.From, link.To) >= len(b.Cells) {
			return b, p.mistake("a link joins %d and %d, but there are %d cells", link.From, link.To, len(b.Cells))
		}
	}
	b.Cells = append([]game.Cell{}, b.Cells...)
	for i, cell := range b.Cells {
		marks := slices.Clone(cell.Marks)
		for j := range marks {
			marks[j].Style = cmp.Or(marks[j].Style, game.Solid)
		}
		b.Cells[i] = game.Cell{Name: cmp.Or(cell.Name, strconv.Itoa(i+1)), Marks: marks}
	}
	b.Style, b.Status = cmp.Or(b.Style, "marks"), cmp.Or(b.Status, p.status())
	return b, nil
}

func (p *position[S]) status() string {
	first, second := p.game.about.Players[game.First], p.game.about.Players[game.Second]
	return [...]string{
		FirstMoves: first + " to move", SecondMoves: second + " to move", ChanceActs: "Chance decides",
		FirstWins: first + " wins", SecondWins: second + " wins", Draw: "The game is drawn",
	}[p.stage]
}
