package quantum

import (
	"math"
	"math/bits"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// slots is a set of open quantum moves. Each takes the lowest free bit when it
// is played, and gives it back when it has one option left.
type slots = uint64

// world is one classical game within a position.
type world[S any] struct {
	// uses[i] holds the open moves whose option i the world uses. It uses both
	// options of those played after it finished. Other bits mean nothing.
	uses   [2]slots
	state  S
	result Result
}

// results is a set of Result.
type results uint8

func (r Result) set() results { return 1 << r }

// common is the game's result, if r are those of its worlds.
func (r results) common() Result {
	if r&(r-1) != 0 {
		return Unfinished
	}
	return Result(bits.TrailingZeros8(uint8(r)))
}

// node is the worlds of a position. A child's worlds go into the spare capacity
// of a slice that the caller gives, so that a search allocates nothing.
type node[S any] struct {
	worlds []world[S]
	// used[r] is the union of uses over the worlds with the result r.
	used     [4][2]slots
	results  results
	finished int // How many worlds are.
}

func (n *node[S]) add(w *world[S]) {
	n.worlds = append(n.worlds, *w)
	n.used[w.result&3][0] |= w.uses[0]
	n.used[w.result&3][1] |= w.uses[1]
	n.results |= w.result.set()
	if w.result != Unfinished {
		n.finished++
	}
}

// open returns the moves of which both options are in use.
func (n *node[S]) open() slots {
	u := &n.used
	return (u[0][0] | u[1][0] | u[2][0] | u[3][0]) & (u[0][1] | u[1][1] | u[2][1] | u[3][1])
}

// freeSlot returns the slot that the next quantum move takes, or 0 if none is left.
func (n *node[S]) freeSlot() slots {
	open := n.open()
	return ^open & (open + 1)
}

// resultsKeeping returns the results of the worlds that a collapse would leave.
func (n *node[S]) resultsKeeping(slot slots, side int) (kept results) {
	for r := range n.used {
		if n.used[r][side]&slot != 0 {
			kept |= 1 << r
		}
	}
	return kept
}

// collapse keeps one option of an open move.
func (n *node[S]) collapse(into []world[S], slot slots, side int) node[S] {
	child := node[S]{worlds: into}
	for i := range n.worlds {
		if w := n.worlds[i]; w.uses[side]&slot != 0 {
			w.uses[1-side] &^= slot
			child.add(&w)
		}
	}
	return child
}

// option is a base move that some unfinished world offers.
type option struct {
	move Move
	// results are those of the node's finished worlds and of the worlds that the
	// move leads to. Once Unfinished is among them, others may be missing.
	results results
	count   int32 // How many worlds offer it.
	offset  int32 // Where the set of those worlds starts in offer.where.
	promise int32 // For the search's order.
}

// offer is what a node's worlds let one player do.
type offer struct {
	player  game.Player
	options []option
	where   []uint64
}

// worldsOf returns the set of worlds that offer an option.
func (o *offer) worldsOf(words int, a *option) []uint64 { return o.where[a.offset:][:words] }

// words is the length of a set of the node's worlds.
func (n *node[S]) words() int { return (len(n.worlds) + 63) / 64 }

// lister is the scratch space for making an offer.
type lister struct {
	// index is 1 more than each move's place in the options so far, or 0.
	index [math.MaxUint16 + 1]uint16
	moves []Move
}

// list fills in an empty offer. It reports false if that is over MaxBaseMoves.
func (q *quantumGame[S]) list(l *lister, n *node[S], o *offer) bool {
	words, finished := n.words(), n.results&^Unfinished.set()
	for i := 0; i < len(n.worlds) && len(o.options) <= MaxBaseMoves; i++ {
		w := &n.worlds[i]
		if w.result != Unfinished {
			continue
		}
		l.moves = q.base.AppendMoves(l.moves[:0], w.state, o.player)
		for _, m := range l.moves {
			if l.index[m] == 0 {
				o.options = append(o.options, option{move: m, results: finished, offset: int32(len(o.where))})
				l.index[m] = uint16(len(o.options))
				for range words {
					o.where = append(o.where, 0)
				}
			}
			opt := &o.options[l.index[m]-1]
			opt.count++
			o.where[int(opt.offset)+i/64] |= 1 << (i % 64)
			if opt.results&Unfinished.set() == 0 {
				opt.results |= q.base.Result(q.base.Play(w.state, o.player, m)).set()
			}
		}
	}
	for _, opt := range o.options {
		l.index[opt.move] = 0
	}
	return len(o.options) <= MaxBaseMoves
}

// worldsAfter counts the worlds that play would make.
func (n *node[S]) worldsAfter(played ...option) int {
	count := n.finished
	for _, opt := range played {
		count += int(opt.count)
	}
	return count
}

// play makes a move of two options, which needs a free slot, or of one.
func (q *quantumGame[S]) play(into []world[S], n *node[S], o *offer, played ...option) node[S] {
	child, open := node[S]{worlds: into}, n.open()
	var slot slots
	if len(played) == 2 {
		slot = n.freeSlot()
	}
	for i := 0; child.finished < n.finished; i++ {
		if w := &n.worlds[i]; w.result != Unfinished {
			child.add(&world[S]{[2]slots{w.uses[0]&open | slot, w.uses[1]&open | slot}, w.state, w.result})
		}
	}
	for side, opt := range played {
		for i, set := range o.worldsOf(n.words(), &opt) {
			for ; set != 0; set &= set - 1 {
				w := &n.worlds[64*i+bits.TrailingZeros64(set)]
				uses := [2]slots{w.uses[0] & open, w.uses[1] & open}
				next := world[S]{uses: uses, state: q.base.Play(w.state, o.player, opt.move)}
				next.uses[side] |= slot
				next.result = q.base.Result(next.state)
				child.add(&next)
			}
		}
	}
	return child
}

// checkSize refuses a move that passes a limit.
func (n *node[S]) checkSize(played ...option) error {
	if count := n.worldsAfter(played...); count > MaxWorlds {
		return game.BadInput("a move would make %d worlds, over the limit of %d", count, MaxWorlds)
	}
	if len(played) == 2 && n.freeSlot() == 0 {
		return game.BadInput("a move would leave more than the limit of %d quantum moves open", MaxOpen)
	}
	return nil
}

var errTooManyMoves = game.BadInput("the worlds offer more than the limit of %d different moves", MaxBaseMoves)
