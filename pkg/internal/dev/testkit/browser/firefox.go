package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// Pages must need no internet, and neither may the browser.
const firefoxPreferences = `
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

// NewFirefox is New for the firefox-esr on PATH, which it drives by WebDriver BiDi.
func NewFirefox(t *testing.T) *Page {
	t.Helper()
	profile := t.TempDir()
	cmd := exec.Command(testkit.Program(t, "firefox-esr"), "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "about:blank")
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), "HOME="+profile), &syscall.SysProcAttr{Setpgid: true}
	if err := errors.Join(os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600), cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // It may have ended.
		_ = cmd.Wait()                                      // It was killed.
	})
	var server struct {
		Host string `json:"ws_host"`
		Port int    `json:"ws_port"`
	}
	testkit.Eventually(t, "Firefox's port", func() bool {
		text, err := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json"))
		return err == nil && json.Unmarshal(text, &server) == nil
	})

	f := &firefox{}
	p := (&Page{tab: &tab{driver: f, ctx: t.Context()}}).For(t)
	f.report = p.report
	p.do("connect to Firefox", func(ctx context.Context) (err error) {
		//nolint:bodyclose // Dial closes it.
		if f.conn, _, err = websocket.Dial(ctx, fmt.Sprintf("ws://%s:%d/session", server.Host, server.Port), nil); err != nil {
			return err
		}
		f.conn.SetReadLimit(-1)
		t.Cleanup(func() { _ = f.conn.CloseNow() }) // The browser is about to be killed.
		var created struct{ Context string }
		err = errors.Join(
			f.call(ctx, "session.new", object{"capabilities": object{}}, nil),
			f.call(ctx, "session.subscribe", object{"events": []string{"log.entryAdded"}}, nil),
			f.call(ctx, "browsingContext.create", object{"type": "tab"}, &created),
		)
		f.context = created.Context
		return err
	})
	p.Desktop()
	return p
}

type object = map[string]any

type firefox struct {
	conn    *websocket.Conn
	context string
	report  func(text string)
	calls   int
}

// call sends a command, and reads events until its answer comes.
func (f *firefox) call(ctx context.Context, method string, params object, result any) error {
	f.calls++
	err := wsjson.Write(ctx, f.conn, object{"id": f.calls, "method": method, "params": params})
	for err == nil {
		var m struct {
			ID             int
			Error, Message string
			Params         struct{ Level, Text string }
			Result         json.RawMessage
		}
		switch err = wsjson.Read(ctx, f.conn, &m); {
		case m.Params.Level == "error":
			f.report(m.Params.Text)
		case m.ID != f.calls:
		case m.Error != "":
			return fmt.Errorf("%s: %s", m.Error, m.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(m.Result, result)
		}
	}
	return err
}

func (f *firefox) open(ctx context.Context, url string) error {
	return f.call(ctx, "browsingContext.navigate", object{"context": f.context, "url": url, "wait": "complete"}, nil)
}

func (f *firefox) reload(ctx context.Context) error {
	return f.call(ctx, "browsingContext.reload", object{"context": f.context, "wait": "complete"}, nil)
}

func (f *firefox) eval(ctx context.Context, expression string) ([]byte, error) {
	var answer struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	err := f.call(ctx, "script.evaluate", object{
		"expression": "Promise.resolve((" + expression + ")).then(JSON.stringify)", "target": object{"context": f.context}, "awaitPromise": true,
	}, &answer)
	if text := answer.ExceptionDetails.Text; text != "" {
		err = errors.New(text)
	}
	return []byte(answer.Result.Value), err
}

func (f *firefox) perform(ctx context.Context, device string, actions []object) error {
	return f.call(ctx, "input.performActions", object{"context": f.context, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (f *firefox) click(ctx context.Context, x, y float64, clicks int) error {
	down, up := object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0}
	actions := []object{{"type": "pointerMove", "x": x, "y": y}, down, up}
	if clicks == 2 {
		actions = append(actions, object{"type": "pause", "duration": doubleClickPause.Milliseconds()}, down, up)
	}
	return f.perform(ctx, "pointer", actions)
}

// webDriverKeys has the standard's codes for the keys that type no character.
var webDriverKeys = map[string]string{
	kb.Backspace: "\ue003", kb.Tab: "\ue004", kb.Enter: "\ue006", kb.Escape: "\ue00c", kb.End: "\ue010",
	kb.ArrowLeft: "\ue012", kb.ArrowUp: "\ue013", kb.ArrowRight: "\ue014", kb.ArrowDown: "\ue015",
}

func (f *firefox) press(ctx context.Context, keys string) error {
	var actions []object
	for _, r := range keys {
		key := cmp.Or(webDriverKeys[string(r)], string(r))
		actions = append(actions, object{"type": "keyDown", "value": key}, object{"type": "keyUp", "value": key})
	}
	return f.perform(ctx, "key", actions)
}

func (f *firefox) resize(ctx context.Context, width, height int) error {
	return f.call(ctx, "browsingContext.setViewport", object{"context": f.context, "viewport": object{"width": width, "height": height}}, nil)
}

func (*firefox) prefer(context.Context, string) error { return errors.ErrUnsupported }

func (f *firefox) screenshot(ctx context.Context, whole bool) ([]byte, error) {
	var picture struct{ Data []byte }
	origin := map[bool]string{true: "document", false: "viewport"}[whole]
	err := f.call(ctx, "browsingContext.captureScreenshot", object{"context": f.context, "origin": origin}, &picture)
	return picture.Data, err
}
