// Package browser drives a headless Chromium from tests.
package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// patience bounds each step. It is generous, for loaded machines.
const patience = 90 * time.Second

// Page is one tab of a browser of its own. A step that fails ends the test.
type Page struct {
	t   *testing.T
	ctx context.Context

	mu     sync.Mutex
	errors []string
}

// New starts the chromium on PATH, with a desktop's window. When the test ends
// it closes the browser, and fails on any console error not taken by TakeErrors.
func New(t *testing.T) *Page {
	t.Helper()
	// The defaults turn off background networking, and the sandbox only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testkit.Program(t, "chromium")),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		// Pages must need no internet, and neither may the browser.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
	)
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	p := &Page{t: t, ctx: ctx}

	messages := chromedp.Console(ctx)
	var reader sync.WaitGroup
	reader.Go(func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Type == chromedp.ConsoleError) {
				p.mu.Lock()
				p.errors = append(p.errors, fmt.Sprintf("%v (%s:%d)", message, message.URL, message.Line+1))
				p.mu.Unlock()
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		reader.Wait()
		for _, text := range p.TakeErrors() {
			t.Errorf("browser console: %s", text)
		}
	})
	p.Desktop()
	return p
}

// TakeErrors returns the console errors and uncaught exceptions so far, failed
// requests among them, and forgets them.
func (p *Page) TakeErrors() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	taken := p.errors
	p.errors = nil
	return taken
}

// Run runs any chromedp action and returns its result.
func Run[T any](p *Page, what string, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("browser: %s: %v", what, err)
	}
	return result
}

// Eval returns the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return Run(p, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Open loads a URL.
func (p *Page) Open(url string) {
	p.t.Helper()
	Run(p, "open "+url, chromedp.Navigate(url))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	Run(p, "reload", chromedp.Reload())
}

// Click waits for the first match of a CSS selector and clicks it with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	Run(p, "click "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Press types keys, which package chromedp/kb names, into whatever has the focus.
func (p *Page) Press(keys string) {
	p.t.Helper()
	Run(p, "press "+strconv.Quote(keys), chromedp.KeyEvent(keys))
}

// Text waits for the first match of a CSS selector and returns its text.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	return Run(p, "read "+selector, chromedp.TextContent(chromedp.CSS(selector)))
}

// Wait polls until a JavaScript expression is truthy. One that throws, as in the
// middle of a navigation, is tried again.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	var last error
	for ctx.Err() == nil {
		met, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if met {
			return
		}
		if ctx.Err() == nil {
			last = err
		}
		time.Sleep(50 * time.Millisecond)
	}
	p.t.Fatalf("browser: %s never held (last error: %v). The page reads:\n%s", expression, last, Eval[string](p, "document.body.innerText"))
}

// Desktop makes the window 1280 × 900.
func (p *Page) Desktop() {
	p.t.Helper()
	Run(p, "set a desktop's size", chromedp.EmulateViewport(1280, 900))
}

// Phone makes the window 390 × 844.
func (p *Page) Phone() {
	p.t.Helper()
	Run(p, "set a phone's size", chromedp.EmulateViewport(390, 844))
}

// Overflows reports whether the page is wider than its window.
func (p *Page) Overflows() bool {
	p.t.Helper()
	return Eval[bool](p, "document.documentElement.scrollWidth > document.documentElement.clientWidth")
}

// Dark sets whether the user prefers a dark colour scheme.
func (p *Page) Dark(dark bool) {
	p.t.Helper()
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if dark {
		scheme.Value = "dark"
	}
	Run(p, "prefer a "+scheme.Value+" scheme", chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}})
		return err
	}))
}

// Screenshot saves the whole page as name.png in the directory that
// TIQTAQ_SCREENSHOTS names. Without that variable it does nothing.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	dir := os.Getenv("TIQTAQ_SCREENSHOTS")
	if dir == "" {
		return
	}
	const asPNG = 100
	picture := Run(p, "screenshot "+name, chromedp.FullScreenshot(asPNG))
	if err := os.MkdirAll(dir, 0o755); err != nil {
		p.t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o644); err != nil {
		p.t.Fatal(err)
	}
}
