package explorer

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit/browser"
)

func TestClickingThroughThePublishedLine(t *testing.T) {
	const line = "1 5 2-9 e2-7 e5-6 3 4-8"
	p := newPage(t)
	p.open("")
	p.wantText("#value", "59.38%", "19/32", "40.63%")
	p.wantCount(".row", 11)
	p.wantText(`.row[data-move="1-6"]`, "53.13%")
	p.wantCount(".square .best", 9)

	p.squares("1 1  5 5  9 2  2 7")
	p.look("level-2")
	p.squares("5 6  3 3  4 8")
	p.wantMoves(line)
	p.wantText("#endings .win", "7/16")
	p.wantText("#endings .loss", "1/4")
	p.wantText("#endings .goes-on", "5/16")
	const outcome = `.outcome[data-move="@xxo/xxo/o.."]`
	p.wantText(outcome, "1/16", "50.00%")
	p.look("observation")

	p.click(outcome)
	p.wantCount("#board .mark.locked", 7)
	p.Reload()
	p.wantMoves(line + " @xxo/xxo/o..")
	p.wantText("#status", "O to move")
	browser.Eval[bool](p.Page, "history.back(), true")
	p.wantMoves(line)

	p.click("#first")
	p.wantMoves("")
	p.Reload()
	p.settle()
	p.click("#forward")
	p.click("#forward")
	p.click("#back")
	p.wantMoves("1")
	p.wantCount(".step.ahead", 6)
}

func TestFinishingLevelsFourAndFive(t *testing.T) {
	p := newPage(t)
	// A late start keeps the searches short.
	p.open("level=3&moves=1+5+2-9+e2-7")
	p.choose("set-level", "5")
	p.wantText("#title", "Level 5")
	p.wantText("#guide", "Our own reading")
	p.squares("5 6")
	p.click(`#prompt [data-move="c5-6"]`)
	p.squares("3 3  4 8")
	p.click("#roll")
	p.squares("1")
	p.look("level-5")
	p.click(`#prompt [data-move="rotated:1"]`)
	p.wantCount(".outcome", 2)
	p.click(`.outcome[data-move="@o"]`)
	p.finish()
	p.wantCount("#board .mark:not(.locked)", 0)

	p.open("level=4&moves=1+5+2-9+e2-7+c5-6+3+4-8")
	p.click("#roll")
	p.click(`#prompt [data-move="rotated"]`)
	p.wantText("#status", "rotated mode")
	p.finish()
}

func TestPlayingAgainstTheSolver(t *testing.T) {
	p := newPage(t, "--level", "1")
	p.open("")
	p.choose("opponent", "0")
	if moves := p.moves(); !strings.Contains(" 1-5 3-5 5-7 5-9 ", " "+moves+" ") {
		t.Errorf("the solver opened with %q, which does not win for sure", moves)
	}
	p.wantCount(".hint, .gauge", 0)
	opening := p.moves()
	p.squares("2 2")
	p.wantCount(".step", 3)
	p.click("#back")
	p.wantMoves(opening)
	p.squares("4 4")
	p.finish()
	p.wantText("#status", "X wins")
}

func TestPlayingByKeyboard(t *testing.T) {
	p := newPage(t)
	p.open("")
	for i := 0; p.count(".square:focus") == 0 && i < 20; i++ {
		p.Press(kb.Tab)
	}
	p.Press(kb.Enter + kb.Escape + kb.ArrowRight + kb.Enter + kb.ArrowDown + kb.Enter)
	p.wantMoves("2-5")
	p.wantCount(`.square[data-name="5"]:focus`, 1)
	p.Press("[")
	p.wantMoves("")
	p.Press("]")
	p.wantMoves("2-5")
	p.click("#typed input")
	p.Press("TL" + kb.Enter)
	p.wantMoves("2-5 1")
}

func TestFaultsAreExplainedAndBigPositionsStayPlayable(t *testing.T) {
	p := newPage(t)
	p.open("moves=" + url.QueryEscape("<b>1</b>"))
	p.wantText("#error", "<b>1</b>", "not legal")
	p.choose("set-level", "1")
	p.wantText("#value", "100.00%")
	p.choose("set-board", "9x9")
	p.wantText("#error", "16")
	for _, message := range p.TakeErrors() {
		if !strings.Contains(message, "400") {
			t.Errorf("browser console: %s", message)
		}
	}

	p.open("board=4x4&line=4")
	p.squares("1 16")
	p.wantText("#command", "tiqtaq solve --board 4x4 --line 4 --moves 1-16")
	p.look("too-big")
}
