package browser

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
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
	p := (&Page{tab: &tab{driver: chromium{}, ctx: ctx}}).For(t)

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

// chromium finds its tab in each step's context.
type chromium struct{}

func run[T any](ctx context.Context, action chromedp.Action[T]) error {
	_, err := chromedp.Run(ctx, action)
	return err
}

func (chromium) open(ctx context.Context, url string) error { return run(ctx, chromedp.Navigate(url)) }

func (chromium) reload(ctx context.Context) error { return run(ctx, chromedp.Reload()) }

func (chromium) eval(ctx context.Context, expression string) ([]byte, error) {
	return chromedp.Run(ctx, chromedp.Evaluate[[]byte](expression, chromedp.EvalAwaitPromise))
}

func (chromium) click(ctx context.Context, x, y float64, clicks int) error {
	err := run(ctx, chromedp.MouseClickXY(x, y))
	if clicks == 1 || err != nil {
		return err
	}
	time.Sleep(doubleClickPause)
	return run(ctx, chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

func (chromium) press(ctx context.Context, keys string) error {
	return run(ctx, chromedp.KeyEvent(keys))
}

func (chromium) resize(ctx context.Context, width, height int) error {
	return run(ctx, chromedp.EmulateViewport(int64(width), int64(height)))
}

func (chromium) prefer(ctx context.Context, scheme string) error {
	return run(ctx, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
		return err
	}))
}

func (chromium) screenshot(ctx context.Context, whole bool) ([]byte, error) {
	const asPNG = 100
	if whole {
		return chromedp.Run(ctx, chromedp.FullScreenshot(asPNG))
	}
	return chromedp.Run(ctx, chromedp.CaptureScreenshot())
}
