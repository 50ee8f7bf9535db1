package game

// Board describes a position so that a terminal or a page can draw it without
// knowing the rules.
type Board struct {
	// Style borrows the look of a built-in game: "dice", "goff", "chess" or
	// "heaps". Any other, such as "marks", draws each mark's text on a plain grid.
	Style string `json:"style"`
	Rows  int    `json:"rows"`
	Cols  int    `json:"cols"`
	// Cells go row by row from the top left. A game with no grid has none.
	Cells []Cell `json:"cells"`
	Links []Link `json:"links,omitempty"`
	// Wins has each finished line, from one end to the other.
	Wins []Link `json:"wins,omitempty"`
	// Status is one sentence on what happens next, such as "O to move".
	Status string `json:"status"`
	// Notes say in words what the cells do not, a line each.
	Notes []string `json:"notes,omitempty"`
	// WorldCount is how many classical worlds a quantumified position holds.
	WorldCount int `json:"world_count,omitempty"`
	// Worlds are the first few of them, those in play before those that are finished.
	Worlds []Board `json:"worlds,omitempty"`
}

// Cell is one square.
type Cell struct {
	// Name is what moves call the square, such as "5" or "e4".
	Name  string `json:"name"`
	Marks []Mark `json:"marks,omitempty"`
}

// Mark is one thing on a square.
type Mark struct {
	Player Player `json:"player"`
	// Text is one or two characters, such as "X", "o4" or "K".
	Text  string    `json:"text"`
	Style MarkStyle `json:"style"`
	// Worlds is how many of Board.WorldCount hold the mark.
	Worlds int `json:"worlds,omitempty"`
}

// MarkStyle says how real a mark is, or what a link means.
type MarkStyle string

// The styles of marks and links.
const (
	Solid     MarkStyle = "solid"     // A classical piece.
	Locked    MarkStyle = "locked"    // A piece fixed by an observation.
	Half      MarkStyle = "half"      // One of the places of a piece in superposition.
	Entangled MarkStyle = "entangled" // A die that may have swapped squares.
	Cancelled MarkStyle = "cancelled" // A die in a cancelling move.
	Cycle     MarkStyle = "cycle"     // A small mark on a cycle that must collapse.
)

// Link joins two cells, by their indices.
type Link struct {
	From   int       `json:"from"`
	To     int       `json:"to"`
	Player Player    `json:"player"`
	Style  MarkStyle `json:"style"`
}
