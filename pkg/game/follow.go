package game

import "slices"

// ValueOnlyShare is roughly the part of a large Position.Size that finds the value and one best move.
const ValueOnlyShare = 0.4

// Watcher can ask a search where it stands, on the search's goroutine. A solver need not
// answer, but one that does is split with less waste, and shows its progress.
type Watcher interface {
	// Asking reports whether a call of Follow is wanted now. It is cheap.
	Asking() bool
	Follow(SearchState)
}

// SearchState is a search at one moment.
type SearchState struct {
	// Nodes is how many it has visited.
	Nodes uint64 `json:"nodes"`
	// Line is the top of its stack, from the position that it was given. It is empty
	// if the search cannot tell.
	Line []Step `json:"line,omitempty"`
	// Lead, from a search with no Line, is the best move so far. If the search is split, that move goes first.
	Lead string `json:"lead,omitempty"`
}

// Brief returns s without what only a split needs.
func (s SearchState) Brief() SearchState {
	s.Line, s.Lead = slices.Clone(s.Line), ""
	for i := range s.Line {
		s.Line[i].Proved, s.Line[i].Next = nil, nil
	}
	return s
}

// Step is a Decision that is being searched. Moves go by their names.
type Step struct {
	// Move is the one being searched, on which Nodes have been spent.
	Move  string `json:"move"`
	Nodes uint64 `json:"nodes,omitempty"`
	// Tried of its Moves have been searched before that one.
	Tried int `json:"tried,omitempty"`
	Moves int `json:"moves,omitempty"`

	// The first steps have the rest too if the search is worth splitting along them:
	// down to the first whose other moves are likely to be needed.
	// Proved has what is known of the positions after some of the moves.
	Proved map[string]Result `json:"proved,omitempty"`
	// Next lists the moves, the most promising first.
	Next []string `json:"next,omitempty"`
}
