package quantum

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// position holds how to make its worlds from its parent's rather than the worlds
// themselves, so that a list of thousands of moves stays small.
type position[S any] struct {
	game   *quantumGame[S]
	moment func() *moment[S]
	past   *turn // nil at the start.
	worlds int
	result Result
}

// turn is one link of a game's history.
type turn struct {
	number int
	name   string
	before *turn
}

// moment is a position's worlds, with the moves that their slots stand for.
type moment[S any] struct {
	node[S]
	openMoves []openMove
}

type openMove struct {
	turn    int
	slot    slots
	options [2]Move
}

// newMoment drops the moves that n has no longer open.
func newMoment[S any](n node[S], moves []openMove) *moment[S] {
	open := n.open()
	return &moment[S]{n, slices.DeleteFunc(slices.Clone(moves), func(m openMove) bool { return m.slot&open == 0 })}
}

func (q *quantumGame[S]) Start() game.Position {
	var n node[S]
	n.add(&world[S]{state: q.base.Start(), result: q.base.Result(q.base.Start())})
	return q.positionAt(nil, newMoment(n, nil))
}

// positionAt keeps the moment, which must be one of few.
func (q *quantumGame[S]) positionAt(past *turn, m *moment[S]) *position[S] {
	p := &position[S]{q, func() *moment[S] { return m }, past, len(m.worlds), m.results.common()}
	canMove := func(w world[S]) bool {
		return w.result == Unfinished && len(q.base.AppendMoves(nil, w.state, p.Mover())) > 0
	}
	if p.result == Unfinished && len(m.openMoves) == 0 && !slices.ContainsFunc(m.worlds, canMove) {
		p.result = Draw
	}
	return p
}

func (p *position[S]) played() int {
	if p.past == nil {
		return 0
	}
	return p.past.number
}

func (p *position[S]) then(name string) *turn { return &turn{p.played() + 1, name, p.past} }

func (p *position[S]) turnsLeft() int {
	if p.game.turns == 0 {
		return unlimited
	}
	return p.game.played + p.game.turns - p.played()
}

func (p *position[S]) Kind() game.Kind {
	if p.result != Unfinished || p.turnsLeft() == 0 {
		return game.End
	}
	return game.Decision
}

func (p *position[S]) Mover() game.Player { return game.Player(p.played() % 2) }

func (p *position[S]) Outcome() game.Value {
	return game.Value{Score: exact.Int([...]int64{FirstWins: 1, SecondWins: -1, Draw: 0}[p.result])}
}

// Key is the turns left, the mover and the worlds. Where the worlds would take
// too many bytes it has the moves instead, and misses symmetries.
func (p *position[S]) Key() string {
	const mostBytes = 300
	key := strconv.Itoa(int(p.Mover())) + "."
	if p.game.turns > 0 {
		key = strconv.Itoa(p.turnsLeft()) + "." + key
	}
	if p.worlds <= maxKeyWorlds {
		k := keyer[S]{game: p.game}
		if worlds, ok := k.appendKey(nil, &p.moment().node, mostBytes, true); ok {
			return key + base64.RawURLEncoding.EncodeToString(worlds)
		}
	}
	var names []string
	for t := p.past; t != nil; t = t.before {
		names = append(names, t.name)
	}
	return key + "," + strings.Join(names, ",")
}

func (p *position[S]) Size() float64 {
	if p.Kind() == game.End {
		return 1
	}
	// A few worlds tell enough of how many moves there are.
	moves, worlds := 2, p.moment().worlds
	for _, w := range worlds[max(0, len(worlds)-4):] {
		for player := range game.Player(2) {
			if w.result == Unfinished {
				moves = max(moves, len(p.game.base.AppendMoves(nil, w.state, player)))
			}
		}
	}
	// The exponents are fitted. Where play must end, each turn is taken to use a move up.
	size, branching, exponent := float64(p.worlds), float64(moves), 1.05
	if p.game.about.Endless {
		exponent = 0.65
	}
	for left := p.turnsLeft(); left > 0 && branching > 1; left-- {
		if size *= math.Pow(branching, exponent); !p.game.about.Endless {
			branching--
		}
	}
	return min(size, 1e18)
}

// listers spares each look at a position the cost of a new lister.
var listers = sync.Pool{New: func() any { return new(lister) }}

// offer lists the mover's base moves in order.
func (p *position[S]) offer(m *moment[S]) (*offer, error) {
	l := listers.Get().(*lister)
	defer listers.Put(l)
	o := &offer{player: p.Mover()}
	if !p.game.list(l, &m.node, o) {
		return nil, errTooManyMoves
	}
	slices.SortFunc(o.options, func(a, b option) int { return cmp.Compare(a.move, b.move) })
	return o, nil
}

func (p *position[S]) Moves() ([]game.Move, error) {
	moves, err := p.MovesWithinLimits()
	if err != nil {
		return nil, err
	}
	return moves, nil
}

// MovesWithinLimits lists the moves that Play accepts. If that is not all of them,
// it returns the error of Moves too.
func (p *position[S]) MovesWithinLimits() (moves []game.Move, err error) {
	if p.Kind() == game.End {
		return nil, nil
	}
	m := p.moment()
	o, err := p.offer(m)
	if err != nil {
		o = &offer{}
	}
	if len(o.options) == 1 {
		moves = append(moves, p.single(m, o))
	}
	for i, a := range o.options {
		for _, b := range o.options[i+1:] {
			if move, refused := p.pair(m, o, a, b); refused == nil {
				moves = append(moves, move)
			} else if err == nil {
				err = refused
			}
		}
	}
	for _, open := range m.openMoves {
		moves = append(moves, p.collapse(m, open, 0), p.collapse(m, open, 1))
	}
	return moves, err
}

func (p *position[S]) single(m *moment[S], o *offer) game.Move {
	q := p.game
	written := q.base.Notation(o.options[0].move)
	next := q.positionAt(p.then(written.Name), newMoment(q.play(nil, &m.node, o, o.options[0]), m.openMoves))
	return game.Move{Name: written.Name, Label: "the only move", Kind: singleKind, Squares: written.Squares, Next: next}
}

func (p *position[S]) pair(m *moment[S], o *offer, a, b option) (game.Move, error) {
	q := p.game
	if err := m.checkSize(a, b); err != nil {
		return game.Move{}, game.BadInput("%w: collapse first, as with %s", err, q.collapseName(m.openMoves[0], 0))
	}
	first, second := q.base.Notation(a.move), q.base.Notation(b.move)
	name := first.Name + "|" + second.Name
	number, count := p.played()+1, m.worldsAfter(a, b)
	// The move itself is open, so the next player is never without a turn.
	next := &position[S]{game: q, past: p.then(name), worlds: count, result: (a.results | b.results).common()}
	next.moment = func() *moment[S] {
		opened := openMove{number, m.freeSlot(), [2]Move{a.move, b.move}}
		return newMoment(q.play(make([]world[S], 0, count), &m.node, o, a, b), append(slices.Clip(m.openMoves), opened))
	}
	return game.Move{Name: name, Kind: quantumKind, Squares: slices.Concat(first.Squares, second.Squares), Next: next}, nil
}

func (q *quantumGame[S]) collapseName(open openMove, side int) string {
	return fmt.Sprintf("@%d:%s", open.turn, q.name(open.options[side]))
}

func (p *position[S]) collapse(m *moment[S], open openMove, side int) game.Move {
	q := p.game
	name, kept := q.collapseName(open, side), q.base.Notation(open.options[side])
	return game.Move{
		Name:    name,
		Label:   fmt.Sprintf("keep %s, drop %s", kept.Name, q.name(open.options[1-side])),
		Kind:    collapseKind,
		Squares: kept.Squares,
		Next:    q.positionAt(p.then(name), newMoment(m.collapse(nil, open.slot, side), m.openMoves)),
	}
}
