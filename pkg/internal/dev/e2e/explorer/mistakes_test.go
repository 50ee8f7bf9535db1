package explorer

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp/kb"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit/browser"
)

func aRefusedClickPlaysNothing(p page) {
	for _, c := range []struct{ query, clicks, why string }{
		{"game=online&solver=second&hints=off&moves=1+9", "3 1", "no move goes from 3 to 1 (X"},
		{"game=online&hints=off&moves=1+9", "3 1 3 1 1", "Split: Click"},
		{"level=2&hints=off&moves=1+5", "2 5 1", "no move goes from 2 to 1"},
		{"level=1&hints=off&moves=1+5", "1", "no move begins on 1"},
		{"game=goff&hints=off&moves=1-2+1-2+@2", "3 1", "no move goes from 3 to 1"},
		{"game=quantum-tictactoe&hints=off&moves=1|2+@1:1", "5 1", "no move goes from 5 to 1"},
		{"game=quantum-chess&fen=gardner", "a2 a3 b2 e5", "no move goes from b2 to e5 (black king)"},
		{after(publishedLine), "1", "chance decides now"},
	} {
		p.open(c.query)
		before := p.moves()
		p.squares(c.clicks)
		p.wantMoves(before)
		p.wantText("#refusal", c.why)
	}
	p.open("game=online&hints=off&moves=1+9")
	p.squares("3 1")
	p.wantInView("#refusal")
	p.look("refusal")
	p.squares("5")
	p.wantMoves("1 9 3-5")
	p.want("the refusal", p.Text("#refusal"), "")
}

func aRowThatHasJustMovedTakesNoClick(p page) {
	p.open("")
	// The values wait until the list is there without them, and the page is looked at as soon as they are drawn.
	reachable := browser.Eval[bool](p.Page, `import("./js/api.js").then(({transport}) => new Promise((resolve) => {
		const { send } = transport;
		const { promise: listed, resolve: release } = Promise.withResolvers();
		transport.send = async (path, ...rest) => {
			if (path.includes("search=true")) await listed;
			const answer = await send(path, ...rest);
			if (path.includes("search=false")) {
				answer.body.moves.forEach((move) => delete move.value);
				answer.body = { ...answer.body, value: undefined, unsolved: { reason: "not_searched", message: "" } };
			}
			return answer;
		};
		const watcher = new MutationObserver(() => {
			const row = document.querySelector("#moves .row");
			if (row.children.length < 3) return release(), (watcher.unvalued = true);
			if (!watcher.unvalued) return;
			watcher.disconnect();
			transport.send = send;
			row.scrollIntoView({ block: "center" });
			const { x, y, width, height } = row.getBoundingClientRect();
			resolve(row.contains(document.elementFromPoint(x + width / 2, y + height / 2)));
		});
		watcher.observe(document.getElementById("moves"), { childList: true, subtree: true });
		document.querySelector('#moves [data-move="5"]').click();
	}))`)
	if reachable {
		p.t.Error("a row takes a click at the moment when it has changed places")
	}
	p.settle()
	p.click(`#moves [data-move="1"]`)
	p.wantMoves("5 1")
}

// failing makes the next request of a route fail, over HTTP and in the site's worker alike.
func (p page) failing(route string) {
	browser.Eval[bool](p.Page, fmt.Sprintf(`import("./js/api.js").then(({transport}) => {
		const { send } = transport;
		transport.send = (path, ...rest) => path.startsWith(%q)
			? (transport.send = send, Promise.reject(new Error("It broke."))) : send(path, ...rest);
		return true;
	})`, route))
}

func aPartThatFailsCanBeTriedAgain(p page) {
	p.open(after(lastRoll + " @xxo/xxo/oox"))
	p.failing("review")
	p.click("#start-review")
	p.wantText("#review .failure", "It broke.")
	p.wantCount("#review .working", 0)
	p.click("#review .failure button")
	p.wantCount("#review .chart", 1)

	p.open("game=quantum-tictactoe&hints=off&moves=1|5")
	p.wantCount(".worlds figure", 2)
	p.failing("worlds")
	p.squares("2 3")
	p.wantText("#worlds .failure", "It broke.")
	p.wantCount(".worlds figure", 0)
	p.look("failure")
	p.click("#worlds .failure button")
	p.wantCount(".worlds figure", 4)
}

func aSecondEnterLeavesTheReviewOpen(p page) {
	const game = lastRoll + " @xxo/xxo/oox"
	p.open(after(game))
	browser.Eval[bool](p.Page, `(document.getElementById("start-review").focus(), true)`)
	p.press(kb.Enter)
	p.press(kb.Enter)
	p.wantMoves(game)
	p.wantCount("#review .chart", 1)
}

func aLostGameOfChessIsExplained(p page) {
	p.open("game=quantum-chess&fen=gardner&review=on&" +
		after("c2c3|d2d3 b4c3|d4c3 a2a3|d2d3 c3b2|c3c2 d1a4|d1b3 b2a1q|b2c1q a2a3|d2d3 c1e1|c4b3 b1d2|c1e3 @8:c1e1"))
	p.wantText("#worst", "The worst move", "White played", " to ")
	p.look("chess-review")
}

func whatIsCertainPlaysItself(p page) {
	p.open("level=5&" + after("1 2 3 5 4 6 8 7"))
	p.squares("9")
	p.click(`#moves [data-move="standard:5"]`)
	p.click(`#moves [data-move="standard:1"]`)
	p.wantMoves("1 2 3 5 4 6 8 7 9 found:xox/xoo/oxx standard:5 @o standard:1 @x")
	p.wantCount("#roll", 0)
}

func aLowWindowShowsHowToMove(p page) {
	restore := p.Desktop
	if p.phone {
		restore = p.Phone
		p.Resize(375, 600)
	} else {
		p.Resize(1366, 650)
	}
	defer restore()
	p.open("")
	p.wantInView("#board", ".ways")
	p.look("low")
	p.open(after("1 5 2-9"))
	p.click("#show-explain")
	p.wantInView(".kets")
}

func blackIsPlayedFromBlacksSide(p page) {
	p.open("game=quantum-chess&fen=gardner&solver=first&hints=off&moves=a2a3|b2b3")
	p.want("the top left square", p.each(".square:first-child", "e.dataset.name"), "e1")
	p.want("White's king is drawn there", p.each(".square:first-child", `((square, kings) => kings.some((king) => {
		const { x, y, width, height } = king.getBoundingClientRect();
		return document.elementFromPoint(x + width / 2, y + height / 2) === square;
	}))(e, (e.scrollIntoView(), [...document.querySelectorAll("#board .piece.white")].filter((piece) => piece.textContent[0] === "♚")))`), "true")
	p.squares("e4 e3 d4")
	p.look("black")

	p.open("game=quantum-chess&fen=gardner&solver=second&hints=off")
	p.choose("set-fen", " ")
	p.focus("set-fen-text")
	p.press("k4/p4/5/4P/4K b" + kb.Enter)
	p.want("one's side", p.each("#side", "e.selectedOptions[0].text"), "White")
	p.wantCount(".step", 1)
}

func longHeapsCanBeRead(p page) {
	p.open("game=quantum-nim&heaps=15,10,12&hints=off")
	p.want("the heaps", p.each(".heap", "e.textContent"), "a b c")
	p.want("names wider than their squares", strings.TrimSpace(p.each(".count",
		`e.offsetWidth > e.parentNode.offsetWidth ? e.textContent : ""`)), "")
	p.squares("a3 b10")
	p.wantMoves("a3|b10")
	p.look("long-heaps")
}
