// Package recheck combines the results of a ledger's tasks a second time, by plain
// recursion. It shares none of the plan's code for that, which it exists to check.
package recheck

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Values are what follows from the results of tasks.
type Values struct {
	game    game.Game
	results map[string][]game.Result
	split   map[string]bool
	derived map[string]*known
	err     error
}

// known is a position's exact value, and the least that each player gets. Any may be nil.
type known struct {
	exact *game.Value
	least [2]*game.Value
}

// Derive fails unless every Aggregated fact follows from the others.
func Derive(p game.Problem, facts []plan.Fact) (*Values, error) {
	v := &Values{
		game: p.Game, results: map[string][]game.Result{}, split: map[string]bool{p.Root.Key(): true},
		derived: map[string]*known{},
	}
	for _, f := range facts {
		if f.Source == plan.Split {
			v.split[f.Key] = true
		} else if f.Source != plan.Aggregated {
			v.results[f.Key] = append(v.results[f.Key], f.Result)
		}
	}
	for _, f := range facts {
		if f.Source != plan.Aggregated {
			continue
		}
		where := plan.Where(slices.Concat(p.Spec.Moves, f.Moves))
		position, _, err := game.Replay(p.Root, f.Moves)
		if err != nil {
			return nil, fmt.Errorf("there is a value %s, which cannot be reached: %v", where, err)
		}
		if value, ok := v.Of(position); v.err == nil && (!ok || position.Key() != f.Key || !value.Equal(f.Result.Value)) {
			return nil, fmt.Errorf("the value %s, %v, does not follow from the results of its moves", where, f.Result.Value)
		}
	}
	v.of(p.Root)
	return v, v.err
}

// Of returns a position's exact value, if that follows.
func (v *Values) Of(p game.Position) (game.Value, bool) {
	value := v.of(p).exact
	return *cmp.Or(value, new(game.Value)), value != nil
}

func (v *Values) of(p game.Position) *known {
	key := p.Key()
	if k := v.derived[key]; k != nil {
		return k
	}
	k := new(known)
	v.derived[key] = k
	if p.Kind() == game.End {
		k.settle(p.Outcome())
		return k
	}
	if v.split[key] {
		moves, err := p.Moves()
		v.err = cmp.Or(v.err, err)
		if p.Kind() == game.Chance {
			v.average(k, moves)
		} else {
			v.choose(k, p.Mover(), moves)
		}
	}
	// What the moves give goes before a task's result, so that Derive compares that.
	for _, r := range v.results[key] {
		if r.Floor {
			v.raise(k, r.For, &r.Value)
		} else if k.exact == nil {
			k.settle(r.Value)
		}
	}
	return k
}

func (k *known) settle(value game.Value) { k.exact, k.least = &value, [2]*game.Value{&value, &value} }

// raise notes that a player gets at least some value, which may be nil.
func (v *Values) raise(k *known, player game.Player, least *game.Value) {
	if k.exact == nil && least != nil && (k.least[player] == nil || v.game.Compare(player, *least, *k.least[player]) > 0) {
		k.least[player] = least
	}
}

func (v *Values) average(k *known, moves []game.Move) {
	// An outcome with no floor for a player counts as that player's certain defeat.
	defeats := [2]*game.Value{{Loss: exact.Int(1)}, {Win: exact.Int(1)}}
	var sums [2]game.Value
	settled := true
	for _, m := range moves {
		next := v.of(m.Next)
		settled = settled && next.exact != nil
		for player := range sums {
			sums[player] = sums[player].AddWeighted(m.Chance, *cmp.Or(next.least[player], defeats[player]))
		}
	}
	if settled {
		k.settle(sums[game.First])
	} else if v.game.About().Linear {
		k.least = [2]*game.Value{&sums[game.First], &sums[game.Second]}
	}
}

func (v *Values) choose(k *known, mover game.Player, moves []game.Move) {
	waiter := mover.Other()
	var best *game.Value
	var inexact []*known
	for _, m := range moves {
		next := v.of(m.Next)
		v.raise(k, mover, next.least[mover])
		if next.exact == nil {
			inexact = append(inexact, next)
		} else if best == nil || v.game.Compare(mover, *next.exact, *best) > 0 {
			best = next.exact
		}
	}
	// The mover takes the best exact move, or one that is not refuted. The waiter gets the worst of those.
	worst, settled := best, best != nil
	for _, next := range inexact {
		least := next.least[waiter]
		if least == nil {
			return
		}
		if best != nil && v.game.Compare(waiter, *least, v.game.Refutation(mover, *best)) >= 0 {
			continue
		}
		settled = false
		if worst == nil || v.game.Compare(waiter, *least, *worst) < 0 {
			worst = least
		}
	}
	v.raise(k, waiter, worst)
	if settled {
		k.settle(*best)
	}
}
