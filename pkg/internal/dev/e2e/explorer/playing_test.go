package explorer

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp/kb"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit/browser"
)

const (
	publishedLine = "1 5 2-9 e2-7 e5-6 3 4-8"
	// lastRoll has one outcome, in which X wins.
	lastRoll = publishedLine + " @xxo/xxo/o.. 8 9"
)

func after(moves string) string { return "moves=" + strings.ReplaceAll(moves, " ", "+") }

func theFirstScreenTeaches(p page) {
	p.load("")
	p.wantText("#welcome", "Tic-tac-toe")
	p.wantText(".ways", "Click an empty square twice", "Click two empty squares")
	p.wantInView("#welcome", "#status", "#board", ".ways")
	p.wantText("#game", "TiqTaqToe, with dice", "Quantum chess")
	p.wantCount("#set-odds, #set-observer, #set-both-lines, #side", 0)
	p.look("start")
	p.squares("1 1")
	p.wantText(".ways", "Entangle. Click a die of your opponent's")
	p.want("the last move", p.each(".square.last", "e.dataset.name"), "1")
}

func clickingThroughThePublishedLine(p page) {
	p.open("")
	p.wantText("#value", "59.38%", "19/32", "40.63%")
	p.wantCount(".row", 11)
	p.wantText(`.row[data-move="1-6"]`, "53.13%")
	p.wantCount(".square .best", 9)

	p.squares("1 1  5 5  9 2  2 7  5 6  3 3  4 8")
	p.wantMoves(publishedLine)
	p.wantText("#endings .win", "7/16")
	p.wantText("#endings .loss", "1/4")
	p.wantText("#endings .goes-on", "5/16")
	const outcome = `.outcome[data-move="@xxo/xxo/o.."]`
	p.wantText(outcome, "1/16", "50.00%")
	p.look("observation")

	p.click(outcome)
	p.wantCount("#board .mark.locked", 7)
	p.wantInView("#status", "#board")
	browser.Eval[bool](p.Page, "(history.back(), true)")
	p.Wait(`document.querySelector("#roll")`)
	p.wantMoves(publishedLine)

	p.click("#first")
	p.Reload()
	p.settle()
	p.click("#forward")
	p.click("#forward")
	p.click("#back")
	p.wantMoves("1")
	p.wantCount(".step.ahead", 6)
}

func aDoubleClickTakesOneTurn(p page) {
	for _, c := range []struct {
		query, target string
		moves         int
	}{
		{"level=1", ".row", 1},
		{"level=1", `.square[data-name="5"]`, 1},
		{"level=1&solver=second", ".row", 2},
		{"game=quantum-chess&fen=gardner&moves=a2a3|b2b3+c4c3|d4d3", "#open-moves [data-move]", 3},
		{"game=goff&moves=1-2+4-5+1-5+3-9+7-9+2-4", "#prompt [data-move]", 7},
		{after(lastRoll), "#roll", 11},
	} {
		p.open(c.query)
		p.DoubleClick(c.target)
		p.settle()
		p.want(c.query, fmt.Sprint(len(strings.Fields(p.moves())), p.count("#review, .square[aria-pressed=true]")), fmt.Sprint(c.moves, 0))
	}
}

func theKeyboardPlays(p page) {
	p.load("level=1")
	for i := 0; p.count(".square:focus") == 0 && i < 20; i++ {
		p.Press(kb.Tab)
	}
	p.press(kb.Enter + kb.Escape + kb.ArrowRight + kb.Enter + kb.ArrowDown + kb.Enter)
	p.wantMoves("2-5")
	p.wantCount(`.square[data-name="5"]:focus`, 1)
	p.click("#show-explain")
	p.press("[")
	p.wantMoves("")
	p.press("]")
	p.wantMoves("2-5")
	p.click("#typed input")
	p.press("TL" + kb.Enter)
	p.wantMoves("2-5 1")
	p.want("the typed move", p.each("#typed input:focus", `"(" + e.value + ")"`), "()")
}

func levelsFourAndFiveAreRead(p page) {
	p.open("level=5&" + after("1 5 2-9 e2-7"))
	p.wantText("#guide", "Our own reading")
	p.squares("5 6")
	p.click(`#prompt [data-move="c5-6"]`)
	p.wantMoves("1 5 2-9 e2-7 c5-6")

	p.open("level=5&" + after("1 e1-2 3 4 5 6 7 8 9"))
	p.click("#roll")
	p.wantText(".ways", "Click an item", "An item is one piece, or a pair")
	p.squares("2")
	p.wantText("#prompt", "sideways")
	p.wantInView(`#prompt [data-move="standard:1"]`)
	p.look("level-5")
	p.click(`#prompt [data-move="rotated:1"]`)
	p.click(`.outcome[data-move="@o"]`)
	p.wantCount("#board .mark.locked", 2)

	p.open("level=4&" + after("1 5 2-9 e2-7 c5-6 3 4-8"))
	p.click("#roll")
	p.click(`#prompt [data-move="rotated"]`)
	p.wantText("#status", "rotated mode")
	p.finish()
}

func theOnlineEditionIsPlayedAndReviewed(p page) {
	p.open("game=online&quantumness=3&decoherence=3&moves=1-2+1-5+9")
	p.squares("2 3  5")
	p.wantMoves("1-2 1-5 9 2-3 m5")
	p.wantCount(".outcome", 8)
	p.look("online-quad")

	p.open("game=online&moves=1+2")
	p.squares("4 5  1 9")
	p.wantCount(".step", 4)
	p.look("online")
	p.finish()
	p.click("#start-review")
	p.wantCount("#review .chart", 1)
}

func goffsCycleCollapsesBothWays(p page) {
	p.open("game=goff&moves=1-9+2-5")
	p.squares("9 5  3 7  1 2")
	p.wantCount("#board .mark", 10)
	p.wantCount("#board .link.cycle", 4)
	p.wantText(`.outcome[data-move="@1"]`, "X wins")
	p.wantText(`.outcome.best[data-move="@2"]`, "O wins")
	p.look("goff")
	p.click(`.outcome[data-move="@2"]`)
	p.wantCount("#board .mark.solid", 4)
	p.finish()
	p.wantText("#status", "O wins")
	if p.count("#board .won.player-1") == 0 {
		p.t.Error("O's line is not marked")
	}
}

func chessIsPlayedByClicks(p page) {
	p.open("game=quantum-chess")
	p.squares("e2 e4 g1 b1")
	p.wantText("#prompt", "The first option is e2e4")
	p.squares("c3  g8 f6 e7 e5")
	p.wantMoves("b1c3|e2e4 e7e5|g8f6")
	p.wantCount("#worlds figure", 4)
	p.wantCount("#board .tally", 8)
	p.look("chess")
	p.click(`#open-moves [data-move="@2:e7e5"]`)
	p.wantText("#world-count", "2 worlds")

	p.open("game=quantum-chess&fen=4k/PP3/5/5/K4+w")
	p.squares("a4 a5")
	p.want("the choices", p.each("#prompt button", "e.textContent"), "Bishop Knight Queen Rook Undo pick")
	p.click("#option-a4a5q")
	p.squares("b4 b5")
	p.click("#option-b4b5n")
	p.wantMoves("a4a5q|b4b5n")
}

func ticTacToeAndNimArePlayed(p page) {
	p.open("game=quantum-tictactoe&moves=1|5")
	p.squares("5 9")
	p.wantMoves("1|5 5|9")
	p.wantText("#world-count", "3 worlds")

	p.choose("game", "quantum-nim")
	p.wantText("#value", "Player 2 wins")
	p.squares("c2 a1")
	p.wantMoves("a1|c2")
	p.look("nim")
	p.finish()
	p.wantText("#status", "Player 2 wins")
}
