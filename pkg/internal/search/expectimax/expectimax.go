// Package expectimax searches any game with chance through game.Position alone,
// with numbers of any size. Package search shows why its pruning is sound.
package expectimax

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/objective"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
)

// Memo holds what has been proved. It may lose anything.
type Memo interface {
	Recall(game.Position) (game.Result, bool)
	// Holds is a quick guess at whether Recall would find the position.
	Holds(game.Position) bool
	// Learn takes a result whose Nodes are what it cost.
	Learn(p game.Position, moves []game.Move, proved game.Result)
}

// Search is one thread's search.
type Search struct {
	Thread    *search.Thread
	Objective objective.Objective
	Memo      Memo
	// Below solves the position after a move: by Step, or by a quicker way that the game knows.
	Below func(game.Position, game.Goal) game.Result
}

// Step solves a position that is not an End from the positions after its moves.
func (s *Search) Step(p game.Position, goal game.Goal) game.Result {
	since := s.Thread.Nodes
	s.Thread.Visit()
	r, found := s.Memo.Recall(p)
	if found && (!r.Floor || s.meets(r.For, r.Value, goal)) {
		return r
	}
	moves, err := p.Moves()
	if err != nil {
		s.Thread.Stop(err)
	}
	if p.Kind() == game.Decision {
		r = s.choose(p.Mover(), moves, goal)
	} else {
		r = s.average(moves)
	}
	r.Nodes = s.Thread.Nodes - since
	s.Memo.Learn(p, moves, r)
	return r
}

func (s *Search) average(outcomes []game.Move) (r game.Result) {
	for _, m := range outcomes {
		r.Value = r.Value.AddWeighted(m.Chance, s.Below(m.Next, game.Goal{}).Value)
	}
	return r
}

// decision is what is known so far of a position's moves.
type decision struct {
	*Search
	mover, waiter game.Player
	// best is the mover's best exact value, and refutation rules out a move beside it. Both start as nil.
	best, refutation *game.Value
	// aside are the moves that were left at a floor which meets the waiter's goal.
	aside []asideMove
}

type asideMove struct {
	next  game.Position
	floor game.Value
}

func (s *Search) choose(mover game.Player, moves []game.Move, goal game.Goal) game.Result {
	d := decision{Search: s, mover: mover, waiter: mover.Other()}
	for _, next := range s.order(moves) {
		if floor, enough := d.try(next, goal); enough {
			return game.Result{Value: floor, Floor: true, For: mover}
		}
	}
	for len(d.aside) > 0 {
		if d.waiterHasEnough(goal) {
			return game.Result{Value: d.waiterFloor(), Floor: true, For: d.waiter}
		}
		// It now matters which move the mover prefers.
		next := d.aside[0].next
		d.aside = d.aside[1:]
		goal.Enough[d.waiter], goal.Above[d.waiter] = nil, nil
		if floor, enough := d.try(next, goal); enough {
			return game.Result{Value: floor, Floor: true, For: mover}
		}
	}
	return game.Result{Value: *d.best}
}

// order puts first the moves that cost nothing to try. The rest go from the last,
// as games tend to begin with their plain moves, which have the largest trees.
func (s *Search) order(moves []game.Move) []game.Position {
	free, costly := make([]game.Position, 0, len(moves)), make([]game.Position, 0, len(moves))
	for _, m := range slices.Backward(moves) {
		if m.Next.Kind() == game.End || s.Memo.Holds(m.Next) {
			free = append(free, m.Next)
		} else {
			costly = append(costly, m.Next)
		}
	}
	return append(free, costly...)
}

// try searches one move, and reports whether it proves a floor that is enough for the mover.
func (d *decision) try(next game.Position, goal game.Goal) (floor game.Value, enough bool) {
	r := d.Below(next, d.goalBelow(goal))
	switch {
	case r.Floor && r.For == d.waiter:
		if m := (asideMove{next, r.Value}); !d.refutes(m) {
			d.aside = append(d.aside, m)
		}
	case d.meets(d.mover, r.Value, goal):
		return r.Value, true
	case d.best == nil || d.Objective.Compare(d.mover, r.Value, *d.best) > 0:
		d.best, d.refutation = new(r.Value), new(d.Objective.Refutation(d.mover, r.Value))
		d.aside = slices.DeleteFunc(d.aside, d.refutes)
	}
	return game.Value{}, false
}

// goalBelow passes the waiter's goal down only while it can still be met, and is the easier to meet.
func (d *decision) goalBelow(goal game.Goal) game.Goal {
	if d.best != nil && (!d.waiterHasEnough(goal) || !d.meets(d.waiter, *d.refutation, goal)) {
		goal.Enough[d.waiter], goal.Above[d.waiter] = d.refutation, nil
	}
	return goal
}

func (d *decision) refutes(m asideMove) bool {
	return d.best != nil && d.Objective.Compare(d.waiter, m.floor, *d.refutation) >= 0
}

// waiterHasEnough reports whether the waiter's goal is met whichever of the moves so far is picked.
func (d *decision) waiterHasEnough(goal game.Goal) bool {
	return d.best == nil || d.meets(d.waiter, *d.best, goal)
}

// waiterFloor is the least that the waiter gets by any move that the mover may prefer.
func (d *decision) waiterFloor() game.Value {
	least := d.best
	for _, m := range d.aside {
		if least == nil || d.Objective.Compare(d.waiter, m.floor, *least) < 0 {
			least = &m.floor
		}
	}
	return *least
}

func (s *Search) meets(p game.Player, floor game.Value, goal game.Goal) bool {
	return goal.Enough[p] != nil && s.Objective.Compare(p, floor, *goal.Enough[p]) >= 0 ||
		goal.Above[p] != nil && s.Objective.Compare(p, floor, *goal.Above[p]) > 0
}
