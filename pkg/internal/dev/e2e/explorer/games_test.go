package explorer

import (
	"strings"
	"testing"
)

func TestGoffsCycleAndBothItsCollapses(t *testing.T) {
	p := newPage(t)
	p.open("level=1")
	p.choose("game", "goff")
	p.wantText("#value", "X wins by 1/2")
	p.wantCount(".square .best", 4)
	p.squares("1 9  2 5  9 5  3 7  1 2")
	p.wantCount("#board .mark", 10)
	p.wantCount("#board .link.cycle", 4)
	p.wantText(`.outcome[data-move="@1"]`, "X wins")
	p.wantText(`.outcome.best[data-move="@2"]`, "O wins")
	p.look("goff")
	p.click(`.outcome[data-move="@2"]`)
	p.wantCount("#board .mark.solid", 4)
	p.finish()
	p.wantText("#status", "O wins")
}

func TestTwoPeoplePlayQuantumChess(t *testing.T) {
	p := newPage(t)
	p.open("game=quantum-chess")
	p.squares("e2 e4 d2 d4  g8 f6 e7 e5")
	p.wantText("#worlds h2", "4 worlds")
	p.wantCount("#worlds figure", 4)
	p.wantCount("#board .tally", 8)
	p.wantCount("#open-moves button", 4)
	p.look("chess")
	p.click(`#open-moves [data-move="@2:e7e5"]`)
	p.wantText("#worlds h2", "2 worlds")

	p.choose("opponent", "1")
	p.wantText("#opponent", "Search of 3 turns as Black")
	p.wantCount(".step", 4)
	if text := p.Text("body"); strings.Contains(strings.ToLower(text), "perfect") {
		t.Error("a search with a horizon is called perfect")
	}
}

func TestASearchTakesAForcedWinAtChess(t *testing.T) {
	p := newPage(t)
	p.open("game=quantum-chess&fen=3/3/KQk+w&turns=2")
	p.wantText("#value", "Drawn or undecided within 2 turns")
	p.choose("set-turns", "3")
	p.wantText("#value", "White forces a win within 3 turns")
	p.choose("opponent", "0")
	p.finish()
	p.wantText("#status", "White wins")
}

func TestQuantumTicTacToeAndNim(t *testing.T) {
	p := newPage(t)
	p.open("game=quantum-tictactoe&moves=1|5")
	p.squares("5 9")
	p.wantMoves("1|5 5|9")
	p.wantText("#worlds h2", "3 worlds")
	p.look("tictactoe")
	p.finish()
	p.wantText("#status", "X wins")

	p.choose("game", "quantum-nim")
	p.wantText("#value", "Player 2 wins")
	p.squares("c2 a1")
	p.wantMoves("a1|c2")
	p.look("nim")
	p.finish()
	p.wantText("#status", "Player 2 wins")
}
