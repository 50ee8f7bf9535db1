package browser

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// Every "no console error" in other tests rests on this.
func TestErrorsAreCollected(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><button onclick="console.error('logged'); throw new Error('thrown')">Go</button>`)
	}))
	defer server.Close()

	page := New(t)
	page.Open(server.URL)
	page.Click("button")
	var seen string
	for deadline := time.Now().Add(patience); !strings.Contains(seen, "logged") || !strings.Contains(seen, "thrown"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("errors collected: %q", seen)
		}
		seen += strings.Join(page.TakeErrors(), "\n")
	}
}
