package explorer

import (
	"net/url"
	"strings"

	"github.com/chromedp/chromedp/kb"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit/browser"
)

func aLinkShowsWhatItsSenderSaw(p page) {
	p.open("level=1&solver=second&hints=off&" + after("1-6 2 5-7 3"))
	p.click(".step:nth-child(3)")
	link := browser.Eval[string](p.Page, "location.search.slice(1)")
	for _, query := range []string{"level=3&moves=1-6+e1-3+5-7&solver=second&hints=off", link + "&utm_source=chat&utm_source=mail"} {
		p.load(query)
		p.wantCount(".step:not(.ahead)", 3)
		p.wantCount("#resume", 1)
	}
	p.want("the address", browser.Eval[string](p.Page, "location.search.slice(1)"), link)
	p.wantCount(".step.ahead", 1)

	p.open(after(publishedLine + " @xxo/xxo/o"))
	p.wantMoves(publishedLine + " @xxo/xxo/o..")
	if link = browser.Eval[string](p.Page, "location.href"); strings.HasSuffix(link, ".") {
		p.t.Errorf("%s ends in a dot", link)
	}
}

func settingsKeepTheirFocusAndText(p page) {
	p.open("level=1&hints=off")
	// Neither setting is valid without the other.
	p.focus("set-board")
	p.press("2x2" + kb.Tab)
	p.wantText("#error", "does not fit")
	p.press("2" + kb.Tab)
	p.wantText("#title", "2×2, lines of 2")
	p.wantCount("#set-objective:focus", 1)
	p.want("the error", p.Text("#error"), "")

	p.focus("set-board")
	browser.Eval[bool](p.Page, `(window.menu = document.getElementById("set-objective"), true)`)
	p.press("3x3" + kb.Tab + "3")
	p.wantText("#title", "3×3, lines of 2")
	p.want("what is being typed", p.each("#set-line:focus", "e.value"), "3")
	p.want("the menu is the same element", p.each("#set-objective", "e === window.menu"), "true")

	p.open("game=goff&hints=off")
	p.wantText("#status", "X to play move 1")
	p.excuseRefusals()
}

func nothingIsLostOrCarriedOverSilently(p page) {
	const line = "1 5 2-9 e2-7"
	p.open(after(line) + "&ahead=e5-6")
	p.choose("set-objective", "guarantee")
	p.wantText("#notice", "5 moves played stayed")
	p.wantCount(".step", 5)
	p.choose("set-level", "1")
	p.wantText("#notice", "not legal under the new settings")
	p.wantMoves("")
	p.wantInView("#notice")
	p.look("notice")
	p.click("#undo")
	p.wantMoves(line)
	p.wantCount(".step", 5)
	p.choose("set-level", "4")
	p.wantCount("#set-odds, #set-observer", 2)
	p.focus("all-rules")
	p.press(kb.Enter)
	p.wantCount("#set-both-lines", 1)
	p.press(kb.Enter)

	p.open("level=3&hints=off&moves=1+c1-2+5")
	p.click("#first")
	p.choose("set-level", "2")
	p.wantText("#notice", "not legal under the new settings")
	p.wantCount(".step", 0)

	p.open("game=quantum-chess&moves=a2a3|b2b3")
	p.choose("set-fen", "gardner")
	p.wantText("#title", "Gardner")
	p.wantText("#notice", "another starting position")
	p.wantMoves("")
	p.choose("set-fen", " ")
	p.focus("set-fen-text")
	p.press("3/3/KQk w" + kb.Enter)
	p.wantCount(".square", 9)

	p.open("level=2&objective=guarantee&moves=1")
	p.wantText("#legend", "O's chance not to lose")
	p.excuseRefusals()
}

func errorsUseThePagesWords(p page) {
	p.load("moves=" + url.QueryEscape("<b>1</b>"))
	p.wantText("#error", "<b>1</b>", "not legal")
	p.choose("set-level", "1")
	p.wantText("#value", "100.00%", "Not confirmed")
	for query, want := range map[string]string{
		"line=4":                     "set “In a row” to 3, or a larger “Board”",
		"game=quantum-chess&fen=x":   "“Starting position”",
		"game=quantum-nim&turns=any": "“Turns to search”",
		"game=go":                    `The game "go" is not known`,
	} {
		p.open(query)
		p.wantText("#error", want)
		p.wantNoText("--")
	}
	p.look("error")
	p.excuseRefusals()
}

func valuesComeFromAStoredSolve(p page) {
	p.open("level=1")
	p.wantText("#value", "No values here", "it takes seconds")
	solve(p.t, strings.Fields(p.Text("#command"))[1:]...)
	// The server looks for new solves once a second.
	testkit.Eventually(p.t, "the stored values", func() bool {
		p.click("#retry")
		return p.count("#retry") == 0
	})
	p.wantText("#value", "100.00%")
	p.wantText(`.row[data-move="1-5"]`, "★ best")
}
