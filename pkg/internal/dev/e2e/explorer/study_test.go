package explorer

import "fmt"

func aGameEndsInViewAndIsReviewed(p page) {
	p.open(after(publishedLine))
	p.click(`.outcome:has(.won):not(:has(~ .outcome .won))`)
	p.wantInView("#status", "#board", "#start-review")

	p.open(after(lastRoll))
	p.click("#roll")
	p.wantText("#status", "X wins")
	p.wantCount("#board .won.player-0", 1)
	p.click("#start-review")
	p.wantInView(".chart")
	p.wantText("#review", "Bad play cost O more than bad luck")
	p.wantText("#accounts", "1 of 4", "-50.00", "-9.38")
	p.wantCount(".chart .flaw, .step .flaw", 2)
	p.wantCount(".chart .luck", 1)
	p.wantInView("#worst")
	p.wantText("#worst", "The worst move, move 9: O played classical on 8 (8). Better was superposition on 8 and 9 (8-9)",
		"Chance to win -50.00 points")
	p.click(".moment.mistake")
	p.wantInView("#board", "#happened")
	p.want("the move played", p.each(".row:has(.played)", "e.dataset.move"), "8")
	p.look("review")

	p.click("#first")
	p.click(".chart .flaw")
	p.wantText("#happened", "O played classical on 8")
	p.click(".row[data-move]:not(:has(.played))")
	p.wantCount("#review", 0)
	p.click("#undo")
	p.wantCount(".step", 11)
	p.wantCount("#review .chart", 1)
}

func oddsAreDrawnOnTheBoard(p page) {
	p.open("level=4&" + after("1 5 2-9 e2-7 e5-6"))
	p.click("#show-explain")
	p.wantText(`.square[data-name="6"] .shares`, "X 50%", "O 50%")
	p.wantText(".kets", "|X₁⟩")
	p.wantText("#lines", "1 5 9")
	p.look("explain")
	p.click("#rotated")
	p.wantText(`.square[data-name="1"] .shares`, "X 50%", "O 50%")
	p.click("#back")
	p.wantCount(`.square[data-name="6"] .shares .hint`, 0)
}

func everyWorldCanBeSeen(p page) {
	p.open("game=quantum-chess&moves=e2e3|e2e4+f7f5|f7f6+d1h5|d2d4+a7a6|b7b6+h5e8|g1f3+b8c6|g8h6")
	p.wantText("#world-count", "40 worlds")
	p.wantText(".worlds figure:first-child", "In play", "e2e3 f7f5")
	p.wantCount(".worlds figure", 12)
	p.click("#worlds-later")
	p.wantText("#worlds-shown", "13 to 24")
	p.click("#worlds-last")
	p.want("the last worlds", p.each(".worlds strong", "e.textContent"), "Won by White Won by White Won by White Won by White")

	p.click(`[data-keeps="@5:h5e8"]`)
	p.wantText("#world-count", "would keep 8 of the 40 worlds")
	p.wantCount(".step", 6)
	p.look("worlds")
	p.click(`#open-moves [data-move="@5:h5e8"]`)
	p.wantText("#status", "White wins in every world")
	p.wantInView("#status")
}

func atTheLimitOfWorldsATurnCanBeClicked(p page) {
	var moves string
	for _, file := range "abcdef" {
		moves += fmt.Sprintf("%[1]c2%[1]c3|%[1]c2%[1]c4 %[1]c7%[1]c5|%[1]c7%[1]c6 ", file)
	}
	p.open("game=quantum-chess&" + after(moves))
	p.wantText("#world-count", "4,096 worlds")
	p.wantText("#prompt", "most moves are closed. Collapse")
	p.squares("a3 a4 b3 b4")
	p.wantMoves(moves + "a3a4|b3b4")
}
