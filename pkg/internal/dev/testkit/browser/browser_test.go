package browser

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// Every "no console error" and "no violation" in other tests rests on this.
func TestFaultsOfAPageAreFound(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><input><button onclick="console.error('logged'); throw new Error('thrown')">Go</button>`)
	}))
	defer server.Close()

	page := New(t)
	page.Open(server.URL)
	page.Click("button")
	if found := strings.Join(page.Violations(), "\n"); !strings.Contains(found, "label at input") {
		t.Errorf("violations found: %q", found)
	}
	var seen string
	testkit.Eventually(t, "both errors", func() bool {
		seen += strings.Join(page.TakeErrors(), "\n")
		return strings.Contains(seen, "logged") && strings.Contains(seen, "thrown")
	})
}
