// Package reference solves a quantumified game straight from its definition: a
// position is the list of its turns, and its worlds are worked out afresh each
// time. It shares only the base game with the tuned search, which it exists to check.
package reference

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
)

// These keep a hopeless search from exhausting memory.
const (
	maxWorlds = 1 << 16
	maxTurns  = 1 << 10
)

// Rules are a base game with states S and moves M, whose players are 0 and 1.
type Rules[S any, M ~uint16] struct {
	Start S
	Moves func(s S, player int) []M
	Play  func(s S, player int, m M) S
	// Score is 1, 0 or −1 for player 0, if the state is final.
	Score func(s S) (score int, final bool)
	Name  func(m M) string
	// LastTurn is the horizon, or 0 for none.
	LastTurn int
}

// position lists the live options of each turn. A collapse has none.
type position[M ~uint16] [][]M

// worlds returns the state of each world, and p without the options that none uses.
func (r Rules[S, M]) worlds(p position[M]) (states []S, live position[M]) {
	live = make(position[M], len(p))
	use := func(turn int, m M) {
		if !slices.Contains(live[turn], m) {
			live[turn] = append(live[turn], m)
		}
	}
	// follow reports whether any world goes on from s at that turn.
	var follow func(s S, turn int) bool
	follow = func(s S, turn int) (survives bool) {
		if _, final := r.Score(s); final || turn == len(p) {
			for ; turn < len(p); turn++ {
				for _, m := range p[turn] {
					use(turn, m)
				}
			}
			states = append(states, s)
			return true
		}
		if len(p[turn]) == 0 {
			return follow(s, turn+1)
		}
		available := r.Moves(s, turn%2)
		for _, m := range p[turn] {
			if slices.Contains(available, m) && follow(r.Play(s, turn%2, m), turn+1) {
				use(turn, m)
				survives = true
			}
		}
		return survives
	}
	follow(r.Start, 0)
	return states, live
}

// choice is a move of one or two options, or a collapse of a turn to its one option.
type choice[M ~uint16] struct {
	options   []M
	collapses int // The turn, counting from 1, or 0 for a move.
}

func (p position[M]) after(c choice[M]) position[M] {
	if c.collapses == 0 {
		return append(slices.Clone(p), c.options)
	}
	next := append(slices.Clone(p), nil)
	next[c.collapses-1] = c.options
	return next
}

// look returns p with its unused options discarded, and the mover's choices. If
// there are none, the game is over with that score.
func (r Rules[S, M]) look(p position[M]) (live position[M], choices []choice[M], score int, err error) {
	states, live := r.worlds(p)
	if len(states) > maxWorlds || len(p) > maxTurns {
		return nil, nil, 0, fmt.Errorf("the reference solver met a position with over %d worlds or %d turns", maxWorlds, maxTurns)
	}
	var offered []M
	score, over := r.Score(states[0])
	for _, s := range states {
		own, final := r.Score(s)
		if over = over && final && own == score; !final {
			offered = append(offered, r.Moves(s, len(p)%2)...)
		}
	}
	if over {
		return live, nil, score, nil
	}
	if r.LastTurn > 0 && len(p) == r.LastTurn {
		return live, nil, 0, nil
	}
	for turn, options := range live {
		if len(options) == 2 {
			choices = append(choices, choice[M]{options[:1], turn + 1}, choice[M]{options[1:], turn + 1})
		}
	}
	slices.Sort(offered)
	if offered = slices.Compact(offered); len(offered) == 1 {
		choices = append(choices, choice[M]{options: offered})
	}
	for i, a := range offered {
		for _, b := range offered[i+1:] {
			choices = append(choices, choice[M]{options: []M{a, b}})
		}
	}
	return live, choices, 0, nil
}

// key spells out the whole position.
func (p position[M]) key() string {
	var text []byte
	for _, options := range p {
		text = append(text, byte(len(options)))
		for _, m := range slices.Sorted(slices.Values(options)) {
			text = binary.BigEndian.AppendUint16(text, uint16(m))
		}
	}
	return string(text)
}

// bounds are on the mover's score.
type bounds struct{ low, high int }

// tried is a choice at some turn.
type tried[M ~uint16] struct {
	turn, collapses int
	first, last     M
}

type search[S any, M ~uint16] struct {
	Rules[S, M]
	// memo is emptied when it has taken the memory.
	memo          map[string]bounds
	taken, memory int64
	// timesBest only orders the choices.
	timesBest map[tried[M]]int
}

// negamax is alpha-beta from the mover's side. It is exact if it is strictly between alpha and beta, and else a bound.
func (s *search[S, M]) negamax(ctx context.Context, p position[M], alpha, beta int) (int, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	p, choices, score, err := s.look(p)
	if len(choices) == 0 {
		return score * sign(p), err
	}
	key := p.key()
	known, found := s.memo[key]
	if !found {
		known = bounds{-1, 1}
	}
	if known.high <= alpha || known.low == known.high {
		return known.high, nil
	}
	if known.low >= beta {
		return known.low, nil
	}
	at := func(c choice[M]) tried[M] {
		return tried[M]{len(p), c.collapses, c.options[0], c.options[len(c.options)-1]}
	}
	slices.SortStableFunc(choices, func(c, d choice[M]) int { return s.timesBest[at(d)] - s.timesBest[at(c)] })
	best := alpha
	for _, c := range choices {
		score, err := s.negamax(ctx, p.after(c), -beta, -best)
		if err != nil {
			return 0, err
		}
		best = max(best, -score)
		if best >= beta {
			s.timesBest[at(c)]++
			break
		}
	}
	if best > alpha {
		known.low = max(known.low, best)
	}
	if best < beta {
		known.high = min(known.high, best)
	}
	s.remember(key, known)
	return best, nil
}

func (s *search[S, M]) remember(key string, known bounds) {
	const entryBytes = 128 // Beside its key, at most.
	s.taken += entryBytes + int64(len(key))
	if s.taken > s.memory {
		clear(s.memo)
		s.taken = 0
	}
	s.memo[key] = known
}

// sign is 1 if player 0 is to move, and else −1.
func sign[M ~uint16](p position[M]) int { return 1 - 2*(len(p)%2) }

func (r Rules[S, M]) name(c choice[M]) string {
	switch first := r.Name(c.options[0]); {
	case c.collapses > 0:
		return fmt.Sprintf("@%d:%s", c.collapses, first)
	case len(c.options) == 2:
		return first + "|" + r.Name(c.options[1])
	default:
		return first
	}
}

// Value returns 1, 0 or −1 for player 0, with best play after the moves, which
// are given by their canonical names.
func (r Rules[S, M]) Value(ctx context.Context, moves []string, memory int64) (int, error) {
	var p position[M]
	for i, name := range moves {
		live, choices, _, err := r.look(p)
		if err != nil {
			return 0, err
		}
		found := slices.IndexFunc(choices, func(c choice[M]) bool { return r.name(c) == name })
		if found < 0 {
			return 0, fmt.Errorf("the reference solver finds move %d, %q, not legal", i+1, name)
		}
		p = live.after(choices[found])
	}
	s := search[S, M]{Rules: r, memo: map[string]bounds{}, memory: memory, timesBest: map[tried[M]]int{}}
	score, err := s.negamax(ctx, p, -1, 1)
	return score * sign(p), err
}
