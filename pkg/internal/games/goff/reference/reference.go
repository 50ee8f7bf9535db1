// Package reference solves Goff's game by plain alpha-beta on the rules as they
// are written. It shares nothing with the tuned search, which it exists to check.
package reference

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
)

// position numbers squares and moves from 1. Odd moves are X's.
type position struct {
	classical [10]int8    // The move on each square, or 0.
	small     [10][2]int8 // The squares of each move that is not yet classical.
	played    int8
	cycle     bool // The last move closed one, which is yet to collapse.
}

// choice is a move on squares a and b, or on a alone, or a collapse onto a.
type choice struct{ a, b int8 }

func (p position) choices() []choice {
	if last := p.small[p.played]; p.cycle {
		return []choice{{a: last[0]}, {a: last[1]}}
	}
	var free []int8
	for square := int8(1); square <= 9; square++ {
		if p.classical[square] == 0 {
			free = append(free, square)
		}
	}
	if len(free) == 1 {
		return []choice{{a: free[0]}}
	}
	all := make([]choice, 0, 36)
	for i, a := range free {
		for _, b := range free[i+1:] {
			all = append(all, choice{a, b})
		}
	}
	return all
}

// mirrorsAnEarlier reports whether turning or flipping the empty board makes a move into one that is listed before it.
func (c choice) mirrorsAnEarlier() bool {
	turned := [10]int8{0, 3, 6, 9, 2, 5, 8, 1, 4, 7}
	flipped := [10]int8{0, 3, 2, 1, 6, 5, 4, 9, 8, 7}
	a, b := c.a, c.b
	for _, to := range [][10]int8{turned, turned, turned, flipped, turned, turned, turned} {
		a, b = min(to[a], to[b]), max(to[a], to[b])
		if a < c.a || a == c.a && b < c.b {
			return true
		}
	}
	return false
}

func (p position) name(c choice) string {
	switch {
	case p.cycle:
		return fmt.Sprintf("@%d", c.a)
	case c.b == 0:
		return fmt.Sprint(c.a)
	default:
		return fmt.Sprintf("%d-%d", c.a, c.b)
	}
}

func (p position) after(c choice) position {
	if !p.cycle {
		p.played++
	}
	if p.cycle = c.b != 0 && p.connected(c.a, c.b, 0); c.b == 0 {
		p.makeClassical(p.played, c.a)
	} else {
		p.small[p.played] = [2]int8{c.a, c.b}
	}
	return p
}

// otherSquare returns where else a small mark on a square lies, or 0 if it is not there.
func (p *position) otherSquare(move, square int8) int8 {
	if s := p.small[move]; s[0] == square || s[1] == square {
		return s[0] + s[1] - square
	}
	return 0
}

// connected looks for a path of small marks that does not go back along the move via.
func (p *position) connected(from, to, via int8) bool {
	for move := int8(1); move <= p.played; move++ {
		if next := p.otherSquare(move, from); next != 0 && move != via && (next == to || p.connected(next, to, move)) {
			return true
		}
	}
	return false
}

func (p *position) makeClassical(move, square int8) {
	p.classical[square], p.small[move] = move, [2]int8{}
	for pushed := int8(1); pushed <= p.played; pushed++ {
		if next := p.otherSquare(pushed, square); next != 0 {
			p.makeClassical(pushed, next)
		}
	}
}

var lines = [][3]int{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {1, 4, 7}, {2, 5, 8}, {3, 6, 9}, {1, 5, 9}, {3, 5, 7}}

// result gives X's margin in half points, if the game is over.
func (p *position) result(bothDraw bool) (margin int, over bool) {
	var xLines, oLines []int8 // The highest move of each.
	for _, line := range lines {
		switch a, b, c := p.classical[line[0]], p.classical[line[1]], p.classical[line[2]]; {
		case min(a, b, c) == 0 || a%2 != b%2 || b%2 != c%2:
		case a%2 == 1:
			xLines = append(xLines, max(a, b, c))
		default:
			oLines = append(oLines, max(a, b, c))
		}
	}
	switch {
	case len(xLines) == 2 && xLines[0] != xLines[1]: // The later earns half.
		return 3, true
	case len(xLines) == 0 || len(oLines) == 0:
		margin = 2 * (len(xLines) - len(oLines))
		return margin, margin != 0 || !slices.Contains(p.classical[1:], 0)
	case bothDraw:
		return 0, true
	case slices.Min(xLines) < slices.Min(oLines):
		return 1, true
	default:
		return -1, true
	}
}

// anyMargin is X's, in half points.
var anyMargin = crosscheck.Span{Low: -2, High: 4}

// prover is a crosscheck.Prover.
type prover struct {
	bothDraw bool
	memo     *crosscheck.Memo[position, crosscheck.Span]
	nodes    atomic.Uint64
}

// New returns a solver whose memo takes about so many bytes at most.
func New(bothDraw bool, memory int64) crosscheck.Solver {
	memo := crosscheck.NewMemo(memory, func(position, crosscheck.Span) int64 { return 160 })
	return crosscheck.Scored{Prover: &prover{bothDraw: bothDraw, memo: memo}, All: anyMargin, StepsPerPoint: 2}
}

func (r *prover) Nodes() uint64 { return r.nodes.Load() }

func (r *prover) AtLeast(ctx context.Context, moves []string, margin int) (bool, error) {
	p, err := r.replay(moves)
	if err != nil {
		return false, err
	}
	s := search{prover: r, ctx: ctx, wanted: margin}
	return s.reaches(p), ctx.Err()
}

func (r *prover) Know(moves []string, margin crosscheck.Span) error {
	p, err := r.replay(moves)
	if err == nil {
		r.memo.Put(p, margin)
	}
	return err
}

// replay takes moves by their canonical names.
func (r *prover) replay(moves []string) (p position, err error) {
	for i, name := range moves {
		choices := p.choices()
		found := slices.IndexFunc(choices, func(c choice) bool { return p.name(c) == name })
		if _, over := p.result(r.bothDraw); over || found < 0 {
			return p, fmt.Errorf("the reference solver finds move %d, %q, not legal", i+1, name)
		}
		p = p.after(choices[found])
	}
	return p, nil
}

// search asks whether X gets the margin wanted. Once ctx has ended, its answers mean nothing and are not remembered.
type search struct {
	*prover
	ctx    context.Context
	wanted int
	// visited counts the nodes that are not yet in the total.
	visited uint64
	// timesBest only orders the choices. It is indexed by the count of moves played, and by the choice.
	timesBest [10][10][10]int
}

func (s *search) reaches(p position) bool {
	s.visited++
	if margin, over := p.result(s.bothDraw); over || s.ctx.Err() != nil {
		return margin >= s.wanted
	}
	if p.played >= 7 { // The rest is quicker to search than to look up.
		return s.choose(p)
	}
	s.nodes.Add(s.visited)
	s.visited = 0
	known, found := s.memo.Get(p)
	if !found {
		known = anyMargin
	}
	if known.Low >= s.wanted || known.High < s.wanted {
		return known.Low >= s.wanted
	}
	reached := s.choose(p)
	if reached {
		known.Low = s.wanted
	} else {
		known.High = s.wanted - 1
	}
	if s.ctx.Err() == nil {
		s.memo.Put(p, known)
	}
	return reached
}

func (s *search) choose(p position) bool {
	xChooses := p.played%2 == 0 // A collapse is the choice of whoever moves next.
	choices, timesBest := p.choices(), &s.timesBest[p.played]
	if p.played == 0 {
		choices = slices.DeleteFunc(choices, choice.mirrorsAnEarlier)
	}
	slices.SortStableFunc(choices, func(c, d choice) int { return timesBest[d.a][d.b] - timesBest[c.a][c.b] })
	for _, c := range choices {
		if s.reaches(p.after(c)) == xChooses {
			timesBest[c.a][c.b]++
			return xChooses
		}
	}
	return !xChooses
}
