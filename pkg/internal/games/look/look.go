// Package look lets a game say once how its boards are shown. The terminal, the
// SVG pictures and the explorer all draw from that, and know no game.
package look

import (
	"maps"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Look is how the boards of one game.Board.Style are drawn and explained.
type Look struct {
	Grid  Grid  `json:"grid"`
	Marks Shape `json:"marks"`
	// CellWidth is the fewest columns that a square takes in a terminal.
	CellWidth int `json:"-"`
	// Idea is the game in two sentences, for someone who has never seen it.
	Idea string `json:"idea,omitempty"`
	// Key explains each kind of mark to the same reader.
	Key []Sample `json:"key,omitempty"`
	// Pick completes "For the first option, pick …", where "a square" would not do.
	Pick string `json:"pick,omitempty"`
	// Pieces names the marks by their text in lower case. A base move whose name ends
	// in such a letter, as a promotion's does, is offered by that name.
	Pieces map[string]string `json:"pieces,omitempty"`
}

// Grid is how the squares are laid out.
type Grid string

const (
	Tiles     Grid = "tiles"     // Apart, each with its name.
	Chequered Grid = "chequered" // Light and dark, with files and ranks.
	Shelves   Grid = "shelves"   // Each row is one heap.
)

// Shape is how a mark's text is drawn.
type Shape string

const (
	Letters  Shape = "letters"  // As it is.
	Dice     Shape = "dice"     // On a die, whose outline shows the mark's style.
	Numbered Shape = "numbered" // A letter and a move's number, small until classical.
	Chessmen Shape = "chessmen" // As the piece that it stands for in FEN.
	Stones   Shape = "stones"   // As a disc.
)

// Sample is a mark and what it means.
type Sample struct {
	Style   game.MarkStyle `json:"style"`
	Text    string         `json:"text"`
	Meaning string         `json:"meaning"`
}

var looks = map[string]Look{}

// Define gives a look to every board of a style, in any game, and returns the
// style. Call it only to initialise a package's variable.
func Define(style string, look Look) string {
	looks[style] = look
	return style
}

// All returns the defined looks by their styles.
func All() map[string]Look { return maps.Clone(looks) }

// Of returns b's look, which is letters on tiles unless its style is defined.
func Of(b game.Board) Look {
	if look, ok := looks[b.Style]; ok {
		return look
	}
	return Look{Grid: Tiles, Marks: Letters, CellWidth: 7}
}
