package reference

const maxSquares = 16

// square counts from 0, row by row.
type square = uint8

// kind is what a square holds. There are at most 16, for the sake of keys.
type kind uint8

const (
	open      kind = iota
	lockedX        // Read already. It equals the mark x.
	lockedO        // Likewise.
	halfX          // Linked to the other half.
	halfO          // Likewise.
	entangler      // The open square of an entangling move, linked to its target.
	canceller      // The same for a cancelling move.
	vacant         // Found to be empty, and not open until the next round.
	firstItem      // This and the rest are the catalogue's unread items. A pair's squares are linked.

	lastItem kind = 15
)

func locked(m mark) kind { return kind(m) }
func half(m mark) kind   { return halfX + kind(m-x) }

type cell struct {
	kind kind
	link square // The square itself, unless its kind says otherwise.
}

type board [maxSquares]cell

func (b *board) put(at square, k kind) { b[at] = cell{k, at} }

type phase uint8

const (
	placing      phase = iota // A player moves.
	locating                  // Chance finds the pieces, one by one.
	choosingMode              // Level 4: the observer picks a mode.
	readingAll                // Chance reads the items, one by one.
	choosingItem              // Level 5: a player picks an item and a mode.
	readingOne                // Level 5: chance reads that item.
	over
)

type state struct {
	board  board
	phase  phase
	turn   mark   // Who makes the next move, in this round or the next.
	reader mark   // Who makes the next choice within an observation.
	mode   mode   // Of readingAll and readingOne.
	square square // Of readingOne.
}

// chooser is who acts next, or none for chance.
func (st *state) chooser() mark {
	return [...]mark{placing: st.turn, choosingMode: st.reader, choosingItem: st.reader, over: none}[st.phase]
}

type verb uint8

const (
	place    verb = iota // On a and b, which are the same square for a classical piece.
	entangle             // The target a with the open square b.
	cancel               // Likewise.
	readAll              // In the mode b.
	readOne              // The item on a, in the mode b.
	verbs
)

type choice struct {
	verb verb
	a, b square
}

// first returns the first square whose kind is in a range, or false.
func (s *Solver) first(b *board, from, to kind) (square, bool) {
	for at, c := range b[:s.squares] {
		if from <= c.kind && c.kind <= to {
			return square(at), true
		}
	}
	return 0, false
}

func (s *Solver) has(b *board, from, to kind) bool {
	_, found := s.first(b, from, to)
	return found
}

func (s *Solver) count(b *board, from, to kind) (n int) {
	for _, c := range b[:s.squares] {
		if from <= c.kind && c.kind <= to {
			n++
		}
	}
	return n
}

// moveOn returns the open square and the kind of the move that targeted a half, or the kind open.
func (s *Solver) moveOn(b *board, target square) (square, kind) {
	for at, c := range b[:s.squares] {
		if c.link == target && (c.kind == entangler || c.kind == canceller) {
			return square(at), c.kind
		}
	}
	return 0, open
}

func (s *Solver) isTarget(b *board, at square, owner mark) bool {
	if b[at].kind == half(owner) {
		_, move := s.moveOn(b, at)
		return move == open
	}
	return b[at].kind == s.classical[owner]
}

// choices appends all that the chooser may do.
func (s *Solver) choices(st *state, all []choice) []choice {
	if st.phase == choosingMode {
		return append(all, choice{readAll, 0, square(standard)}, choice{readAll, 0, square(rotated)})
	}
	for a := range s.squares {
		switch c := st.board[a]; {
		case st.phase == choosingItem:
			if c.kind >= firstItem && a <= c.link {
				all = append(all, choice{readOne, a, square(standard)}, choice{readOne, a, square(rotated)})
			}
		case c.kind == open:
			all = s.withOpenSquares(all, &st.board, place, a, a)
		case s.rules.Level >= 2 && s.isTarget(&st.board, a, st.turn.other()):
			all = s.withOpenSquares(all, &st.board, entangle, a, 0)
			if s.rules.Level >= 3 {
				all = s.withOpenSquares(all, &st.board, cancel, a, 0)
			}
		}
	}
	return all
}

// withOpenSquares appends a choice for each open square b, from some square on.
func (s *Solver) withOpenSquares(all []choice, on *board, v verb, a, from square) []choice {
	for b := from; b < s.squares; b++ {
		if on[b].kind == open {
			all = append(all, choice{v, a, b})
		}
	}
	return all
}

// play makes a choice.
func (s *Solver) play(st *state, c choice) {
	b := &st.board
	move := [verbs]kind{entangle: entangler, cancel: canceller}[c.verb]
	switch {
	case c.verb == readAll:
		st.phase, st.mode, st.reader = readingAll, mode(c.b), none
		if s.rules.Choose == "before" {
			st.phase = locating
		}
		return
	case c.verb == readOne:
		st.phase, st.mode, st.square = readingOne, mode(c.b), c.a
		return
	case c.verb == place && c.a == c.b:
		b.put(c.a, s.classical[st.turn])
		if s.rules.EarlyWin == "on" {
			if shown := s.replace(*b, s.classical[st.turn], locked(st.turn)); s.countLines(&shown)[st.turn] > 0 {
				*st = state{board: shown, phase: over}
				return
			}
		}
	case c.verb == place:
		b[c.a], b[c.b] = cell{half(st.turn), c.b}, cell{half(st.turn), c.a}
	case b[c.a].kind == half(st.turn.other()):
		b[c.b] = cell{move, c.a}
	default:
		// A targeted classical piece is out of play, and has only one location. Finding it
		// now changes nothing, and lets the memo see when two ways lead to the same pair.
		p := piece{owner: st.turn.other(), moves: [2]kind{move}}
		b.find(p, [places]square{0: c.a, 2: c.b}, &s.locations(p)[0])
	}
	st.turn = st.turn.other()
	if !s.has(b, open, open) {
		st.phase = locating
		if s.rules.Choose == "before" {
			st.phase, st.reader = choosingMode, s.observer(st)
		}
	}
}

// replace returns the board with one kind of lone square changed into another.
func (s *Solver) replace(b board, from, to kind) board {
	for at := range s.squares {
		if b[at].kind == from {
			b.put(at, to)
		}
	}
	return b
}

func (s *Solver) observer(st *state) mark {
	if s.rules.Observer == "last" {
		return st.turn.other()
	}
	return st.turn
}

// find replaces a piece, whose places are on those squares, by what is found.
func (b *board) find(p piece, on [places]square, l *location) {
	for i, covered := range [places]bool{true, p.split, p.moves[0] != open, p.moves[1] != open} {
		if covered {
			b[on[i]] = cell{l.found[i].kind, on[l.found[i].link]}
		}
	}
}

// outcomes calls visit with all that chance may do next.
func (s *Solver) outcomes(st state, visit func(state, *chance)) {
	switch st.phase {
	case locating:
		s.locateOne(st, visit)
	case readingOne:
		s.read(st, st.square, visit)
	default:
		// Items that can show only one thing need no step of their own.
		for at, c := range st.board[:s.squares] {
			if c.kind >= firstItem && len(s.shows(c, st.mode)) == 1 {
				st.board.lock(square(at), &s.shows(c, st.mode)[0])
			}
		}
		if at, found := s.first(&st.board, firstItem, lastItem); found {
			s.read(st, at, visit)
		} else {
			visit(s.newRound(st.board, st.turn), &certain)
		}
	}
}

// pieceOn returns the superposition with a half on that square, and the squares of its places.
func (s *Solver) pieceOn(b *board, at square) (p piece, on [places]square) {
	p = piece{owner: x + mark(b[at].kind-halfX), split: true}
	on = [places]square{at, b[at].link}
	on[2], p.moves[0] = s.moveOn(b, on[0])
	on[3], p.moves[1] = s.moveOn(b, on[1])
	return p, on
}

// locateOne finds the first superposition, if there is one.
func (s *Solver) locateOne(st state, visit func(state, *chance)) {
	at, found := s.first(&st.board, halfX, halfO)
	if !found {
		s.startReading(&st)
		visit(st, &certain)
		return
	}
	p, on := s.pieceOn(&st.board, at)
	locations := s.locations(p)
	for i := range locations {
		next := st
		next.board.find(p, on, &locations[i])
		if !s.has(&next.board, halfX, halfO) {
			s.startReading(&next)
		}
		visit(next, &locations[i].chance)
	}
}

// startReading says who chooses what once every piece is found.
func (s *Solver) startReading(st *state) {
	switch {
	case s.rules.Level == 4 && s.rules.Choose != "before":
		st.phase, st.reader = choosingMode, s.observer(st)
	case s.rules.Level == 5:
		st.phase, st.reader = choosingItem, s.observer(st)
	default:
		st.phase = readingAll
	}
}

func (b *board) lock(at square, shown *showing) {
	b.put(b[at].link, locked(shown.second))
	b.put(at, locked(shown.first))
}

func (s *Solver) read(st state, at square, visit func(state, *chance)) {
	shows := s.shows(st.board[at], st.mode)
	for i := range shows {
		next := st
		next.board.lock(at, &shows[i])
		if !s.has(&next.board, firstItem, lastItem) {
			next = s.newRound(next.board, st.turn)
		} else if st.phase == readingOne {
			next.phase, next.reader, next.mode = choosingItem, st.reader.other(), standard
		}
		visit(next, &shows[i].chance)
	}
}

// newRound judges a board on which every mark is locked.
func (s *Solver) newRound(b board, turn mark) state {
	for at := range s.squares {
		if b[at].kind == vacant || b[at].kind == open {
			b.put(at, open)
		}
	}
	if lines := s.countLines(&b); lines[x]+lines[o] > 0 || !s.has(&b, open, open) {
		return state{board: b, phase: over}
	}
	if s.rules.Observed == "free" {
		b = s.replace(s.replace(b, lockedX, s.classical[x]), lockedO, s.classical[o])
	}
	return state{board: b, turn: turn}
}

// result is the value of a game that is over.
func (s *Solver) result(b *board) value {
	switch lines := s.countLines(b); {
	case lines[x] == lines[o], lines[x] > 0 && lines[o] > 0 && s.rules.BothLines != "more":
		return draw
	case lines[x] > lines[o]:
		return wins[x]
	default:
		return wins[o]
	}
}

// countLines counts each player's lines of locked marks.
func (s *Solver) countLines(b *board) (count [3]int) {
	var held [lastItem + 1]occupied
	for at, c := range b[:s.squares] {
		held[c.kind] |= 1 << at
	}
	for _, line := range s.lines {
		if held[lockedX]&line == line {
			count[x]++
		} else if held[lockedO]&line == line {
			count[o]++
		}
	}
	return count
}

func (r Rules) lines() (all []occupied) {
	for start := range r.Rows * r.Cols {
		for _, d := range [...][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			var line occupied
			length, row, col := 0, start/r.Cols, start%r.Cols
			for ; length < r.Line && row < r.Rows && 0 <= col && col < r.Cols; length++ {
				line, row, col = line|1<<(row*r.Cols+col), row+d[0], col+d[1]
			}
			if length == r.Line {
				all = append(all, line)
			}
		}
	}
	return all
}
