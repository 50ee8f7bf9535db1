package explorer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit/browser"
)

// page is the explorer in a browser. Each step waits until the page is at rest.
type page struct {
	*browser.Page
	t      *testing.T
	server server
	phone  bool
	// static says that it is the static site.
	static bool
}

func (p page) settle() {
	p.t.Helper()
	p.Wait(`document.body.ariaBusy === "false"`)
}

// open goes to an address as the browser's Back button would, which costs far less than load.
func (p page) open(query string) {
	p.t.Helper()
	if !browser.Eval[bool](p.Page, fmt.Sprintf(`location.href.startsWith(%q) && document.querySelector("#page") && (history.replaceState(null, "", %q), scrollTo(0, 0), dispatchEvent(new Event("popstate")))`, p.server.url, "?"+query)) {
		p.load(query)
	}
	p.settle()
}

func (p page) load(query string) {
	p.t.Helper()
	p.Open(p.server.url + "?" + query)
	p.settle()
}

func (p page) click(selector string) {
	p.t.Helper()
	p.Click(selector)
	p.settle()
}

func (p page) press(keys string) {
	p.t.Helper()
	p.Press(keys)
	p.settle()
}

// squares clicks the squares with these names in turn.
func (p page) squares(names string) {
	p.t.Helper()
	for name := range strings.FieldsSeq(names) {
		p.click(fmt.Sprintf(`.square[data-name=%q]`, name))
	}
}

// focus goes to a setting, which on a phone is folded away.
func (p page) focus(id string) {
	p.t.Helper()
	if p.count("#setup[open]") == 0 {
		p.click("#setup summary")
	}
	browser.Eval[bool](p.Page, fmt.Sprintf(`((f) => (f.focus(), f.select?.(), true))(document.getElementById(%q))`, id))
}

// choose sets a field of the settings as a choice with the mouse would.
func (p page) choose(id, value string) {
	p.t.Helper()
	browser.Eval[bool](p.Page, fmt.Sprintf(`((f) => (f.value = %q, ["pointerdown", "input", "change"].every((type) => f.dispatchEvent(new Event(type)))))(document.getElementById(%q))`, value, id))
	p.settle()
}

func (p page) count(selector string) int {
	p.t.Helper()
	return browser.Eval[int](p.Page, fmt.Sprintf(`document.querySelectorAll(%q).length`, selector))
}

// each gives a JavaScript expression of every match, which it calls e, with spaces between.
func (p page) each(selector, expression string) string {
	p.t.Helper()
	return browser.Eval[string](p.Page, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => %s).join(" ")`, selector, expression))
}

func (p page) moves() string {
	p.t.Helper()
	return browser.Eval[string](p.Page, `new URLSearchParams(location.search).get("moves") ?? ""`)
}

func (p page) want(what, got, want string) {
	p.t.Helper()
	if got != want {
		p.t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func (p page) wantMoves(moves string) {
	p.t.Helper()
	p.want("the address's moves", p.moves(), moves)
	p.want("the moves shown", p.each(".step:not(.ahead)", "e.firstChild.data"), moves)
}

func (p page) wantText(selector string, parts ...string) {
	p.t.Helper()
	text := p.each(selector, "e.textContent")
	for _, part := range parts {
		if !strings.Contains(text, part) {
			p.t.Errorf("%s reads %q, without %q", selector, text, part)
		}
	}
}

func (p page) wantNoText(part string) {
	p.t.Helper()
	if text := p.Text("body"); strings.Contains(strings.ToLower(text), part) {
		p.t.Errorf("the page says %q: %s", part, text)
	}
}

func (p page) wantCount(selector string, want int) {
	p.t.Helper()
	if got := p.count(selector); got != want {
		p.t.Errorf("%d of %s, want %d", got, selector, want)
	}
}

func (p page) wantInView(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.want(selector+" is in view", p.each(selector, "((box) => box.height > 0 && box.top >= 0 && box.bottom <= innerHeight)(e.getBoundingClientRect())"), "true")
	}
}

// excuseRefusals takes the console's reports of requests that were meant to be refused.
func (p page) excuseRefusals() {
	p.t.Helper()
	for _, message := range p.TakeErrors() {
		if !strings.Contains(message, "400") {
			p.t.Errorf("browser console: %s", message)
		}
	}
}

// finish plays the first move on offer, and rolls, until the game is over.
func (p page) finish() {
	p.t.Helper()
	for range 80 {
		if p.count("#again") > 0 {
			return
		}
		p.click("#roll, #moves [data-move]")
	}
	p.t.Fatalf("the game does not end: %s", p.moves())
}

// look checks that the page fits its window and can be read and touched, and saves how it looks.
func (p page) look(name string) {
	p.t.Helper()
	if p.phone {
		// Squares are as large as the board allows.
		p.want("targets under 44 px", strings.TrimSpace(p.each("button:not(.square), select, input:not([type]), summary, .switch, header a",
			`e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44 ? e.outerHTML : ""`)), "")
	}
	p.want("text under 12 px", strings.TrimSpace(p.each("body :not(svg, svg *)", `parseFloat(getComputedStyle(e).fontSize) < 12 ? e.outerHTML : ""`)), "")
	// The site's page is the server's, whose every look has been checked.
	if !p.static || name == "start" || name == "review" {
		p.check(name)
	}
}

// check is the part of look that holds for any page.
func (p page) check(name string) {
	p.t.Helper()
	name = map[bool]string{false: "explorer-", true: "site-"}[p.static] + name
	if p.phone {
		name += "-phone"
	}
	if p.Overflows() || p.Clips() {
		p.t.Errorf("%s is wider than its window", name)
	}
	p.WantAccessible(name)
	p.Screenshot(name)
}
