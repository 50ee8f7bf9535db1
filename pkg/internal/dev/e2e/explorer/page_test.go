package explorer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit/browser"
)

// page is the explorer in Chromium. Each step waits until the page is at rest.
type page struct {
	*browser.Page
	t      *testing.T
	server server
}

func newPage(t *testing.T, serveArgs ...string) page {
	t.Helper()
	tab := browser.New(t)
	return page{tab, t, serve(t, serveArgs...)}
}

func (p page) settle() {
	p.t.Helper()
	p.Wait(`document.body.ariaBusy === "false"`)
}

func (p page) open(query string) {
	p.t.Helper()
	p.Open(p.server.url + "?" + query)
	p.settle()
}

func (p page) click(selector string) {
	p.t.Helper()
	browser.Eval[bool](p.Page, fmt.Sprintf(`document.querySelector(%q)?.scrollIntoView({block: "center", behavior: "instant"}), true`, selector))
	p.Click(selector)
	p.settle()
}

// squares clicks the squares with these names in turn.
func (p page) squares(names string) {
	p.t.Helper()
	for name := range strings.FieldsSeq(names) {
		p.click(fmt.Sprintf(`.square[data-name=%q]`, name))
	}
}

// choose sets a field of the settings as a user's choice would.
func (p page) choose(id, value string) {
	p.t.Helper()
	browser.Eval[bool](p.Page, fmt.Sprintf(`{const f = document.getElementById(%q); f.value = %q; f.dispatchEvent(new Event("change"))}`, id, value))
	p.settle()
}

func (p page) count(selector string) int {
	p.t.Helper()
	return browser.Eval[int](p.Page, fmt.Sprintf(`document.querySelectorAll(%q).length`, selector))
}

func (p page) moves() string {
	p.t.Helper()
	return browser.Eval[string](p.Page, `new URLSearchParams(location.search).get("moves") ?? ""`)
}

// wantMoves waits, as the browser's own buttons act later than they return.
func (p page) wantMoves(moves string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf(`(new URLSearchParams(location.search).get("moves") ?? "") === %q && document.querySelectorAll(".step:not(.ahead)").length === %d`,
		moves, len(strings.Fields(moves))))
	p.settle()
}

func (p page) wantText(selector string, parts ...string) {
	p.t.Helper()
	text := p.Text(selector)
	for _, part := range parts {
		if !strings.Contains(text, part) {
			p.t.Errorf("%s reads %q, without %q", selector, text, part)
		}
	}
}

func (p page) wantCount(selector string, want int) {
	p.t.Helper()
	if got := p.count(selector); got != want {
		p.t.Errorf("%d of %s, want %d", got, selector, want)
	}
}

// finish plays the first move on offer, and rolls, until the game is over.
func (p page) finish() {
	p.t.Helper()
	for range 80 {
		switch {
		case p.count("#again") > 0:
			return
		case p.count("#roll") > 0:
			p.click("#roll")
		default:
			p.click("#moves [data-move]")
		}
	}
	p.t.Fatalf("the game does not end: %s", p.moves())
}

// look checks that the page fits a phone, and saves how it looks.
func (p page) look(name string) {
	p.t.Helper()
	p.Screenshot("explorer-" + name)
	p.Phone()
	p.Dark(true)
	if p.Overflows() {
		p.t.Errorf("%s is wider than a phone", name)
	}
	p.Screenshot("explorer-" + name + "-phone")
	p.Dark(false)
	p.Desktop()
}
