package cli_test

import (
	"path/filepath"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit/browser"
)

// brokenNumber gives the first exact number on the page that takes more than one line.
const brokenNumber = `(() => {
	const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT), range = new Range();
	for (let text; (text = texts.nextNode()); ) {
		for (const number of text.data.matchAll(/\(\d+ [+-] \d*√2\)\/\d+|\d+\/\d+/g)) {
			range.setStart(text, number.index);
			range.setEnd(text, number.index + number[0].length);
			if (range.getClientRects().length > 1) return number[0];
		}
	}
	return "";
})()`

func TestTheHTMLReportStandsAlone(t *testing.T) {
	page := browser.New(t)
	for name, game := range map[string][]string{
		"level2": nil,
		"level5": {"--level", "5", "--moves", "1-5 c1-2 3-9 e5-6"},
		"goff":   {"--game", "goff"},
		"chess":  {"--game", "quantum-chess", "--fen", "3/3/KQk w", "--turns", "3"},
		"nim":    {"--game", "quantum-nim", "--heaps", "1,2"},
	} {
		_, flags := solved(t, game...)
		file := filepath.Join(t.TempDir(), "report.html")
		succeed(t, "", with("report", flags, "--output", file)...)
		page.Desktop()
		page.Open("file://" + file)
		page.Screenshot("report-" + name)
		page.WantAccessible(name)
		if !browser.Eval[bool](page, `performance.getEntriesByType("resource").length == 0 &&
			[...document.querySelector(".charted tbody").rows].every(row =>
				row.querySelector("svg").getBoundingClientRect().width > 20 &&
				Math.abs([...row.querySelectorAll(".bar span")].reduce((sum, part) => sum + parseFloat(part.style.width), 0) - 100) < 0.1) &&
			document.querySelectorAll(".step + .scene svg").length > 1`) {
			t.Errorf("%s: the page loads another file, or lacks a picture, a bar or its line", name)
		}
		page.Phone()
		page.Dark(true)
		page.Screenshot("report-" + name + "-phone")
		page.WantAccessible(name + " on a dark phone")
		page.Dark(false)
		if page.Overflows() {
			t.Errorf("%s: the page is wider than a phone", name)
		}
		if page.Clips() {
			t.Errorf("%s: a table is clipped on a phone", name)
		}
		if broken := browser.Eval[string](page, brokenNumber); broken != "" {
			t.Errorf("%s: %s is broken over two lines on a phone", name, broken)
		}
	}
}
