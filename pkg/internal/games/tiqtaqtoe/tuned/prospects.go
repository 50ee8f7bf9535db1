package tuned

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// Locked marks bear on a game only through the lines that they leave possible,
// and moves treat all open squares alike. So under every objective, two round
// starts have the same value if renumbering the open squares of one gives it the
// prospects of the other. At Levels 1 and 2 only one of such twins is searched.

const (
	// maxStartOpen is the most squares that an observation leaves open at Levels 1 and 2.
	maxStartOpen = rules.MaxSquares / 2
	// maxTwinBits sizes the table of twins for the largest board.
	maxTwinBits = 18
	twinProbes  = 4
	hashMixer   = 0x9e3779b97f4a7c15
)

// prospects are all that decides the value of a round start.
type prospects struct {
	open int
	turn game.Player
	// needs has, for each player, a bit for each set of open squares that would
	// complete a line. The squares are numbered from 0.
	needs [2][1 << maxStartOpen / 64]uint64
}

// need is the open squares that a player lacks for one line.
type need struct {
	player  game.Player
	squares rules.Squares
}

// hopeless reports whether nobody can make a line, which is a certain draw.
func (p *prospects) hopeless() bool { return p.needs == prospects{}.needs }

func (p *prospects) hash() uint64 {
	h := uint64(p.open)<<1 | uint64(p.turn)
	for i := range p.needs[rules.X] {
		h = (h ^ h>>32 ^ p.needs[rules.X][i]) * hashMixer
		h = (h ^ h>>32 ^ p.needs[rules.O][i]) * hashMixer
	}
	return h
}

// needsOf lists the lines that are still possible, without those that cannot be
// completed before another of the same player's.
func (t *thread) needsOf(marks rules.Marks) []need {
	needs := t.needs[:0]
	for player := range game.Player(2) {
		for _, line := range t.rules.Lines {
			if line&marks[player^1] != 0 {
				continue
			}
			lacked := line &^ marks[player]
			if !slices.ContainsFunc(needs, func(n need) bool { return n.player == player && n.squares&^lacked == 0 }) {
				needs = slices.DeleteFunc(needs, func(n need) bool { return n.player == player && lacked&^n.squares == 0 })
				needs = append(needs, need{player, lacked})
			}
		}
	}
	t.needs = needs
	return needs
}

// prospectsOf numbers the open squares by the part that they play in the lines.
// Any numbering is sound; this one makes most twins come out equal.
func (t *thread) prospectsOf(marks rules.Marks, turn game.Player) prospects {
	open, needs := t.rules.All&^marks.Taken(), t.needsOf(marks)
	p := prospects{open: open.Count(), turn: turn}
	// A square's role is a hash of its lines, and then of the roles of their squares.
	var roles [rules.MaxSquares]uint64
	for range 2 {
		before := roles
		for _, n := range needs {
			line := 1 + uint64(n.player)
			for s := range n.squares.Each() {
				line += before[s] + 2
			}
			line *= hashMixer
			line = (line ^ line>>32) * hashMixer
			for s := range n.squares.Each() {
				roles[s] += line
			}
		}
	}
	var room [maxStartOpen]uint64
	order := room[:0]
	for s := range open.Each() {
		order = append(order, roles[s]&^squareMask|uint64(s))
	}
	slices.Sort(order)
	var renumbered [rules.MaxSquares]uint8
	for i, role := range order {
		renumbered[role&squareMask] = 1 << i
	}
	for _, n := range needs {
		var set uint8
		for s := range n.squares.Each() {
			set |= renumbered[s]
		}
		p.needs[n.player][set/64] |= 1 << (set % 64)
	}
	return p
}

// twins is a hash table of the indices of round starts that have been solved, by
// their prospects. Threads share it. An empty slot holds 0.
type twins []atomic.Int32

func twinCount(boards int32) int { return 1 << min(maxTwinBits, bits.Len32(uint32(boards/8))) }

// findTwin returns a solved round start with those prospects, or else 0 and the slot for one.
func (t *thread) findTwin(p *prospects) (twin int32, slot *atomic.Int32) {
	home, _ := bits.Mul64(p.hash(), uint64(len(t.twins)))
	for probe := range twinProbes {
		slot = &t.twins[(int(home)+probe)%len(t.twins)]
		if twin = slot.Load(); twin == 0 || t.prospectsOf(t.coinBoard(twin)) == *p {
			return twin, slot
		}
	}
	return 0, slot
}
