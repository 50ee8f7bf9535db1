package tuned

import (
	"math/bits"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// The leaves of Levels 1 and 2, where every chance is a coin toss, and so every world of a
// position is as likely as any other.
//
// Each coin toss goes with a piece that stays, and a game that fills the board
// has a piece without one. So n open squares need n − 1 binary places: 15 for a
// game, and 7 after an observation, which leaves at most half the board open.
// If observed pieces are free they need n, and rules.MaxFreeSquares keeps to the same limits.
const (
	coinOne    = 1 << 15
	startShift = 15 - 7
	// A packed round-start value has its wins above winsShift, and below that its
	// losses plus 1, so that 0 means unknown.
	winsShift = 8
	// A tally has its wins above tallyShift, and below that its losses.
	tallyShift = 32
)

// The table of round starts is read at random, so its index keeps the boards of
// one game close together. Every move adds a mark and passes the turn, so a game
// never changes its lead: X's marks less O's, less 1 if O is to move. The lead
// modulo 3, the turn and the other squares tell what is on the first square. So
// the index has the first two as its highest digits, and no digit for that square.

// coinIndex is a mark's share of the index.
func coinIndex(player game.Player, s rules.Square) int32 {
	return coinPowers[s%rules.MaxSquares] << (player & 1)
}

var coinPowers = func() (powers [rules.MaxSquares]int32) {
	copy(powers[1:], powersOfThree[:])
	return powers
}()

// coinTurn is the share of who moves next.
func (s *tables) coinTurn(next game.Player) int32 { return s.coinBoards * int32(next) }

// coinRound is the share of the marks and the lead with which a round starts.
func (s *tables) coinRound(locked rules.Marks, lead int32) int32 {
	return boardIndex(locked)/3 + 2*s.coinBoards*lead
}

// lead is rules.Marks.Lead modulo 3.
func lead(marks rules.Marks, turn game.Player) int32 { return modulo3(marks.Lead(turn)) }

func modulo3(n int) int32 { return int32(n%3+3) % 3 }

// coinBoard reads an index back.
func (s *tables) coinBoard(index int32) (rules.Marks, game.Player) {
	marks, high := indexedBoard(index%s.coinBoards*3), index/s.coinBoards
	turn := game.Player(high % 2)
	if digit := (high/2 + 3 - lead(marks, turn)) % 3; digit != 0 {
		marks[digit-1] |= rules.Square(0).Set()
	}
	return marks, turn
}

// tally is a sum of round-start values in units of 2⁻⁷.
type tally int64

// total sums the round-start values of the shifted worlds, solving any that are
// unknown above frame f.
func (t *thread) total(f *frame, list []world, by shift) tally {
	for {
		if all, wins, known := sumWorlds(t.coinStarts, list, by); known {
			return tally(wins)<<tallyShift | tally(all-wins<<winsShift-uint32(len(list)))
		}
		for _, w := range list {
			if index := by.apply(w); t.coinStarts[index] == 0 {
				t.solveCoinStart(f, index)
			}
		}
	}
}

// solveCoinStart fills in a round-start value. Threads that race here write the
// same value, and 16 bits do not tear.
func (t *thread) solveCoinStart(f *frame, index int32) {
	marks, turn := t.coinBoard(index)
	if verdict := t.rules.Judge(marks); verdict != rules.PlayOn {
		t.coinStarts[index] = t.packStart(t.ending(verdict, number{a: coinOne}))
		return
	}
	v, _ := t.solveTwin(f, start{marks, turn})
	t.coinStarts[index] = t.packStart(v)
}

// packStart packs a round-start value as X sees it.
func (g algebra) packStart(v value) uint16 {
	win, loss := g.chances(v)
	if (win.a|loss.a)&(1<<startShift-1) != 0 {
		panic("tuned: a round-start value has more binary places than its table")
	}
	return uint16(win.a>>startShift<<winsShift | (loss.a>>startShift + 1))
}

// rank is a value of Level 1 or 2 in one word, which orders as the value does.
type rank int64

const rankShift = 32

func rankOf(v value) rank { return rank(v.first.a<<rankShift + v.second.a) }

func (r rank) value() value {
	second := int64(int32(r))
	return value{number{a: (int64(r) - second) >> rankShift}, number{a: second}}
}

// ranking is what a unit of wins and of losses adds to one player's rank.
type ranking struct{ win, loss rank }

func (g algebra) rankings() (byPlayer [2]ranking) {
	win, loss := g.seenByX(number{a: 1}, number{}), g.seenByX(number{}, number{a: 1})
	return [2]ranking{{rankOf(win), rankOf(loss)}, {rankOf(g.flip(win)), rankOf(g.flip(loss))}}
}

// mean returns the rank of the mean of 2^tosses worlds.
func (r ranking) mean(s tally, tosses int) rank {
	s = s << startShift >> (tosses & 63)
	return rank(s>>tallyShift)*r.win + rank(uint32(s))*r.loss
}

func (w *worlds) tosses() int { return bits.TrailingZeros(uint(len(w.list))) }
