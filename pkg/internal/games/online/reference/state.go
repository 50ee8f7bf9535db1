// Package reference is the online edition as its referee plays it, up to quantumness 3:
// on the whole vector of amplitudes, in floating point, with the referee's thresholds.
// It shares no code with the rules or the tuned search.
package reference

import (
	"bytes"
	"math"
	"slices"
)

// The referee's thresholds.
const (
	faint      = 0.01   // A smaller chance counts as none, and a smaller correlation too.
	sure       = 0.99   // A larger chance counts as certain.
	negligible = 0.0001 // A lighter branch is dropped.
)

// Content is what a square holds in one branch.
type Content = byte

// The contents, in the order of branches.
const (
	Blank Content = iota
	X
	O
)

// Branch is one classical board with its amplitude.
type Branch struct {
	Board     [9]Content
	Amplitude complex128
}

// Weight is the squared magnitude.
func (b Branch) Weight() float64 {
	return real(b.Amplitude)*real(b.Amplitude) + imag(b.Amplitude)*imag(b.Amplitude)
}

// State is one moment of a game. Its methods never change the branches in place.
type State struct {
	Branches []Branch
	Measured [9]bool
	Counters [9]uint8
	Mover    Content
}

// Start returns the blank board, with X to move.
func Start() State { return State{Branches: []Branch{{Amplitude: 1}}, Mover: X} }

// Chances gives the weight of each content on a square.
func (s *State) Chances(square int) (p [3]float64) {
	for _, b := range s.Branches {
		p[b.Board[square]] += b.Weight()
	}
	return p
}

// Empty reports whether a square is blank in every branch.
func (s *State) Empty(square int) bool {
	for i := range s.Branches {
		if s.Branches[i].Board[square] != Blank {
			return false
		}
	}
	return true
}

func (s *State) live(square int) bool { return !s.Measured[square] && !s.Empty(square) }

func (s *State) linked(a, b int) bool {
	var both [3][3]float64
	var first, second [3]float64
	total := 0.0
	for _, branch := range s.Branches {
		u, v, w := branch.Board[a], branch.Board[b], branch.Weight()
		both[u][v], first[u], second[v], total = both[u][v]+w, first[u]+w, second[v]+w, total+w
	}
	for u := range both {
		for v := range both {
			if math.Abs(both[u][v]/total-first[u]/total*second[v]/total) > faint {
				return true
			}
		}
	}
	return false
}

// Group returns a square and all unmeasured ones that are connected to it by links, ascending.
func (s *State) Group(square int) []int {
	group := append(make([]int, 0, 9), square)
	for i := 0; i < len(group); i++ {
		for other := range 9 {
			if !s.Measured[other] && !slices.Contains(group, other) && s.linked(group[i], other) {
				group = append(group, other)
			}
		}
	}
	slices.Sort(group)
	return group
}

func (s *State) mark(square int) {
	s.Branches = slices.Clone(s.Branches)
	for i := range s.Branches {
		s.Branches[i].Board[square] = s.Mover
	}
}

// halfSwap applies the square root of SWAP.
func (s *State) halfSwap(a, b int) {
	terms := make([]Branch, 0, 2*len(s.Branches))
	for _, branch := range s.Branches {
		swapped := branch
		swapped.Board[a], swapped.Board[b] = branch.Board[b], branch.Board[a]
		if swapped.Board != branch.Board {
			branch.Amplitude *= (1 + 1i) / 2
			swapped.Amplitude *= (1 - 1i) / 2
			terms = append(terms, swapped)
		}
		terms = append(terms, branch)
	}
	slices.SortFunc(terms, func(x, y Branch) int { return bytes.Compare(x.Board[:], y.Board[:]) })
	s.Branches = terms[:0]
	for _, term := range terms {
		if last := len(s.Branches) - 1; last >= 0 && s.Branches[last].Board == term.Board {
			s.Branches[last].Amplitude += term.Amplitude
		} else {
			s.Branches = append(s.Branches, term)
		}
	}
	s.prune()
}

func (s *State) prune() {
	if light := func(b Branch) bool { return b.Weight() < negligible }; slices.ContainsFunc(s.Branches, light) {
		s.Branches = slices.DeleteFunc(slices.Clone(s.Branches), light)
	}
}

// Outcome is a state that a move may end in.
type Outcome struct {
	Chance float64
	State
}

// draw appends the outcomes of measuring one square. Any weight that pruning has lost
// goes to the last content that is possible.
func (o Outcome) draw(outcomes []Outcome, square int) []Outcome {
	weights, left := o.Chances(square), 1.0
	if slices.Max(weights[:]) == weights[Blank]+weights[X]+weights[O] && math.Abs(slices.Max(weights[:])-1) < 1e-12 {
		return append(outcomes, o)
	}
	for content, weight := range weights {
		if weight == 0 {
			continue
		}
		next := o
		next.Chance, next.Branches, left = o.Chance*weight, make([]Branch, 0, len(o.Branches)), left-weight
		for _, b := range o.Branches {
			if b.Board[square] == Content(content) {
				next.Branches = append(next.Branches, Branch{b.Board, b.Amplitude * complex(1/math.Sqrt(weight), 0)})
			}
		}
		outcomes = append(outcomes, next)
	}
	outcomes[len(outcomes)-1].Chance += o.Chance * left
	return outcomes
}

// measure takes the squares in turn, and then the other live squares of their groups.
func (o Outcome) measure(squares ...int) []Outcome {
	list := append(make([]int, 0, 9), squares...)
	for _, square := range squares {
		for _, other := range o.Group(square) {
			if o.live(other) && !slices.Contains(list, other) {
				list = append(list, other)
			}
		}
	}
	outcomes := []Outcome{o}
	for _, square := range list {
		drawn := make([]Outcome, 0, 2*len(outcomes))
		for _, before := range outcomes {
			drawn = before.draw(drawn, square)
		}
		outcomes = drawn
	}
	for i := range outcomes {
		after := &outcomes[i]
		after.prune()
		for _, square := range list {
			after.Measured[square], after.Counters[square] = true, 0
		}
		for square := range 9 {
			after.Measured[square] = after.Measured[square] && !after.Empty(square)
		}
	}
	return outcomes
}
