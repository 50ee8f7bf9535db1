package explorer

import (
	"strings"

	"github.com/chromedp/chromedp/kb"
)

func theComputerPlaysASolvedGame(p page) {
	p.open("level=1")
	p.focus("opponent")
	p.press(kb.ArrowDown + kb.ArrowDown)
	p.want("the opponent", p.each("#opponent", "e.selectedOptions[0].text"), "Computer, perfect")
	p.press(kb.Tab + kb.ArrowDown)
	p.wantMoves("")
	p.click("#resume")
	opening := p.moves()
	if !strings.Contains(" 1-5 3-5 5-7 5-9 ", " "+opening+" ") {
		p.t.Errorf("the computer opened with %q, which does not win for sure", opening)
	}
	p.wantCount(".hint, .gauge", 0)
	p.squares("2 2")
	p.wantCount(".step", 3)
	p.click("#back")
	p.wantMoves(opening)
	p.choose("opponent", "gentle")
	p.wantCount(".step", 3)
}

func theComputerPlaysChess(p page) {
	p.open("fen=gardner&turns=3&solver=second&moves=c2c3|d2d3+@1:c2c3+d1b3|a2a3+@3:d1b3")
	p.squares("a2 a3 e2 e3")
	p.wantMoves("c2c3|d2d3 @1:c2c3 a2a3|d1b3 @3:d1b3 a2a3|e2e3 a4b3|c4b3")
	p.wantNoText("perfect")

	p.open("level=1&solver=first&moves=5")
	p.choose("game", "quantum-chess")
	p.wantCount(".step", 1)
	p.wantText("#prompt", "the computer guesses")
	p.wantNoText("perfect")
	p.wantCount(".hint, .gauge, .score", 0)

	p.open("game=quantum-chess&fen=3/3/KQk+w")
	p.click("#look-ahead")
	p.wantText("#value", "White forces a win within 3 turns")
}

func hiddenValuesStayHidden(p page) {
	// The better collapse is the second by name, and the server has just valued both.
	const cycle = "game=goff&moves=1-9+2-5+5-9+3-7+1-2"
	for _, query := range []string{cycle, cycle + "&hints=off"} {
		p.open(query)
		p.want(query, p.each("#prompt [data-move], .outcome", "e.dataset.move"), "@1 @2 @1 @2")
	}
	p.wantCount(".hint, .score, .best", 0)
	p.wantText("#value", "Values are hidden")
}

func theCostIsToldBeforehand(p page) {
	p.open("level=3&board=4x4")
	p.wantText("#value", "out of reach", "years")
	p.wantCount("#command", 0)
	p.wantNoText("perfect")

	p.open("level=1&board=4x4&solver=second&hints=off&moves=1+2")
	p.squares("6 6")
	p.want("the opponent", p.each("#opponent", "e.selectedOptions[0].text"), "Computer, best guess")

	p.open("game=quantum-nim&heaps=4,5,6&solver=second&hints=off")
	p.wantText("#value", "tiqtaq solve --game quantum-nim --heaps 4,5,6", "By a rough estimate it takes")
	p.wantText("#prompt", "out of reach")
	p.wantNoText("perfect")
	p.squares("a1 b1")
	p.wantCount(".step", 2)
}
