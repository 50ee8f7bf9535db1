// Package browser drives a headless Chromium from tests.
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

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// patience bounds each step. It is generous, for loaded machines.
const patience = 90 * time.Second

// doubleClickPause is long enough for a page to answer the first click.
const doubleClickPause = 200 * time.Millisecond

// Page is one tab. A step that fails ends the test.
type Page struct {
	t *testing.T
	*tab
}

type tab struct {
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
// them. Failed requests are among them.
func (p *Page) TakeErrors() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	taken := p.errors
	p.errors = nil
	return taken
}

// do takes one step, and returns what it gives.
func do[T any](p *Page, what string, step chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, step)
	if err != nil {
		p.t.Fatalf("browser: %.300s: %v", what, err)
	}
	return result
}

// Eval returns the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](p *Page, expression string) (value T) {
	p.t.Helper()
	if text := do(p, expression, chromedp.Evaluate[[]byte](expression, chromedp.EvalAwaitPromise)); len(text) > 0 {
		if err := json.Unmarshal(text, &value); err != nil {
			p.t.Fatalf("browser: %.300s: %v", expression, err)
		}
	}
	return value
}

// Open loads a URL.
func (p *Page) Open(url string) {
	p.t.Helper()
	do(p, "open "+url, chromedp.Navigate(url))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	do(p, "reload", chromedp.Reload())
}

// Click waits for the first match of a CSS selector, scrolls to it if it is hidden,
// and clicks it with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.clickOn(selector)
}

// DoubleClick is Click twice on the same spot, whatever is there by then.
func (p *Page) DoubleClick(selector string) {
	p.t.Helper()
	x, y := p.clickOn(selector)
	time.Sleep(doubleClickPause)
	do(p, "click "+selector+" again", chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

func (p *Page) clickOn(selector string) (x, y float64) {
	p.t.Helper()
	spot := fmt.Sprintf(`(() => {
		const element = document.querySelector(%q);
		const spot = () => {
			const box = element.getBoundingClientRect();
			const middle = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
			return element.contains(document.elementFromPoint(...middle)) && middle;
		};
		return spot() || (element.scrollIntoView({block: "center", behavior: "instant"}), spot());
	})()`, selector)
	p.Wait("window.spotToClick = " + spot)
	at := Eval[[2]float64](p, "window.spotToClick")
	do(p, "click "+selector, chromedp.MouseClickXY(at[0], at[1]))
	return at[0], at[1]
}

// Press types keys, which package chromedp/kb names, into whatever has the focus.
func (p *Page) Press(keys string) {
	p.t.Helper()
	do(p, "press "+strconv.Quote(keys), chromedp.KeyEvent(keys))
}

// Text waits for the first match of a CSS selector and returns its text.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	p.Wait(element)
	return Eval[string](p, element+"?.textContent")
}

// Wait polls until the whole page is parsed and a JavaScript expression is truthy.
// One that throws, as in the middle of a navigation, is tried again.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	var last error
	condition := `document.readyState !== "loading" && Boolean(` + expression + ")"
	for ctx.Err() == nil {
		met, err := chromedp.Run(ctx, chromedp.Evaluate[bool](condition))
		if met {
			return
		}
		if ctx.Err() == nil {
			last = err
		}
		time.Sleep(25 * time.Millisecond)
	}
	p.t.Fatalf("browser: %s never held (last error: %v). The page reads:\n%s",
		expression, last, Eval[string](p, "document.body.innerText"))
}

// Resize sets the size of the window.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	do(p, "resize", chromedp.EmulateViewport(int64(width), int64(height)))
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
	return Eval[bool](p, `[...document.querySelectorAll("table")]
			.some(({parentNode: box}) => box.scrollWidth > box.clientWidth)`)
}

// Dark sets whether the user prefers a dark colour scheme.
func (p *Page) Dark(dark bool) {
	p.t.Helper()
	scheme := map[bool]string{false: "light", true: "dark"}[dark]
	do(p, "prefer a "+scheme+" scheme", chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
		return err
	}))
}

// Screenshot saves the whole page as name.png in the directory that TIQTAQ_SCREENSHOTS
// names, and what its window shows as name-window.png. Without that variable it does nothing.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	dir := os.Getenv("TIQTAQ_SCREENSHOTS")
	if dir == "" {
		return
	}
	const asPNG = 100
	window := do(p, "screenshot "+name, chromedp.CaptureScreenshot())
	whole := do(p, "screenshot "+name, chromedp.FullScreenshot(asPNG))
	if err := errors.Join(
		os.MkdirAll(dir, 0o755),
		os.WriteFile(filepath.Join(dir, name+"-window.png"), window, 0o644),
		os.WriteFile(filepath.Join(dir, name+".png"), whole, 0o644),
	); err != nil {
		p.t.Fatal(err)
	}
}
