// Package game is the one interface between games and the engine. The
// coordinator and the worker see a game only through it, and a game sees
// nothing of them.
//
// To add a quantum version of a classical game, use package quantum, which
// implements all of this.
package game

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
)

// Player is one of the two sides.
type Player uint8

// The players, in the order in which they first move.
const (
	First Player = iota
	Second
)

// Other returns p's opponent.
func (p Player) Other() Player { return p ^ 1 }

// Kind says what happens next at a position.
type Kind uint8

// The kinds of position.
const (
	Decision Kind = iota // A player chooses a move.
	Chance               // A move is drawn at random.
	End                  // The game is over, or its horizon is reached.
)

// Game is one set of rules with one objective. It is safe for concurrent use.
type Game interface {
	About() About
	Start() Position

	// Compare returns 1, 0 or −1 as p likes a more than, as much as or less
	// than b. The order is total: it returns 0 only for equal values.
	Compare(p Player, a, b Value) int

	// Refutation returns the value that rules a move out for p, who can get
	// secured by another move: once the opponent is known to get at least that
	// much, p gains nothing by the move. In a zero-sum game it is secured.
	Refutation(p Player, secured Value) Value

	// NewSolver returns the tuned search. Too little memory is a *MemoryError.
	NewSolver(SolverConfig) (Solver, error)

	// Reference returns the value of the position after the moves, given by
	// their names from the start, by a plain method that shares nothing with
	// the tuned search. It returns ctx's error soon after ctx ends.
	Reference(ctx context.Context, moves []string) (Value, error)
}

// Position is one moment of a game. It is immutable.
type Position interface {
	Kind() Kind

	// Mover is who chooses at a Decision.
	Mover() Player

	// Outcome is the value of an End.
	Outcome() Value

	// Moves lists every choice of a Decision, or every outcome of a Chance, in
	// a fixed order. It fails only when a stated limit of size is passed.
	Moves() ([]Move, error)

	// Play reads one move as people type it. Its error is the bare reason why
	// the move is not possible; Replay adds the rest.
	Play(text string) (Move, error)

	// Key is short printable text. Under one set of rules, positions with the
	// same key have the same value, and symmetric positions have the same key.
	Key() string

	// Size is a rough count of the nodes that the tuned search needs here. It
	// steers splitting, progress and the size of the memo, never a value.
	Size() float64

	// Board describes the position for drawing.
	Board() Board
}

// Move leads from one position to the next.
type Move struct {
	// Name is the move's one canonical spelling, which SplitMoves must leave whole:
	// it has no space, comma or semicolon, and is not "start".
	Name string
	// Label says it in plain words, such as "corner + centre". It may be empty.
	Label string
	// Kind is the ID of one of About.MoveKinds.
	Kind string
	// Squares are the indices into Board.Cells that one clicks to make the move.
	Squares []int
	// Chance is the probability of an outcome of a Chance position.
	Chance exact.Number
	Next   Position
}

// About describes a game to people and to the store.
type About struct {
	// Title names the game with its main options, such as "TiqTaqToe Level 2, 3×3".
	Title string
	// Players are the names of First and Second.
	Players [2]string
	// Rules is the "rules" object of JSON output.
	Rules map[string]any
	// RulesVersion rises whenever a value or a Position.Key could change. Ledgers
	// hold both, so every solve and memo stored before is then left unused.
	RulesVersion int
	// MemoVersion rises whenever the entries that a Solver gives to its Store
	// change their layout or meaning. Only the memos stored before are then left
	// unused, and the solves stay.
	MemoVersion int
	// Objective is one sentence on what each player plays for.
	Objective string
	// OwnReading is one line on the rules of the project's own reading on which
	// results rest, or empty.
	OwnReading string
	// Scored says that values are a Score, not a Win and a Loss.
	Scored bool
	// Scores, if not nil, are all that such a game can end in. Any other is then refused as damage.
	Scores []exact.Number
	// Horizon, if not 0, is how many turns are searched. A score of 0 then
	// means drawn or undecided.
	Horizon int
	// Unsolvable, if not nil, is an *InputError that says why the game can be
	// played but not solved with these options. NewSolver returns it too.
	Unsolvable error
	// Linear says that Compare ranks by linear functions of Win and Loss, with a
	// certain defeat last. The coordinator then passes bounds through chance, so a
	// Goal may name a Win or a Loss that is not between 0 and 1.
	Linear bool
	// Overlap, from 0 to 0.9, is how much the search of one move spares those of its
	// siblings through the memo. It shapes the progress shown, never a value.
	Overlap float64
	// WeakKinds are the kinds of move that are seldom best. A solve that wants only a best opening tries them last.
	WeakKinds []string
	// Guide explains the game to someone who has never seen it, a paragraph each.
	// The first says what the game is and how it is won. MoveKinds are read after the second.
	Guide []string
	// Interludes are the IDs of the kinds of move that do not count as turns when
	// a game's moves are numbered. An outcome of a Chance never counts.
	Interludes []string
	// MoveKinds explains each kind of move.
	MoveKinds []MoveKind
	// Groups are the published names of the openings, if there are any.
	Groups []Group
}

// MoveKind explains one kind of move to someone who has never seen the game.
type MoveKind struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Help    string `json:"help"`
	Example string `json:"example"`
	// Click tells the mover how to make such a move on the board. It may be empty.
	Click string `json:"click,omitempty"`
	// AnySquare says that a click on any one of the move's squares makes it.
	AnySquare bool `json:"any_square,omitempty"`
	// Unordered says that the move's squares may be clicked in any order.
	Unordered bool `json:"unordered,omitempty"`
	// OwnReading says what of it is the project's own reading, or is empty.
	OwnReading string `json:"own_reading,omitempty"`
}

// Group is a published name and the opening moves that it covers.
type Group struct {
	Name  string
	Moves []string
}
