// Dicegame is tiqtaq with one more game, as an example of package chance.
package main

import (
	"fmt"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/chance"
	"github.com/tiqtaq/tiqtaq/pkg/cli"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const empty, marks = '.', "XO"

var lines = [][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}

// state is copied by assignment. Squares count from 0.
type state struct {
	board   [9]byte
	die     [2][]int // The two squares of each player's die, if it is in superposition.
	turn    game.Player
	rolling bool // The die of the player whose turn it is must first be observed.
}

// rules has the options.
type rules struct{ misere bool }

func (rules) Start() state { return state{board: [9]byte([]byte("........."))} }

func (s state) hasLine(p game.Player) bool {
	return slices.ContainsFunc(lines, func(l [3]int) bool {
		return s.board[l[0]] == marks[p] && s.board[l[1]] == marks[p] && s.board[l[2]] == marks[p]
	})
}

func (r rules) Stage(s state) chance.Stage {
	x, o := s.hasLine(game.First), s.hasLine(game.Second)
	switch {
	case x != o && x != r.misere:
		return chance.FirstWins
	case x != o:
		return chance.SecondWins
	case s.rolling:
		return chance.ChanceActs
	case x || len(s.pairs()) == 0:
		return chance.Draw
	default:
		return chance.TurnOf(s.turn)
	}
}

// pairs lists the empty squares that share a side.
func (s state) pairs() (pairs [][]int) {
	for a := range 9 {
		for _, b := range []int{a + 1, a + 3} {
			if b < 9 && (a/3 == b/3 || a%3 == b%3) && s.board[a] == empty && s.board[b] == empty {
				pairs = append(pairs, []int{a, b})
			}
		}
	}
	return pairs
}

func (rules) Moves(s state) (moves []chance.Move[state]) {
	if s.rolling {
		for _, square := range s.die[s.turn] {
			name := fmt.Sprintf("@%d", square+1)
			moves = append(moves, chance.Move[state]{Name: name, Chance: exact.Ratio(1, 2), Next: s.land(square)})
		}
		return moves
	}
	for _, pair := range s.pairs() {
		next := s
		next.die[s.turn] = pair
		next.turn = s.turn.Other()
		next.rolling = s.die[next.turn] != nil
		name := fmt.Sprintf("%d-%d", pair[0]+1, pair[1]+1)
		moves = append(moves, chance.Move[state]{Name: name, Squares: pair, Next: next})
	}
	return moves
}

// land settles the observed die. If the other die covered that square too, it must be on its other square.
func (s state) land(square int) state {
	rival := s.turn.Other()
	s.board[square] = marks[s.turn]
	s.die[s.turn] = nil
	s.rolling = false
	if i := slices.Index(s.die[rival], square); i >= 0 {
		s.board[s.die[rival][1-i]] = marks[rival]
		s.die[rival] = nil
	}
	return s
}

// Key could be fmt.Sprint(s), but the search is only as quick as Key and Moves are.
func (rules) Key(s state) string {
	key := append(s.board[:], byte(s.turn))
	for p, die := range s.die {
		for _, square := range die {
			key = append(key, byte(p), byte(square))
		}
	}
	return string(key)
}

func (rules) Board(s state) game.Board {
	b := game.Board{Style: chance.Dice, Rows: 3, Cols: 3, Cells: make([]game.Cell, 9)}
	for p := range game.Player(2) {
		for square, mark := range s.board {
			cell := &b.Cells[square]
			if mark == marks[p] {
				cell.Marks = append(cell.Marks, game.Mark{Player: p, Text: string(marks[p])})
			} else if slices.Contains(s.die[p], square) {
				cell.Marks = append(cell.Marks, game.Mark{Player: p, Text: string(marks[p]), Style: game.Half})
			}
		}
		if die := s.die[p]; die != nil {
			b.Links = append(b.Links, game.Link{From: die[0], To: die[1], Player: p, Style: game.Half})
		}
	}
	return b
}

func (r rules) About() chance.About {
	title, result := "Dice game", "wins"
	if r.misere {
		title, result = "Dice game, misère", "loses"
	}
	return chance.About{
		Title:    title,
		AnyOrder: true,
		Intro: "This is tic-tac-toe in which each die lies on two squares until it is observed. A line of three " +
			result + ". It is a draw if both players have one, or if no move is left.",
		MoveHelp: "Put your die on two squares that share a side and hold no mark. A line of three " + result + ".",
		ChanceHelp: "Then your opponent's die is observed, and leaves their mark on one of its squares, ½ each. " +
			"If your die covers that square too, it leaves your mark on its other one.",
	}
}

func open(options map[string]string) (chance.Rules[state], error) {
	return rules{misere: options["misere"] == "on"}, nil
}

func main() {
	misere := game.Option{Name: "misere", Usage: "whether a line loses", Default: "off", Choices: []string{"off", "on"}}
	cli.Main(chance.Family("dicegame", "Tic-tac-toe with dice on two squares", []game.Option{misere}, open))
}
