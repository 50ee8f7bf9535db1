// Package chance makes a whole two-player game with chance from its rules alone.
//
// Implement [Rules], pass it to [Family], and give that to cli.Main: every command
// then knows the game, and solves it exactly. docs/own-game.md is the guide.
package chance

import (
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
)

// MaxKey is the most bytes in a key. A game must end in fewer than game.MaxMoves moves and outcomes.
const MaxKey = 4096

// Rules is a game whose states are values of type S. Both players see the whole state, and play must end.
//
// The methods are called from many threads. They must not change a state that they are
// given, and must give the same answer each time: chance is listed, never drawn.
type Rules[S any] interface {
	Start() S

	Stage(s S) Stage

	// Moves lists what the mover may play, or at ChanceActs the outcomes. There is at least one.
	// It is not called once the game is over.
	Moves(s S) []Move[S]

	// Key is any bytes that identify a state among those of its Stage, so a hash will not do. States
	// may share a key, as mirror images do, if their moves lead to the same keys with the same chances.
	Key(s S) string

	// Board draws a state. Cells are numbered from 1 unless they have names, marks are
	// game.Solid unless they have a style, and Status says whose turn it is unless it is set.
	Board(s S) game.Board

	About() About
}

// Stage says who acts next in a state, or how the game has ended.
type Stage uint8

// The stages.
const (
	FirstMoves Stage = iota
	SecondMoves
	ChanceActs
	FirstWins
	SecondWins
	Draw
)

// TurnOf returns the stage at which p moves.
func TurnOf(p game.Player) Stage { return FirstMoves + Stage(p) }

// WinFor returns the stage at which p has won.
func WinFor(p game.Player) Stage { return FirstWins + Stage(p) }

// Move is a player's move, or an outcome of chance.
type Move[S any] struct {
	// Name is what people type, such as "1-5", or for an outcome "@6". It is read in any case. It has at
	// most game.MaxMoveLength bytes, with no space, comma or semicolon, and no dash at either end.
	// Outcomes with the same name and key are one, and their chances are added.
	Name string
	Next S
	// Chance is that of an outcome. Those of a state add up to 1, and one of 0 is left out.
	Chance exact.Number
	// Squares are the indices into Board.Cells that one clicks to make the move, if any.
	Squares []int
	// Label says the move in plain words. It may be empty.
	Label string
}

// About describes a game.
type About struct {
	// Title names the game with its options, such as "Pig to 20".
	Title string
	// Players are the names of game.First and game.Second. Default: X and O.
	Players [2]string
	// Intro says what the game is and how it is won, to someone who has never seen it.
	Intro string
	// MoveHelp and ChanceHelp tell the same reader what a move does, and what chance does.
	MoveHelp, ChanceHelp string
	// AnyOrder says that a move's Squares may be clicked in any order.
	AnyOrder bool
	// RulesVersion must rise after a change of the rules or keys that is too rare for random
	// playouts to meet. Any other change is noticed, and stored results are then not used.
	RulesVersion int
}

// Dice is a game.Board's Style that draws each mark on a die. Without it, marks are letters on tiles.
var Dice = look.Define("own dice", look.Look{Grid: look.Tiles, Marks: look.Dice, CellWidth: 7})
