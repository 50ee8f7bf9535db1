package tuned

import (
	"encoding/binary"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// Locked marks bear on a game only through the lines that they leave possible,
// and moves treat all open squares alike. So under every objective, two round
// starts have the same value if renumbering the open squares of one gives it the
// lines of the other. Such starts are twins, and only one of them is searched.

const hashMixer = 0x9e3779b97f4a7c15

// start is an observed board on which play goes on, with its mover.
type start struct {
	marks rules.Marks
	turn  game.Player
}

// lack is the open squares that a player lacks for one line.
type lack struct {
	player  game.Player
	squares rules.Squares
}

// prospector works out the keys that twins share. It is for one goroutine.
type prospector struct {
	of    *rules.Rules
	lacks []lack
	lines []uint16
	key   []byte
}

// swapsColours says that a round that O starts is solved as one that X starts. Only win treats
// the players alike, and below Level 3 the marks fix whose turn it is.
func swapsColours(r *rules.Rules) bool {
	return r.Objective == rules.Win && r.Level >= rules.CancelLevel
}

// asSearched returns the start that is searched in the place of s.
func (p *prospector) asSearched(s start) start {
	if s.turn == rules.O && swapsColours(p.of) {
		return start{rules.Marks{s.marks[rules.O], s.marks[rules.X]}, rules.X}
	}
	return s
}

// keyOf returns a key that only twins of s have, and most of them. It is valid until the
// next call. s has at most 15 open squares.
func (p *prospector) keyOf(s start) []byte {
	open := p.of.All &^ s.marks.Taken()
	p.key = append(p.key[:0], byte(open.Count()), byte(s.turn))
	if p.of.Frees() {
		// Entangling can move a free mark, so only a symmetric board is a twin.
		return binary.BigEndian.AppendUint32(p.key, leastImage(p.of.Symmetries, s.marks))
	}
	p.listLacks(s.marks)
	numbers := p.renumber(open)
	p.lines = p.lines[:0]
	for _, l := range p.lacks {
		line := uint16(l.player) << (rules.MaxSquares - 1)
		for square := range l.squares.Each() {
			line |= 1 << numbers[square]
		}
		p.lines = append(p.lines, line)
	}
	slices.Sort(p.lines)
	for _, line := range p.lines {
		p.key = binary.BigEndian.AppendUint16(p.key, line)
	}
	return p.key
}

// hopeless reports whether nobody can make a line from the start with that key, which is a certain draw.
func hopeless(key []byte) bool { return len(key) == 2 }

// leastImage returns a number for a board that its symmetric ones share, and no other.
func leastImage(symmetries []rules.Symmetry, marks rules.Marks) uint32 {
	least := ^uint32(0)
	for i := range symmetries {
		x, o := imageOf(marks[rules.X], &symmetries[i]), imageOf(marks[rules.O], &symmetries[i])
		least = min(least, uint32(x)<<rules.MaxSquares|uint32(o))
	}
	return least
}

func imageOf(set rules.Squares, view *rules.Symmetry) (image rules.Squares) {
	for s := range set.Each() {
		image |= view[s].Set()
	}
	return image
}

// listLacks lists the lines that are still possible. Unless lines are counted, it leaves
// out those that cannot be completed before another of the same player's.
func (p *prospector) listLacks(marks rules.Marks) {
	p.lacks = p.lacks[:0]
	for player := range game.Player(2) {
		first := len(p.lacks)
		for _, line := range p.of.Lines {
			if line&marks[player^1] == 0 {
				p.lacks = append(p.lacks, lack{player, line &^ marks[player]})
			}
		}
		if !p.of.MoreLinesWin {
			p.lacks = p.lacks[:first+keepLeast(p.lacks[first:])]
		}
	}
}

// keepLeast moves one of each set that holds no other to the front, and counts them.
func keepLeast(lacks []lack) (kept int) {
	for i, l := range lacks {
		within := func(other lack) bool { return other.squares&^l.squares == 0 }
		below := func(other lack) bool { return other.squares != l.squares && within(other) }
		if !slices.ContainsFunc(lacks[:kept], within) && !slices.ContainsFunc(lacks[i+1:], below) {
			lacks[kept] = l
			kept++
		}
	}
	return kept
}

// roles has a hash for each square of the part that it plays in the lines, or 0 if it is on none.
type roles [rules.MaxSquares]uint64

// refined adds to each square's role those of the squares on its lines.
func (r *roles) refined(lacks []lack) (next roles) {
	next = *r
	for _, l := range lacks {
		line := 1 + uint64(l.player)
		for s := range l.squares.Each() {
			line += r[s] + 2
		}
		line *= hashMixer
		line = (line ^ line>>32) * hashMixer
		for s := range l.squares.Each() {
			next[s] += line
		}
	}
	return next
}

// renumber numbers the open squares by their roles, and breaks ties one square at a time.
// Any numbering is sound; this one makes nearly all twins come out equal.
func (p *prospector) renumber(open rules.Squares) (numbers [rules.MaxSquares]uint8) {
	var role roles
	var room [rules.MaxSquares]uint64
	var order []uint64
	role = role.refined(p.lacks)
	for range open.Count() {
		role = role.refined(p.lacks)
		order = room[:0]
		for s := range open.Each() {
			order = append(order, role[s]&^squareMask|uint64(s))
		}
		slices.Sort(order)
		tied, found := firstTie(order)
		if !found {
			break
		}
		role[tied] *= hashMixer
	}
	for i, ranked := range order {
		numbers[ranked&squareMask] = uint8(i)
	}
	return numbers
}

// firstTie finds a square on some line whose role another has too.
func firstTie(order []uint64) (rules.Square, bool) {
	for i := 1; i < len(order); i++ {
		if role := order[i] >> squareBits; role != 0 && role == order[i-1]>>squareBits {
			return rules.Square(order[i-1] & squareMask), true
		}
	}
	return 0, false
}
