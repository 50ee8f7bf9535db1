package rules

import "github.com/tiqtaq/tiqtaq/pkg/game"

// This file is all that the positions and the tuned search know of who chooses
// what in an observation of Level 4 or 5. It is the project's own reading. To
// correct it, change it here and in the reference solver, and raise Version.

// Observer makes the first choice, given whose turn is next.
func (r *Rules) Observer(next game.Player) game.Player {
	if r.LastObserves {
		return next.Other()
	}
	return next
}

// ReadsOneByOne says that each choice is of one item and its mode. Otherwise a
// single choice sets the mode of every item.
func (r *Rules) ReadsOneByOne() bool { return r.Level == 5 }

// NextReader chooses after reader has read one item. The tuned search's readings count on their taking turns.
func (r *Rules) NextReader(reader game.Player) game.Player { return reader.Other() }
