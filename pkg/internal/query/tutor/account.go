package tutor

import (
	"fmt"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// Account tells play from luck. Start + Play[0] + Play[1] + Luck is exactly End.
type Account struct {
	// From is how many moves come before Start. They set a board up, or are out of reach.
	From       int
	Start, End game.Value
	// Play is the change that each player's mistakes made, and Luck the change by chance.
	Play [2]game.Value
	Luck game.Value
}

// Change is what a turn did to the value. It reports false if that is not known.
func (r Review) Change(turn int) (game.Value, bool) {
	before, after := r.Values[turn], r.Values[turn+1]
	if before == nil || after == nil {
		return game.Value{}, false
	}
	return after.AddWeighted(exact.Int(-1), *before), true
}

// Account covers the last turns, as far back as their values are known. It reports false
// if there are none, or the game has no chance.
func (r Review) Account() (Account, bool) {
	a := Account{From: len(r.Turns)}
	for ; a.From > 0; a.From-- {
		turn := r.Turns[a.From-1]
		change, known := r.Change(a.From - 1)
		if !known || turn.Cause == Setup {
			break
		}
		total := &a.Luck
		if turn.Cause == Choice {
			total = &a.Play[turn.Mover]
		}
		*total = total.AddWeighted(exact.Int(1), change)
	}
	if a.From == len(r.Turns) || r.About.Scored {
		return Account{}, false
	}
	a.Start, a.End = *r.Values[a.From], *r.Values[len(r.Turns)]
	return a, true
}

// ChanceToWin is p's part of a value, or of a change.
func ChanceToWin(p game.Player, v game.Value) exact.Number { return [2]exact.Number{v.Win, v.Loss}[p] }

// Moral says whether play or luck did the more harm to a player who has lost. It is
// empty if nobody has.
func (a Account) Moral(about game.About) string {
	for loser := range game.Player(2) {
		if !isSureWin(loser.Other(), a.End) {
			continue
		}
		harm := func(change game.Value) exact.Number {
			return ChanceToWin(loser.Other(), change).Sub(ChanceToWin(loser, change))
		}
		play, luck, name := harm(a.Play[loser]), harm(a.Luck), about.Players[loser]
		switch {
		case play.Sign() <= 0 && luck.Sign() <= 0:
			return fmt.Sprintf("Neither bad play nor bad luck cost %s the game.", name)
		case play.Cmp(luck) > 0:
			return fmt.Sprintf("Bad play cost %s more than bad luck.", name)
		case play.Cmp(luck) < 0:
			return fmt.Sprintf("Bad luck cost %s more than bad play.", name)
		default:
			return fmt.Sprintf("Bad play and bad luck cost %s the same.", name)
		}
	}
	return ""
}

// Sentence gives the account of p's chance to win.
func (a Account) Sentence(about game.About, p game.Player) string {
	points := func(change game.Value) string { return words.Points(ChanceToWin(p, change)) }
	from := ""
	if a.From > 0 {
		from = fmt.Sprintf(" after move %d", a.From)
	}
	return fmt.Sprintf("%s's chance to win went from %s%s to %s: "+
		"%s points by %[1]s's mistakes, %[6]s by %s's, and %s by luck.",
		about.Players[p], ChanceToWin(p, a.Start).Percent(), from, ChanceToWin(p, a.End).Percent(),
		points(a.Play[p]), points(a.Play[p.Other()]), about.Players[p.Other()], points(a.Luck))
}
