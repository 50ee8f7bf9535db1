package browser

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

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
	p := (&Page{tab: &tab{ctx: ctx}}).For(t)

	messages := chromedp.Console(ctx)
	var reader sync.WaitGroup
	reader.Go(func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Type == chromedp.ConsoleError) {
				p.report(fmt.Sprintf("%v (%s:%d)", message, message.URL, message.Line+1))
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		reader.Wait()
	})
	p.Desktop()
	return p
}
