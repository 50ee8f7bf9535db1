package goff

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/grid"
)

type position struct {
	state    state
	cycle    *edge // The move after state, if it waits for its collapse.
	bothDraw bool
	// numbers holds the number of each classical mark, which state forgets.
	numbers [squares]uint8
}

func (p *position) Kind() game.Kind {
	if _, over := p.state.classical.judge(p.bothDraw); over {
		return game.End
	}
	return game.Decision
}

// edges lists every move so far, with one that closed a cycle.
func (p *position) edges() []edge {
	edges := p.state.edges[:p.state.played:p.state.played]
	if p.cycle != nil {
		edges = append(edges, *p.cycle)
	}
	return edges
}

func (p *position) Mover() game.Player { return game.Player(len(p.edges()) % 2) }

func (p *position) Outcome() game.Value {
	r, _ := p.state.classical.judge(p.bothDraw)
	return game.Value{Score: margins[r]}
}

func (p *position) Key() string { return strconv.FormatUint(p.state.key(p.cycle), 36) }

// nodesAfter is roughly what a search takes by the number of moves played, with no classical mark.
var nodesAfter = [squares + 1]float64{1.3e6, 2e5, 3e4, 6e3, 1e3, 200, 30, 5, 1, 1}

func (p *position) Size() float64 {
	if p.Kind() == game.End {
		return 1
	}
	taken := p.state.classical.taken()
	if p.cycle != nil {
		taken |= p.state.tree[p.cycle.a]
	}
	return max(1, nodesAfter[len(p.edges())]*math.Pow(0.6, float64(bits.OnesCount16(taken))))
}

func (p *position) Moves() ([]game.Move, error) {
	switch {
	case p.Kind() == game.End:
		return nil, nil
	case p.cycle != nil:
		return []game.Move{p.collapse(p.cycle.a), p.collapse(p.cycle.b)}, nil
	}
	var moves []game.Move
	for _, e := range p.state.appendMoves(nil) {
		moves = append(moves, p.move(e))
	}
	return moves, nil
}

func (p *position) move(e edge) game.Move {
	next := *p
	switch {
	case e.a == e.b:
		next.fix(e, e.a)
		return game.Move{
			Name: squareName(e.a), Label: "the last square", Kind: classicalKind, Squares: []int{int(e.a)}, Next: &next,
		}
	case p.state.closesCycle(e):
		next.cycle = &e
	default:
		next.state.join(e)
	}
	return game.Move{
		Name: e.String(), Label: next.label(e), Kind: quantumKind, Squares: []int{int(e.a), int(e.b)}, Next: &next,
	}
}

func (p *position) collapse(square uint8) game.Move {
	next := *p
	next.cycle = nil
	next.fix(*p.cycle, square)
	return game.Move{
		Name:    "@" + squareName(square),
		Label:   fmt.Sprintf("%s on square %s", markName(int(p.state.played)+1), squareName(square)),
		Kind:    collapseKind,
		Squares: []int{int(square)},
		Next:    &next,
	}
}

// fix plays the next move as a classical mark on a square, with all that it forces.
func (p *position) fix(e edge, square uint8) {
	earlier := p.edges()
	var place func(move int, square uint8)
	place = func(move int, square uint8) {
		p.numbers[square] = uint8(move + 1)
		for i, pushed := range earlier {
			if other := pushed.a + pushed.b - square; (pushed.a == square || pushed.b == square) && p.numbers[other] == 0 {
				place(i, other)
			}
		}
	}
	place(len(earlier), square)
	p.state.collapse(e, square)
}

func squareName(square uint8) string { return strconv.Itoa(int(square) + 1) }
func (e edge) String() string        { return squareName(e.a) + "-" + squareName(e.b) }
func markName(number int) string     { return players[(number-1)%2] + strconv.Itoa(number) }

// label describes the move that led to p.
func (p *position) label(e edge) string {
	const centre = 4
	sameLine := e.a/3 == e.b/3 || e.a%3 == e.b%3
	var label string
	switch corners, opposite := e.a%2+e.b%2 == 0, e.a+e.b == 2*centre; {
	case (e.a == centre || e.b == centre) && corners:
		label = "corner + centre"
	case e.a == centre || e.b == centre:
		label = "edge + centre"
	case corners && opposite:
		label = "opposite corners"
	case corners:
		label = "corners of one side"
	case opposite:
		label = "opposite edges"
	case e.a%2 == e.b%2:
		label = "neighbouring edges"
	case sameLine:
		label = "corner + near edge"
	default:
		label = "corner + far edge"
	}
	if p.cycle != nil {
		label += ", closing a cycle"
	}
	return label
}

func readSquare(text string) (uint8, error) {
	for square := range uint8(squares) {
		if text == squareName(square) || text == grid.Words[square] {
			return square, nil
		}
	}
	return 0, fmt.Errorf("%q is not a square: they are 1 to 9", text)
}

func (p *position) Play(text string) (game.Move, error) {
	if p.Kind() == game.End {
		return game.Move{}, errors.New("the game is over")
	}
	text, isCollapse := strings.CutPrefix(strings.ToLower(strings.Join(strings.Fields(text), "")), "@")
	if p.cycle != nil {
		square, err := readSquare(text)
		if err != nil || square != p.cycle.a && square != p.cycle.b {
			return game.Move{}, fmt.Errorf("%s closed a cycle, so %s must first collapse it onto one of its squares",
				p.cycle, players[p.Mover()])
		}
		return p.collapse(square), nil
	}
	if isCollapse {
		return game.Move{}, errors.New("there is no cycle to collapse")
	}
	first, second, isPair := strings.Cut(strings.NewReplacer("–", "-", "+", "-").Replace(text), "-")
	if !isPair {
		second = first
	}
	var ends [2]uint8
	for i, word := range []string{first, second} {
		var err error
		if ends[i], err = readSquare(word); err != nil {
			return game.Move{}, err
		}
		if p.numbers[ends[i]] != 0 {
			return game.Move{}, fmt.Errorf("square %s holds the classical mark %s",
				squareName(ends[i]), markName(int(p.numbers[ends[i]])))
		}
	}
	if ends[0] == ends[1] && bits.OnesCount16(p.state.classical.taken()) < squares-1 {
		return game.Move{}, errors.New("a move needs two different squares, until only one is left")
	}
	return p.move(edge{min(ends[0], ends[1]), max(ends[0], ends[1])}), nil
}
