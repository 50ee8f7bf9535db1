package tutor

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/guess"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// loser is the player who has lost, or can no longer help it.
func (r Review) loser() (_ game.Player, found bool) {
	last := r.Values[len(r.Turns)]
	for p := range game.Player(2) {
		if last != nil && isSureWin(p.Other(), *last) {
			return p, true
		}
	}
	return 0, false
}

// Worst returns the turn of the costliest mistake, and of equal ones the last. If the game
// has a loser, it is one of the loser's, or else the Blunder.
func (r Review) Worst() (turn int, found bool) {
	if r.Blunder != nil {
		return r.Blunder.Turn, true
	}
	loser, lost := r.loser()
	var most exact.Number
	for i, t := range r.Turns {
		if !t.IsMistake() || lost && t.Mover != loser {
			continue
		}
		cost := weight(t.Cost)
		if !found || cost.Cmp(most) >= 0 {
			turn, most, found = i, cost, true
		}
	}
	return turn, found
}

// Moral says why the loser lost, where the worst mistake does not. It may be empty.
func (r Review) Moral() string {
	if account, ok := r.Account(); ok {
		return account.Moral(r.About)
	}
	loser, lost := r.loser()
	_, mistakes, unvalued := r.Count(loser)
	switch name := r.About.Players[loser]; {
	case !lost || mistakes > 0:
		return ""
	case r.About.Horizon > 0:
		return fmt.Sprintf("%s made no mistake that shows within %s.", name, words.Count(r.About.Horizon, "turn"))
	case unvalued > 0:
		return fmt.Sprintf("%s had lost by the first move that could be valued.", name)
	default:
		return fmt.Sprintf("%s made no mistake: against best play the game was lost from the start.", name)
	}
}

// Blunder is the turn that, with its reply, cost the loser the most material. It rests on no exact value.
type Blunder struct {
	Turn int
	// Lost is that material, on average over the worlds, in the game's least pieces.
	Lost float64
	// Instead is the computer's guess there, and InsteadDeed the same in words. Both are
	// empty if it would have played the same.
	Instead, InsteadDeed string
}

// weighed is a position of package quantum.
type weighed interface {
	Material() (lead float64, weighed bool)
}

// leastPiece is the unit of Material.
const leastPiece = 100

func (r Review) findBlunder(ctx context.Context, games game.Registry, spec game.Spec) *Blunder {
	loser, lost := r.loser()
	_, mistaken := r.Worst()
	if !lost || mistaken || r.About.Horizon == 0 {
		return nil
	}
	after := func(moves int) game.Position {
		// They were played when the problem was opened.
		problem, _ := games.Open(game.Spec{Game: spec.Game, Options: spec.Options, Moves: spec.Moves[:moves]})
		return problem.Root
	}
	material := func(moves int) (lead float64) {
		if p, ok := after(moves).(weighed); ok {
			lead, _ = p.Material() // A game that weighs nothing has no blunder.
		}
		return lead * [2]float64{1, -1}[loser] / leastPiece
	}
	var worst Blunder
	for i := 0; i+2 <= len(r.Turns); i++ {
		doomed := r.Values[i] != nil && isSureWin(loser.Other(), *r.Values[i])
		if r.Turns[i].Mover != loser || doomed {
			continue
		}
		if fall := material(i) - material(i+2); fall > worst.Lost {
			worst = Blunder{Turn: i, Lost: fall}
		}
	}
	if worst.Lost == 0 {
		return nil
	}
	before := after(worst.Turn)
	search := guess.Search{Limit: guess.Usual, Random: rand.New(rand.NewPCG(0, 0))}
	move, err := search.Move(ctx, before)
	if err == nil && move.Name != r.Turns[worst.Turn].Name {
		worst.Instead, worst.InsteadDeed = move.Name, words.Deed(r.About, before, move)
	}
	return &worst
}

// Effect says in words what it cost.
func (b Blunder) Effect() string {
	return fmt.Sprintf("with the reply it lost %.1f points of material, on average over the worlds", b.Lost)
}
