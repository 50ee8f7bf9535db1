package reference

import (
	"context"
	"math/bits"
)

// A search reports its nodes, and looks at its context, once in so many.
const nodesPerReport = 1 << 12

// search is one thread's work.
type search struct {
	*Solver
	ctx context.Context
	// stopped says that ctx has ended. Values then mean nothing, and are not remembered.
	stopped bool
	// visited counts its nodes, of which reported are in the Solver's total.
	visited, reported uint64
	// These are stacks, with a part for each state that is being searched.
	candidates []candidate
	worlds     []weighted[uint32]
	findings   []weighted[items]
	boards     []uint32

	readings []knownReading
	// moments is the table of readInTurn.
	moments []float64
	history
}

func (t *search) report() {
	t.nodes.Add(t.visited - t.reported)
	t.reported = t.visited
	t.stopped = t.ctx.Err() != nil
}

// secured has, for each player, a value that they can get by a move higher up, or nil.
type secured [3]*value

// cuts reports whether a floor for the player shows that the other has no use for this state.
func (s *Solver) cuts(player mark, floor *value, has secured) bool {
	return has[player.other()] != nil && s.refutes(player, *floor, *has[player.other()])
}

// value returns the exact value of a state and none, or else a value that cuts and the player whose floor it is.
// The choice that led to it only orders the search.
func (t *search) value(st *state, last choice, has secured) (value, mark) {
	t.visited++
	if st.phase == locating && t.observed != nil && has != (secured{}) {
		if v, floor := t.glance(st, has); floor != none {
			return v, floor
		}
	}
	// These are quicker to work out than to look up.
	switch {
	case st.phase == over:
		return t.result(&st.board), none
	case st.phase == readingOne:
		return t.average(st), none
	case st.phase == placing && t.count(&st.board, open, open) == 1:
		return t.choose(st, last, has)
	}
	k, before := t.key(st), t.visited
	e, found := t.recall(st, k)
	if found && (e.Floor == none || t.cuts(e.Floor, &e.value, has)) {
		return e.value, e.Floor
	}
	if t.visited-t.reported >= nodesPerReport {
		t.report()
	}
	if t.stopped {
		return draw, none
	}
	if st.chooser() == none {
		e.value, e.Floor = t.average(st), none
	} else {
		e.value, e.Floor = t.choose(st, last, has)
	}
	e.Key, e.Cost = k, uint8(bits.Len64(t.visited-before))
	if !t.stopped {
		t.keep(st, e)
	}
	return e.value, e.Floor
}

// average passes no bound through chance, so every outcome is exact.
func (t *search) average(st *state) value {
	sum := draw
	t.outcomes(*st, func(next state, p *chance) {
		v, _ := t.value(&next, choice{}, secured{})
		sum = sum.plus(p, v)
	})
	return sum.reduced()
}

// choose is value for a state in which a player chooses.
func (t *search) choose(st *state, last choice, has secured) (best value, floor mark) {
	player, below := st.chooser(), len(t.candidates)
	merits := t.merits(st, last)
	candidates := t.rate(st, merits, has)
	chosen := 0
	for i := range candidates {
		v, vFloor := t.valueAfter(st, mostPromising(candidates[i:]), has)
		if i > 0 && !t.prefers(player, v, best) {
			continue
		}
		best, floor, chosen = v, vFloor, i
		if best == wins[player] {
			break
		}
		if t.cuts(player, &best, has) {
			floor = player
			break
		}
		if has[player] == nil || t.prefers(player, best, *has[player]) {
			has[player] = &best
		}
	}
	if floor != player.other() {
		merits.credit(candidates[:chosen+1])
	}
	t.candidates = t.candidates[:below]
	return best, floor
}

// valueAfter is value for the state after a choice. In a zero-sum game both bounds go
// with it, which is alpha-beta. In any other, only the chooser's goes, and only to the reply.
func (t *search) valueAfter(st *state, c choice, has secured) (value, mark) {
	next, player := *st, st.chooser()
	t.play(&next, c)
	if !t.zeroSum {
		has[player.other()] = nil
		if next.chooser() != player.other() {
			has[player] = nil
		}
	}
	return t.value(&next, c, has)
}
