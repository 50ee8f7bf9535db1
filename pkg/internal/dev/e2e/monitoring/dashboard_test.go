package monitoring

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit/browser"
)

const (
	chartData   = `document.querySelector(".uplot").dataset`
	chartPixels = `document.querySelector("#chart canvas").toDataURL()`
	lostShown   = `document.querySelector("#lost").checkVisibility()`
)

func stateIs(state string) string {
	return fmt.Sprintf(`document.querySelector("#state").textContent === %q`, state)
}

func workerIs(name, state string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("#workers tbody tr")].some((row) =>
		row.cells[0].textContent === %q && row.querySelector(".badge").textContent === %q)`, name, state)
}

func TestTheDashboardFollowsACluster(t *testing.T) {
	page := browser.New(t)
	coordinator := startCoordinator(t, append([]string{"--lease", "3s"}, endless...)...)
	const markup = `<img src=x onerror="alert(1)">`
	startWorker(t, coordinator.Broker(), markup)
	victim := startWorker(t, coordinator.Broker(), "victim")
	page.Open(coordinator.HTTP())
	page.Wait(workerIs(markup, "busy") + " && " + workerIs("victim", "busy"))
	page.Wait(`/^[1-9]/.test(document.querySelector("#rate").textContent) && /%$/.test(document.querySelector("#hits").textContent)`)

	page.Wait(chartData + ".points >= 2")
	browser.Eval[string](page, "window.drawn = "+chartPixels)
	page.Wait(chartData + ".points >= 4 && window.drawn !== " + chartPixels)
	if legend := page.Text(".u-legend"); !strings.Contains(legend, markup) || !strings.Contains(legend, "victim") || !strings.Contains(legend, "total") {
		t.Errorf("the chart's legend reads %q", legend)
	}
	if browser.Eval[bool](page, `document.querySelector("img") !== null`) {
		t.Error("a worker's name became markup")
	}

	since := browser.Eval[string](page, chartData+".since")
	page.Reload()
	page.Wait(fmt.Sprintf("%s.since === %q && %[1]s.points >= 4", chartData, since))

	victim.Kill()
	page.Wait(workerIs("victim", "dead") + " && " + workerIs(markup, "busy"))
	page.Screenshot("dashboard")
	page.WantAccessible("solving")
	const background = `getComputedStyle(document.body).backgroundColor`
	light := browser.Eval[string](page, background)
	page.Phone()
	page.Dark(true)
	page.Wait(fmt.Sprintf(`%s !== %q && document.querySelector("#chart canvas").clientWidth < 390`, background, light))
	if page.Overflows() {
		t.Error("the page is wider than a phone")
	}
	page.Screenshot("dashboard-phone-dark")
	page.WantAccessible("on a dark phone")

	// A paused coordinator is like a cut link: the connection stays open and silent.
	coordinator.Signal(syscall.SIGSTOP)
	page.Wait(lostShown + " && " + stateIs("lost"))
	page.Screenshot("dashboard-lost")
	coordinator.Signal(syscall.SIGCONT)
	page.Wait("!" + lostShown + " && " + stateIs("solving"))
	if errors := page.TakeErrors(); len(errors) > 0 {
		t.Errorf("console errors: %q", errors)
	}

	coordinator.Signal(os.Interrupt)
	page.Wait(stateIs("stopped"))
	coordinator.Exits(130)
	resumed := start(t, coordinator.Cmd.Args[1:], []string{"--http", strings.TrimPrefix(coordinator.HTTP(), "http://")})
	page.Wait(stateIs("waiting"))
	resumed.Kill()
	page.Wait(lostShown)

	page.Open("about:blank")
	for _, text := range page.TakeErrors() {
		if !strings.Contains(text, "net::ERR_") {
			t.Errorf("a console error that is not about the lost connection: %s", text)
		}
	}
}

func TestTheDashboardEndsOnTheValues(t *testing.T) {
	page := browser.New(t)
	coordinator := startCoordinator(t)
	page.Open(coordinator.HTTP())
	page.Wait(stateIs("waiting") + ` && document.querySelectorAll("#openings li:not(.solved) svg.board").length === 11`)

	startWorker(t, coordinator.Broker(), "only")
	coordinator.Exits(0)
	page.Wait(stateIs("solved") + ` && document.querySelectorAll("#openings li.solved").length === 11`)
	if best := page.Text("#openings li.best .verdict"); !strings.Contains(best, "X wins 59.38%") {
		t.Errorf("the best opening reads %q", best)
	}
	if done := page.Text("#percent"); done != "100.0%" || browser.Eval[bool](page, lostShown) {
		t.Errorf("progress reads %q, or the coordinator is called lost", done)
	}
	page.Screenshot("dashboard-solved")
	page.WantAccessible("solved")
}
