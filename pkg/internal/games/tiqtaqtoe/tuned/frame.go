package tuned

import (
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// move packs a touch and two squares. Untouched stands for a new piece, on one
// square if the two are the same; otherwise they are the target and the open one.
type move uint16

const (
	squareBits = 4
	squareMask = 1<<squareBits - 1
	touchShift = 2 * squareBits
	moveBits   = touchShift + 2
	moveCodes  = 1 << moveBits
	noMove     = move(moveCodes - 1)
)

func newMove(touch rules.Touch, a, b rules.Square) move {
	return move(touch)<<touchShift | move(a)<<squareBits | move(b)
}

func (m move) touch() rules.Touch { return rules.Touch(m >> touchShift) }
func (m move) a() rules.Square    { return rules.Square(m >> squareBits & squareMask) }
func (m move) b() rules.Square    { return rules.Square(m & squareMask) }

func (m move) String() string {
	if m.a() == m.b() {
		return m.a().String()
	}
	return [...]string{rules.Entangled: "e", rules.Cancelled: "c"}[m.touch()] + m.a().String() + "-" + m.b().String()
}

// through returns the move's image under a symmetry.
func (m move) through(view *rules.Symmetry) move {
	a, b := view[m.a()], view[m.b()]
	if m.touch() == rules.Untouched && a > b {
		a, b = b, a
	}
	return newMove(m.touch(), a, b)
}

// round is what all positions of one round share.
type round struct {
	// room is nil at Levels 1 and 2.
	room *room
	// later says that it is played on the squares of its room, and with that room's memo, which is private.
	later   bool
	private *room
	// glances says that its leaves get a glance first.
	glances bool
	// size is how many squares were open at its start.
	size int
	// one is certainty in its scale, and victory a certain win as each player sees it.
	one      number
	oneFloat float64
	victory  [2]value
}

// frame is a position on the search's stack.
type frame struct {
	round   *round
	next    *frame
	open    rules.Squares
	targets [2]rules.Squares // By owner.
	// solid is as for rules.Position.
	solid rules.Marks
	turn  game.Player
	// last is the move that led here, if any.
	last move

	// codes leave out the turn. They are not kept up where the memo is not used.
	codes  codes
	count  int
	pieces [rules.MaxSquares]*piece
	// holder is the place in pieces of each target's piece.
	holder [rules.MaxSquares]uint8

	worlds worlds
	trial  trial

	// Room for the work done at this frame, so that a node allocates nothing.
	ownRound     round
	moves, aside [maxMoves]rankedMove
	keys         [maxMoves]rules.Code
	glanced      [2 * rules.MaxSquares]float64
	lasts        [3]lastMove
	lastWorlds   [3]worlds
	observation
}

// key returns the position's key, and the symmetry that gave it.
func (f *frame) key() (rules.Code, int) {
	if f.round.later {
		return rules.Code{Head: f.codes.heads[0] + rules.TurnCode(f.turn)}, 0
	}
	key, view := f.codes.least()
	key.Head += rules.TurnCode(f.turn)
	return key, view
}

// child returns the next frame on the stack, which grows as needed.
func (f *frame) child() *frame {
	if f.next == nil {
		f.next = new(frame)
	}
	return f.next
}

// startRound makes f the start of a round that is played on the board's own squares, with the shared memo.
func (t *thread) startRound(f *frame, locked rules.Marks, turn game.Player) {
	t.openRound(f, locked, turn)
	for player, set := range locked {
		for s := range set.Each() {
			f.codes.setSum(&f.codes, &t.lockedCodes[player][s])
		}
	}
	f.solid = locked
	if t.coinsOnly {
		f.worlds.reset(t.coinRound(locked, lead(locked, turn)))
	}
	if t.rules.Frees() {
		t.unlock(f)
	}
}

// startLaterRound makes f the start of a round that is played in its room.
func (t *thread) startLaterRound(f *frame, locked rules.Marks, turn game.Player) {
	t.openRound(f, locked, turn)
	r := f.round
	r.later, r.private = true, r.room
	f.open, f.solid = 1<<r.size-1, rules.Marks{}
}

func (t *thread) openRound(f *frame, locked rules.Marks, turn game.Player) {
	open, r := t.rules.All&^locked.Taken(), &f.ownRound
	*r = round{size: open.Count()}
	r.one, _ = t.certaintyOf(r.size) // A round that has no scale is only observed.
	r.victory = t.victories(r.one)
	if !t.coinsOnly {
		r.room, r.oneFloat = t.roomFor(locked), t.float(r.one)
		r.glances = t.glances && r.oneFloat > 0
	}
	f.round, f.open, f.targets, f.turn, f.last, f.codes, f.count = r, open, [2]rules.Squares{}, turn, noMove, codes{}, 0
}

// certaintyOf returns 1 in the scale of a round with so many open squares. It fails if that could overflow.
func (s *tables) certaintyOf(open int) (number, bool) {
	switch {
	case s.coinsOnly:
		return number{a: coinOne}, true
	case !s.scales.fits(s.scales.round[open]) || s.rules.Level >= rules.RotateLevel && open > maxFindingSquares:
		return number{}, false
	default:
		return s.scales.one(open), true
	}
}

// winningSquares returns where a player's classical move wins at once, as squares of the board.
func (t *thread) winningSquares(f *frame, player game.Player) rules.Squares {
	solid, open := f.solid, f.open
	if t.rules.EarlyWin && f.round.later {
		solid, open = f.round.room.board(solid), f.round.room.squares(open)
	}
	return t.rules.WinningSquares(solid[player&1], open)
}

// unlock makes the marks with which a round starts classical pieces.
func (t *thread) unlock(f *frame) {
	f.codes, f.targets, f.worlds.shared.present = codes{}, f.solid, uint32(f.solid.Taken())
	for owner, set := range f.solid {
		for s := range set.Each() {
			p := t.placed[owner][s][s]
			f.pieces[f.count], f.holder[s], f.count = p, uint8(f.count), f.count+1
			f.codes.setSum(&f.codes, &p.codes)
		}
	}
}

// play makes to the position after a move, except for its worlds.
func (t *thread) play(from, to *frame, m move) {
	a, b, turn := m.a(), m.b(), from.turn&1
	to.round, to.turn, to.last, to.targets, to.solid = from.round, turn^1, m, from.targets, from.solid
	to.open = from.open &^ (a.Set() | b.Set())
	keyed := to.open.Count() >= t.memoOpen
	if m.touch() == rules.Untouched {
		p := t.placed[turn][a][b]
		to.targets[turn] |= p.targets
		to.solid[turn] |= a.Set() & b.Set()
		if !keyed && t.coinsOnly {
			return
		}
		to.pieces, to.holder, to.count = from.pieces, from.holder, from.count+1
		to.pieces[from.count], to.holder[a], to.holder[b] = p, uint8(from.count), uint8(from.count)
		if from.round.later {
			to.codes.heads[0] = from.codes.heads[0] + p.codes.heads[0]
		} else if keyed {
			to.codes.setSum(&from.codes, &p.codes)
		}
		return
	}
	to.targets[turn^1] &^= a.Set()
	to.solid[turn^1] &^= a.Set()
	if !keyed && t.coinsOnly {
		return
	}
	slot := from.holder[a] % rules.MaxSquares
	before := from.pieces[slot]
	after := *before.after(m.touch(), a, b)
	to.pieces, to.holder, to.count = from.pieces, from.holder, from.count
	to.pieces[slot] = after
	if from.round.later {
		to.codes.heads[0] = from.codes.heads[0] + after.codes.heads[0] - before.codes.heads[0]
	} else if keyed {
		to.codes.setSum(&from.codes, &after.codes)
		to.codes.subtract(&before.codes)
	}
}

// load builds a position on the stack by replaying its pieces, and returns its frame.
func (t *thread) load(p *rules.Position) *frame {
	f := &t.bottom
	if t.startRound(f, p.Known, p.Turn); t.coinsOnly {
		f.worlds.reset(t.coinRound(p.Known, modulo3(p.Lead())))
	}
	step := func(mover game.Player, m move) {
		to := f.child()
		// Every square but the move's is held open, so that codes are kept up.
		f.turn, f.open = mover, ^rules.Squares(0)
		t.play(f, to, m)
		if t.coinsOnly {
			to.worlds.follow(&f.worlds, m, mover)
		}
		f = to
	}
	for _, piece := range p.Pieces {
		a, b := piece.Half[0].At, piece.Half[0].At
		if piece.Split {
			b = piece.Half[1].At
		}
		step(piece.Owner, newMove(rules.Untouched, a, b))
		for _, h := range piece.Half {
			if h.Touch != rules.Untouched {
				step(piece.Owner.Other(), newMove(h.Touch, h.At, h.With))
			}
		}
	}
	f.turn, f.open, f.last = p.Turn, p.Open(), noMove
	return f
}
