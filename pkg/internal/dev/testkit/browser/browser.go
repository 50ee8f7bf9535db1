// Package browser drives a headless Chromium or Firefox from tests.
package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"
)

// patience bounds each step. It is generous, for loaded machines.
const patience = 90 * time.Second

// driver is one tab of a browser.
type driver interface {
	open(ctx context.Context, url string) error
	reload(ctx context.Context) error
	// eval awaits an expression, and gives its value as JSON.
	eval(ctx context.Context, expression string) ([]byte, error)
	// click makes a single click or, with 2, a double one, with a pause between its halves.
	click(ctx context.Context, x, y float64, clicks int) error
	press(ctx context.Context, keys string) error
	resize(ctx context.Context, width, height int) error
	prefer(ctx context.Context, scheme string) error
	screenshot(ctx context.Context, whole bool) ([]byte, error)
}

// doubleClickPause is long enough for a page to answer the first click.
const doubleClickPause = 200 * time.Millisecond

// Page is one tab. A step that fails ends the test.
type Page struct {
	t *testing.T
	*tab
}

type tab struct {
	driver
	ctx context.Context

	mu     sync.Mutex
	errors []string
}

func (t *tab) report(text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.errors = append(t.errors, text)
}

// For lends the tab to a subtest, which fails on any console error that it does not take.
func (p *Page) For(t *testing.T) *Page {
	lent := &Page{t, p.tab}
	t.Cleanup(func() {
		for _, text := range lent.TakeErrors() {
			t.Errorf("browser console: %s", text)
		}
	})
	return lent
}

// TakeErrors returns the console errors and uncaught exceptions so far, and forgets
// them. In Chromium, failed requests are among them.
func (p *Page) TakeErrors() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	taken := p.errors
	p.errors = nil
	return taken
}

func (p *Page) do(what string, step func(context.Context) error) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := step(ctx); err != nil {
		p.t.Fatalf("browser: %.300s: %v", what, err)
	}
}

// Eval returns the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](p *Page, expression string) (value T) {
	p.t.Helper()
	p.do(expression, func(ctx context.Context) error {
		text, err := p.eval(ctx, expression)
		if err != nil || len(text) == 0 {
			return err
		}
		return json.Unmarshal(text, &value)
	})
	return value
}

// Open loads a URL.
func (p *Page) Open(url string) {
	p.t.Helper()
	p.do("open "+url, func(ctx context.Context) error { return p.open(ctx, url) })
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.do("reload", p.reload)
}

// Click waits for the first match of a CSS selector, scrolls to it if it is hidden,
// and clicks it with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.clickOn(selector, 1)
}

// DoubleClick is Click twice on the same spot, whatever is there by then.
func (p *Page) DoubleClick(selector string) {
	p.t.Helper()
	p.clickOn(selector, 2)
}

func (p *Page) clickOn(selector string, clicks int) {
	p.t.Helper()
	spot := fmt.Sprintf(`(() => {
		const element = document.querySelector(%q);
		const spot = () => {
			const box = element.getBoundingClientRect(), middle = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
			return element.contains(document.elementFromPoint(...middle)) && middle;
		};
		return spot() || (element.scrollIntoView({block: "center", behavior: "instant"}), spot());
	})()`, selector)
	p.Wait("window.spotToClick = " + spot)
	at := Eval[[2]float64](p, "window.spotToClick")
	p.do("click "+selector, func(ctx context.Context) error { return p.click(ctx, at[0], at[1], clicks) })
}

// Press types keys, which package chromedp/kb names, into whatever has the focus.
func (p *Page) Press(keys string) {
	p.t.Helper()
	p.do("press "+strconv.Quote(keys), func(ctx context.Context) error { return p.press(ctx, keys) })
}

// Text waits for the first match of a CSS selector and returns its text.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	p.Wait(element)
	return Eval[string](p, element+"?.textContent")
}

// Wait polls until a JavaScript expression is truthy. One that throws, as in the
// middle of a navigation, is tried again.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	var last error
	for ctx.Err() == nil {
		met, err := p.eval(ctx, "Boolean("+expression+")")
		if string(met) == "true" {
			return
		}
		if ctx.Err() == nil {
			last = err
		}
		time.Sleep(25 * time.Millisecond)
	}
	p.t.Fatalf("browser: %s never held (last error: %v). The page reads:\n%s", expression, last, Eval[string](p, "document.body.innerText"))
}

// Resize sets the size of the window.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	p.do("resize", func(ctx context.Context) error { return p.resize(ctx, width, height) })
}

// Desktop makes the window 1280 × 900.
func (p *Page) Desktop() { p.Resize(1280, 900) }

// Phone makes the window 390 × 750, which is what a phone's browser leaves.
func (p *Page) Phone() { p.Resize(390, 750) }

// Overflows reports whether the page is wider than its window.
func (p *Page) Overflows() bool {
	p.t.Helper()
	return Eval[bool](p, "document.documentElement.scrollWidth > document.documentElement.clientWidth")
}

// Clips reports whether a table is wider than the room that it has.
func (p *Page) Clips() bool {
	p.t.Helper()
	return Eval[bool](p, `[...document.querySelectorAll("table")].some(({parentNode: box}) => box.scrollWidth > box.clientWidth)`)
}

// Dark sets whether the user prefers a dark colour scheme. Only Chromium can.
func (p *Page) Dark(dark bool) {
	p.t.Helper()
	scheme := map[bool]string{false: "light", true: "dark"}[dark]
	p.do("prefer a "+scheme+" scheme", func(ctx context.Context) error { return p.prefer(ctx, scheme) })
}

// Screenshot saves the whole page as name.png in the directory that TIQTAQ_SCREENSHOTS
// names, and what its window shows as name-window.png. Without that variable it does nothing.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	dir := os.Getenv("TIQTAQ_SCREENSHOTS")
	if dir == "" {
		return
	}
	for _, suffix := range []string{"-window.png", ".png"} {
		p.do("screenshot "+name, func(ctx context.Context) error {
			picture, err := p.screenshot(ctx, suffix == ".png")
			if err != nil {
				return err
			}
			return errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, name+suffix), picture, 0o644))
		})
	}
}
