package reference

// This file only orders the choices. Nothing in it can change a value.

const (
	// Each search of a choice moves its merit one part in meritMemory of the way to 0 or to mostMerit.
	meritMemory, mostMerit = 8, 1 << 16
	// With so many open squares, it pays to look every choice up before any is searched.
	lookAheadOpen = 5
)

// candidate is a choice with its promise.
type candidate struct {
	choice
	promise int32
}

// meritTable rises for a choice when it is the best, and falls when a later one is.
type meritTable [verbs][maxSquares][maxSquares]int32

// history has a meritTable for each player and count of open squares, and one for their replies to each choice.
type history struct {
	byOpen [3][maxSquares + 1]meritTable
	byLast [3][maxSquares][maxSquares]meritTable
}

// merits are the tables that bear on one state.
type merits struct {
	open           int
	byOpen, byLast *meritTable
}

func (t *search) merits(st *state, last choice) merits {
	open := t.count(&st.board, open, open)
	return merits{open, &t.byOpen[st.chooser()][open], &t.byLast[st.chooser()][last.a][last.b]}
}

// rate puts a state's choices on the stack of candidates, and returns them.
func (t *search) rate(st *state, m merits, has secured) []candidate {
	var room [4 * maxSquares * maxSquares / 5]choice
	below, player := len(t.candidates), st.chooser()
	for _, c := range t.choices(st, room[:0]) {
		promise := 2*m.byOpen[c.verb][c.a][c.b] + m.byLast[c.verb][c.a][c.b]
		// Of the moves that are enough, the one that leaves the fewest should go first.
		switch {
		case c.verb != place:
		case c.a == c.b:
			promise -= mostMerit
		case m.open == 2:
			promise += mostMerit
		default:
			promise -= mostMerit / 4
		}
		if m.open >= lookAheadOpen && t.isKnownToGain(st, c, has[player]) {
			promise += 8 * mostMerit
		}
		t.candidates = append(t.candidates, candidate{c, promise})
	}
	return t.candidates[below:]
}

// isKnownToGain reports whether the memo says that a choice gets more than the chooser has.
func (t *search) isKnownToGain(st *state, c choice, has *value) bool {
	next, player := *st, st.chooser()
	t.play(&next, c)
	e, found := t.memo.get(t.key(&next))
	return found && e.Floor != player.other() && (has == nil || t.prefers(player, e.value, *has))
}

// mostPromising brings that candidate to the front.
func mostPromising(candidates []candidate) choice {
	best := 0
	for i := range candidates {
		if candidates[i].promise > candidates[best].promise {
			best = i
		}
	}
	candidates[0], candidates[best] = candidates[best], candidates[0]
	return candidates[0].choice
}

// credit takes the candidates that were tried, up to the best.
func (m merits) credit(tried []candidate) {
	for i, c := range tried {
		var aim int32
		if i == len(tried)-1 {
			aim = mostMerit
		}
		for _, merit := range [...]*int32{&m.byOpen[c.verb][c.a][c.b], &m.byLast[c.verb][c.a][c.b]} {
			*merit += (aim - *merit) / meritMemory
		}
	}
}
