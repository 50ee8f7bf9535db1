package tuned

import (
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// A round's leaves are sums over the values of the boards that can be observed.
// Those are found by an index in base 3, to which each mark adds its own share.

var powersOfThree = func() (powers [rules.MaxSquares + 1]int32) {
	powers[0] = 1
	for s := range rules.MaxSquares {
		powers[s+1] = 3 * powers[s]
	}
	return powers
}()

func markIndex(player game.Player, s rules.Square) int32 {
	return powersOfThree[s%rules.MaxSquares] << (player & 1)
}

func boardIndex(marks rules.Marks) (index int32) {
	for player, set := range marks {
		for s := range set.Each() {
			index += markIndex(game.Player(player), s)
		}
	}
	return index
}

// indexedBoard undoes boardIndex.
func indexedBoard(index int32) (marks rules.Marks) {
	for s := rules.Square(0); index > 0; s, index = s+1, index/3 {
		if digit := index % 3; digit != 0 {
			marks[digit-1] |= s.Set()
		}
	}
	return marks
}

// turnIndex is the share of who moves next.
func (s *tables) turnIndex(next game.Player) int32 { return s.boards * int32(next) }

// solveStart returns, as X sees it, the value of the observed board with that
// index, in the scale of the round that starts there. It works above frame f.
func (t *thread) solveStart(f *frame, index int32) value {
	marks, turn := indexedBoard(index%t.boards), game.Player(index/t.boards)
	if verdict := t.rules.Judge(marks); verdict != rules.PlayOn {
		return t.ending(verdict, t.scales.one((t.rules.All &^ marks.Taken()).Count()))
	}
	return t.solveBoard(f, marks, turn)
}

// solveBoard searches the round that starts from a board on which play goes on.
func (t *thread) solveBoard(f *frame, marks rules.Marks, turn game.Player) value {
	mover := turn
	if t.swapsColours && turn == rules.O {
		marks, mover = rules.Marks{marks[rules.O], marks[rules.X]}, rules.X
	}
	start := f.child()
	t.startRound(start, marks, mover)
	v, _ := t.search(nil, start, start.round.victory[mover], start.round.victory[mover^1])
	return t.seenBy(turn, v)
}

// ending returns the value of a finished game as X sees it.
func (g algebra) ending(verdict rules.Verdict, one number) value {
	switch verdict {
	case rules.XWins:
		return g.seenByX(one, number{})
	case rules.OWins:
		return g.seenByX(number{}, one)
	default:
		return value{}
	}
}

// cachedStart is a round-start value from Level 3 on. A full table of them would
// take 3 GiB on 16 squares, so each thread caches them in front of the memo.
type cachedStart struct {
	value value
	tag   int32 // The index plus 1.
}

func (t *thread) start(f *frame, index int32) *value {
	cached := &t.starts[index&t.startMask]
	if cached.tag != index+1 {
		*cached = cachedStart{t.solveStart(f, index), index + 1}
	}
	return &cached.value
}
