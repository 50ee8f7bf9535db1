// Package quantum turns a classical two-player game into its quantum version.
//
// A turn of the quantum game is either a quantum move, "e2e4|d2d4", which plays
// two base moves in different worlds, or a collapse, "@3:e2e4", which keeps one
// option of an earlier quantum move. The game ends when every world is finished
// with the same result.
//
// Implement [Base], pass it to [Family], and give that to cli.Main: every
// command then knows the game. docs/quantumification.md has the full rules, and
// docs/own-game.md is the guide.
package quantum

import "github.com/tiqtaq/tiqtaq/pkg/game"

// Limits of size. Passing one is a *game.InputError.
const (
	// MaxWorlds is the most worlds in a position, played or searched.
	MaxWorlds = 4096
	// MaxOpen is the most quantum moves that are open to collapse at once.
	MaxOpen = 64
	// MaxBaseMoves is the most different base moves that a position's worlds offer.
	MaxBaseMoves = 512
	// MaxTurns is the most turns that a search looks ahead.
	MaxTurns = 200
)

// Move is a base game's own number for a move. Moves that are written the same
// must have the same number, whatever they do in each state. Lists are in the
// order of these numbers.
type Move uint16

// Result says whether a state is final, and how.
type Result uint8

// The results of a state.
const (
	Unfinished Result = iota
	FirstWins
	SecondWins
	Draw
)

// WinFor returns the result in which p wins.
func WinFor(p game.Player) Result { return FirstWins + Result(p) }

// Base is a classical game without chance, whose states are values of type S.
//
// A state does not say whose turn it is, since after a collapse one player can
// make two base moves in a row. States are copied freely and never changed, so
// a small struct without pointers does best. The methods are called from many
// threads, and the search is as quick as the first five are.
type Base[S any] interface {
	Start() S

	// AppendMoves appends what p may play in an unfinished state, each move once.
	AppendMoves(moves []Move, s S, p game.Player) []Move

	// Play returns the state after one of the moves that AppendMoves gave.
	Play(s S, p game.Player, m Move) S

	Result(s S) Result

	// AppendKey appends a few bytes that identify an unfinished state. States
	// with the same bytes are taken to be the same, so a hash will not do.
	AppendKey(key []byte, s S) []byte

	// Notation says how a move is written and clicked.
	Notation(m Move) Notation

	// Board draws a state. It sets Style, Rows, Cols and Cells, on the same
	// grid for every state. Style "marks" suits most games.
	Board(s S) game.Board

	About() About
}

// Symmetric is a Base that speeds its search up by naming its symmetries.
type Symmetric[S any] interface {
	// Symmetries lists maps of states, other than the identity. Each must keep
	// results, and rename the moves in one way for all states.
	Symmetries() []func(S) S
}

// Weighed is a Base that can tell who is ahead. That guides the computer as an
// opponent where exact values are out of reach, and never enters a value.
type Weighed[S any] interface {
	// Material is game.First's lead in an unfinished state. The least piece is
	// worth about 100, and a won world counts as 3,000.
	Material(s S) int
}

// Notation is how people give a base move.
type Notation struct {
	// Name is at most 24 bytes, with no space, comma, ";", "#", "|", ":" or "@", no "-"
	// at either end and no "+" at its start. It is read in any case.
	Name string
	// Aliases are other names that are understood.
	Aliases []string
	// Squares are the indices into Board.Cells that one clicks.
	Squares []int
}

// About describes a base game.
type About struct {
	// Title follows the word "Quantum", as in "nim, heaps 1, 2, 3".
	Title string
	// Players are the names of game.First and game.Second.
	Players [2]string
	// Help says in a sentence or two how a base move is written and a world is won.
	Help string
	// Endless says that play can cycle, so that solving needs --turns.
	Endless bool
	// RulesVersion must rise after a change of the rules or keys that is too rare for random
	// playouts to meet. In a game given to cli.Main, any other change is noticed.
	RulesVersion int
}
