package quantum

import (
	"math"
	"slices"
	"unsafe"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/zerosum"
)

const (
	// The memo bounds how many turns the attacker needs to win. unlimited
	// stands for any number, and one more than that for never.
	unlimited = math.MaxUint8 - 1
	// With fewer turns left than leastMemoized, a search is cheaper than its key.
	leastMemoized = 3
	// With leastStored turns left, a search is dearer than asking the store.
	leastStored = 5
	// leastSifted is how many options make "few pairs" many; see tryPairs.
	leastSifted = 10
	// Nodes with more worlds than this rarely meet their mirror images.
	mostMirrored = 6

	// The room for what the positions of one line of play hold between them.
	lineWorlds  = 16 * MaxWorlds
	lineOptions = 16 << 10
	lineWords   = 64 << 10
	lineKeys    = (MaxTurns + 1) * (zerosum.MaxKey + 1)
)

// search decides whether one player, the attacker, forces a win: alpha-beta
// with a null window. Every other end, and the horizon, suits the defender.
type search[S any] struct {
	*zerosum.Thread
	*quantumGame[S]
	attacker game.Player
	depth    int

	keyer  keyer[S]
	lister lister
	// history scores the base moves that have succeeded for each player.
	history [2][math.MaxUint16 + 1]uint32
	// Stacks, of which a position takes the part after its parent's.
	worlds []world[S]
	stack  stacks
	// empty is the stacks with nothing on them.
	empty stacks
}

type stacks struct {
	options []option
	where   []uint64
	keys    []byte
}

func (q *quantumGame[S]) newSearch(t *zerosum.Thread) zerosum.Search {
	return &search[S]{
		Thread: t, quantumGame: q, keyer: keyer[S]{game: q}, worlds: make([]world[S], 0, lineWorlds),
		empty: stacks{make([]option, 0, lineOptions), make([]uint64, 0, lineWords), make([]byte, 0, lineKeys)},
	}
}

func searchBytes[S any]() int64 {
	stacks := lineWorlds*unsafe.Sizeof(world[S]{}) + lineOptions*unsafe.Sizeof(option{})
	return int64(unsafe.Sizeof(search[S]{})+stacks) + 8*lineWords + lineKeys
}

func (s *search[S]) AtLeast(p game.Position, rank int) bool {
	// A search that was stopped has left its line on the stacks.
	s.depth, s.stack = 0, s.empty
	const firstWins = 2
	if s.attacker = game.Second; rank == firstWins {
		s.attacker = game.First
	}
	at := p.(*position[S])
	root := at.moment().node
	root.worlds = append(s.worlds, root.worlds...)
	// Where play can wander, a deep search may pass a short win by at great cost.
	left, wins := at.turnsLeft(), false
	turns := left
	if s.about.Endless {
		turns = 1
	}
	for ; turns <= left && !wins; turns++ {
		wins = s.succeeds(&root, at.Mover(), turns) == (at.Mover() == s.attacker)
	}
	return wins == (s.attacker == game.First)
}

// suits reports whether the player has their way if play stops with these results.
func (s *search[S]) suits(r results, p game.Player) bool {
	return r == WinFor(s.attacker).set() == (p == s.attacker)
}

func fewer(left, turns int) int {
	if left == unlimited {
		return left
	}
	return left - turns
}

// succeeds reports whether the mover has their way, in a game that is not over
// and has at least one turn left.
func (s *search[S]) succeeds(n *node[S], mover game.Player, left int) bool {
	s.Visit()
	s.Work(len(n.worlds) - 1)
	for open := n.open(); open != 0; open &= open - 1 {
		for side := range 2 {
			if kept := n.resultsKeeping(open&-open, side); (left == 1 || kept.common() != Unfinished) && s.suits(kept, mover) {
				return true
			}
		}
	}
	if left < leastMemoized {
		return s.tryTurns(n, mover, left)
	}

	earlier := s.stack.keys
	mirrored := len(n.worlds) <= mostMirrored
	keys, ok := s.keyer.appendKey(append(earlier, byte(mover<<1|s.attacker)), n, zerosum.MaxKey-1, mirrored)
	if !ok {
		return s.tryTurns(n, mover, left)
	}
	key, attacks := keys[len(earlier):], mover == s.attacker
	known := s.Recall(key, left >= leastStored)
	if int(known.High) <= left || int(known.Low) > left {
		return int(known.High) <= left == attacks
	}
	since := s.Nodes
	s.stack.keys = keys
	success := s.tryTurns(n, mover, left)
	s.stack.keys = earlier
	if success == attacks {
		known.High = uint8(left)
	} else {
		known.Low = uint8(left + 1)
	}
	s.Learn(key, known, since)
	return success
}

func (s *search[S]) tryTurns(n *node[S], mover game.Player, left int) bool {
	if s.depth == MaxTurns {
		s.Stop(game.BadInput("a line of play is over the limit of %d turns: pass --turns", MaxTurns))
	}
	earlier := s.stack
	s.depth++
	// A collapse shrinks the game, which mostly helps the defender.
	var success bool
	if mover == s.attacker {
		success = s.tryMoves(n, mover, left) || s.tryCollapses(n, mover, left)
	} else {
		success = s.tryCollapses(n, mover, left) || s.tryMoves(n, mover, left)
	}
	s.depth--
	s.stack = earlier
	return success
}

// spare returns the room after n's worlds, or stops the search if count do not fit.
func (s *search[S]) spare(n *node[S], count int) []world[S] {
	room := n.worlds[len(n.worlds):]
	if cap(room) < count {
		const tooMany = "the positions of one line of play hold over the limit of %d worlds: pass fewer --turns"
		s.Stop(game.BadInput(tooMany, lineWorlds))
	}
	return room
}

// tryCollapses tries those after which play goes on.
func (s *search[S]) tryCollapses(n *node[S], mover game.Player, left int) bool {
	if left == 1 {
		return false
	}
	room := s.spare(n, len(n.worlds))
	var buffer [2 * MaxOpen]collapse
	var child node[S] // Declared in the loop, it would go on the heap.
	for _, c := range s.orderedCollapses(buffer[:0], n, mover) {
		if child = n.collapse(room, 1<<c.slot, int(c.side)); !s.succeeds(&child, mover.Other(), fewer(left, 1)) {
			return true
		}
	}
	return false
}

func (s *search[S]) tryMoves(n *node[S], mover game.Player, left int) bool {
	attacks := mover == s.attacker
	if attacks && left == 1 && n.results&^(Unfinished.set()|WinFor(mover).set()) != 0 {
		return false // No move takes a finished world away.
	}
	o := offer{mover, s.stack.options, s.stack.where}
	if !s.list(&s.lister, n, &o) {
		s.Stop(errTooManyMoves)
	}
	s.stack.options, s.stack.where = o.options[len(o.options):], o.where[len(o.where):]
	switch {
	case len(o.options) == 0:
		return n.open() == 0 && !attacks // A player with no turn draws.
	case len(o.options) == 1:
		return s.succeedsAfter(n, &o, mover.Other(), fewer(left, 1), o.options[0])
	case left == 1 && !attacks:
		return slices.ContainsFunc(o.options, func(a option) bool { return s.suits(a.results, mover) })
	}
	ending := 0
	for _, a := range o.options {
		if a.results.common() != Unfinished && s.suits(a.results, mover) {
			ending++
		}
	}
	// Two ends that suit the mover cannot be mixed into one that does not.
	if ending >= 2 || attacks && left <= 2 {
		return ending >= 2
	}
	return s.tryPairs(n, &o, left)
}

// tryPairs tries the quantum moves. The opponent may answer one by collapsing it
// to either option, so each must succeed alone with the same player to move
// again. Asking that first rules most of the n² pairs out in n searches, and
// pays unless the pairs are few and no horizon makes those searches shorter.
func (s *search[S]) tryPairs(n *node[S], o *offer, left int) bool {
	s.orderOptions(n, o, left)
	sift, history := left != unlimited || len(o.options) >= leastSifted, &s.history[o.player]
	sound := o.options[:0]
	for i, a := range o.options {
		if len(sound) == 0 && i == len(o.options)-1 || sift && !s.succeedsAfter(n, o, o.player, fewer(left, 2), a) {
			continue
		}
		for _, b := range sound {
			if s.succeedsAfter(n, o, o.player.Other(), fewer(left, 1), b, a) {
				history[a.move]++
				history[b.move]++
				return true
			}
		}
		sound = append(sound, a)
	}
	return false
}

// succeedsAfter reports whether the player of the options has their way, with next to move.
func (s *search[S]) succeedsAfter(n *node[S], o *offer, next game.Player, left int, played ...option) bool {
	if r := played[0].results | played[len(played)-1].results; left == 0 || r.common() != Unfinished {
		return s.suits(r, o.player)
	}
	if err := n.checkSize(played...); err != nil {
		s.Stop(game.BadInput("in the search, %w: pass fewer --turns, or start from a smaller position", err))
	}
	child := s.play(s.spare(n, n.worldsAfter(played...)), n, o, played...)
	return s.succeeds(&child, next, left) == (next == o.player)
}
