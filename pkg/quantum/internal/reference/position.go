// Package reference solves a quantumified game a second time, by alpha-beta on its worlds. It shares
// only the base game with the tuned search, which it exists to check, and tries every turn that the rules allow.
package reference

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// Rules are a base game with states S and moves M, whose players are 0 and 1.
type Rules[S any, M ~uint16] struct {
	Start S
	Moves func(s S, player int) []M
	Play  func(s S, player int, m M) S
	// Score is 1, 0 or −1 for player 0, if the state is final.
	Score func(s S) (score int, final bool)
	// Key identifies a state that is not final.
	Key  func(s S) []byte
	Name func(m M) string
	// LastTurn is the horizon, or 0 for none.
	LastTurn int
}

// ordinary is where one ordinary game has got to.
type ordinary[S any] struct {
	state S
	score int
	final bool
	// key is filled in when it is first needed.
	key string
}

type world[S any] struct {
	*ordinary[S]
	// uses has, for each option of a move, a bit for each open move whose option this world uses.
	uses [2]uint64
}

// openMove is a quantum move with two live options.
type openMove[M ~uint16] struct {
	turn    int // From 1.
	options [2]M
}

type position[S any, M ~uint16] struct {
	worlds []world[S]
	open   []openMove[M]
	turns  int
}

// option is a base move, with the worlds that it leads to from those that are not finished.
type option[S any, M ~uint16] struct {
	move   M
	worlds []world[S]
}

func (r *Rules[S, M]) reach(s S) *ordinary[S] {
	score, final := r.Score(s)
	return &ordinary[S]{state: s, score: score, final: final}
}

func (r *Rules[S, M]) start() position[S, M] {
	return position[S, M]{worlds: []world[S]{{ordinary: r.reach(r.Start)}}}
}

func (p position[S, M]) mover() int { return p.turns % 2 }

// result reports whether every world is finished with the same score.
func (p position[S, M]) result() (score int, over bool) {
	score = p.worlds[0].score
	return score, !slices.ContainsFunc(p.worlds, func(w world[S]) bool { return !w.final || w.score != score })
}

// options lists the base moves that some unfinished world offers, by their numbers.
func (r *Rules[S, M]) options(p position[S, M]) (all []option[S, M]) {
	for _, w := range p.worlds {
		if w.final {
			continue
		}
		for _, m := range r.Moves(w.state, p.mover()) {
			i, listed := slices.BinarySearchFunc(all, m, func(a option[S, M], m M) int { return int(a.move) - int(m) })
			if !listed {
				all = slices.Insert(all, i, option[S, M]{move: m})
			}
			all[i].worlds = append(all[i].worlds, world[S]{r.reach(r.Play(w.state, p.mover(), m)), w.uses})
		}
	}
	return all
}

// move plays two options as a quantum move, or one alone.
func (p position[S, M]) move(played ...option[S, M]) position[S, M] {
	next, bit := position[S, M]{open: p.open, turns: p.turns + 1}, uint64(0)
	if len(played) == 2 {
		bit = 1 << len(p.open)
		next.open = append(slices.Clip(p.open), openMove[M]{next.turns, [2]M{played[0].move, played[1].move}})
	}
	next.worlds = make([]world[S], 0, 2*len(p.worlds))
	for _, w := range p.worlds {
		if w.final {
			next.worlds = append(next.worlds, world[S]{w.ordinary, [2]uint64{w.uses[0] | bit, w.uses[1] | bit}})
		}
	}
	for side, o := range played {
		for _, w := range o.worlds {
			w.uses[side] |= bit
			next.worlds = append(next.worlds, w)
		}
	}
	return next.withoutDeadOptions()
}

// collapse keeps one option of an open move.
func (p position[S, M]) collapse(move, side int) position[S, M] {
	next := position[S, M]{make([]world[S], 0, len(p.worlds)), p.open, p.turns + 1}
	for _, w := range p.worlds {
		if w.uses[side]>>move&1 != 0 {
			w.uses[1-side] &^= 1 << move
			next.worlds = append(next.worlds, w)
		}
	}
	return next.withoutDeadOptions()
}

// withoutDeadOptions closes each move of which no world uses one option. It changes p's worlds.
func (p position[S, M]) withoutDeadOptions() position[S, M] {
	var used [2]uint64
	for _, w := range p.worlds {
		used[0] |= w.uses[0]
		used[1] |= w.uses[1]
	}
	for move := len(p.open) - 1; move >= 0; move-- {
		if (used[0]&used[1])>>move&1 != 0 {
			continue
		}
		p.open = slices.Concat(p.open[:move], p.open[move+1:])
		for i := range p.worlds {
			for side, uses := range p.worlds[i].uses {
				p.worlds[i].uses[side] = uses&(1<<move-1) | uses>>(move+1)<<move
			}
		}
	}
	return p
}

// key spells out all that decides how play can go on: the worlds, and how each open move parts them.
// It sorts p's worlds.
func (r *Rules[S, M]) key(p position[S, M]) string {
	for _, w := range p.worlds {
		if w.key == "" && w.final {
			w.key = fmt.Sprint("=", w.score)
		} else if w.key == "" {
			w.key = "?" + string(r.Key(w.state))
		}
	}
	slices.SortFunc(p.worlds, func(a, b world[S]) int { return strings.Compare(a.key, b.key) })
	text := binary.AppendUvarint(make([]byte, 0, 256), uint64(2*len(p.worlds)+p.mover()))
	for _, w := range p.worlds {
		text = append(binary.AppendUvarint(text, uint64(len(w.key))), w.key...)
	}
	size := (len(p.worlds) + 7) / 8
	partings, sets := make([][]byte, len(p.open)), make([]byte, 2*size*len(p.open))
	for move := range p.open {
		parting := sets[2*size*move:][:2*size]
		// Which option is written first does not matter.
		first := 0
		if i := slices.IndexFunc(p.worlds, func(w world[S]) bool { return (w.uses[0]^w.uses[1])>>move&1 != 0 }); i >= 0 {
			first = int(p.worlds[i].uses[1] >> move & 1)
		}
		for i, w := range p.worlds {
			parting[i/8] |= byte(w.uses[first]>>move&1) << (i % 8)
			parting[size+i/8] |= byte(w.uses[1-first]>>move&1) << (i % 8)
		}
		partings[move] = parting
	}
	slices.SortFunc(partings, bytes.Compare)
	for _, parting := range partings {
		text = append(text, parting...)
	}
	return string(text)
}

// replay takes turns by their canonical names.
func (r *Rules[S, M]) replay(names []string) (position[S, M], error) {
	p := r.start()
	for i, name := range names {
		next, legal := r.playNamed(p, name)
		if !legal {
			return p, fmt.Errorf("the reference solver finds move %d, %q, not legal", i+1, name)
		}
		p = next
	}
	return p, nil
}

func (r *Rules[S, M]) playNamed(p position[S, M], name string) (next position[S, M], legal bool) {
	if _, over := p.result(); over || r.LastTurn > 0 && p.turns == r.LastTurn {
		return p, false
	}
	for move, open := range p.open {
		for side, m := range open.options {
			if name == fmt.Sprintf("@%d:%s", open.turn, r.Name(m)) {
				return p.collapse(move, side), true
			}
		}
	}
	options, words := r.options(p), strings.Split(name, "|")
	wanted := min(len(options), 2)
	options = slices.DeleteFunc(options, func(o option[S, M]) bool { return !slices.Contains(words, r.Name(o.move)) })
	if len(options) != wanted || len(words) != wanted {
		return p, false
	}
	return p.move(options...), true
}
