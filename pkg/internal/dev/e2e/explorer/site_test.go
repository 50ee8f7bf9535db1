package explorer

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit/browser"
)

// buildSite writes the site, with the articles of only the two quickest levels.
func buildSite(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	script := exec.CommandContext(t.Context(), filepath.Join(testkit.Root(t), "scripts", "site"), dir)
	script.Env = append(os.Environ(), "LEVELS=1 2")
	if out, err := script.CombinedOutput(); err != nil {
		t.Fatalf("scripts/site: %v\n%s", err, out)
	}
	return dir
}

func TestTheStaticSite(t *testing.T) {
	tab := browser.New(t)
	dir := buildSite(t)
	var bytes int64
	err := filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			bytes += info.Size()
		}
		return err
	})
	if err != nil || bytes > 5e6 {
		t.Errorf("the site takes %d bytes (%v)", bytes, err)
	}
	const below = "/some/path/"
	host := httptest.NewServer(http.StripPrefix(below, http.FileServer(http.Dir(dir))))
	defer host.Close()

	p := page{Page: tab, t: t, server: server{url: host.URL + below}, static: true}
	runAll(t, p, allScenarios)
	runAll(t, p, map[string]scenario{"long-search": aLongSearchShowsProgressAndCanBeLeft, "articles": theArticlesAreLinked})
	p.Dark(true)
	p = p.onAPhone()
	runAll(t, p, allScenarios)
	runAll(t, p, map[string]scenario{"articles": theArticlesAreLinked})
}

func aLongSearchShowsProgressAndCanBeLeft(p page) {
	fromTheBook := `import("./js/api.js").then(({get}) => get("position?level=2&moves=1-5&search=false")).then(({value}) => value?.exact.win)`
	p.load("level=1")
	p.want("a value of the book", browser.Eval[string](p.Page, fromTheBook), "33/64")

	p.open("level=1&board=4x4")
	p.wantText("#value", "too big to search in a browser", "install tiqtaq", "tiqtaq solve --level 1 --board 4x4")
	p.wantCount("#retry", 0)

	p.Open(p.server.url + "?level=5&odds=dice")
	p.Wait(`document.querySelector("#progress")?.textContent.includes("of 11 moves")`)
	p.Screenshot("site-searching")
	p.click("#stop")
	p.wantText("#value", "Values are hidden")
	// A search that went on would keep the solver of these rules to itself.
	p.open("level=5&odds=dice&" + after("1 5 2-9 e2-7 e5-6 3"))
	p.wantText("#value", "With best play")
}

func theArticlesAreLinked(p page) {
	p.open("")
	p.Click("#articles")
	p.Wait(`document.title.includes("compared")`)
	p.wantText("main", "Fairest")
	p.check("comparison")
	p.Click(`nav a[href="level-2.html"]`)
	p.Wait(`document.title.includes("Level 2")`)
	p.wantText("main", "59.38%", "Confirmed in full")
	p.wantNoText("not stored")
	p.check("article")
	p.Click("nav a")
	p.Wait(`document.querySelector("#value")`)
	p.settle()
}
