package monitoring

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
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
	coordinator := startCoordinator(t, append([]string{"--lease", "3s", "--state", t.TempDir()}, endless...)...)
	const markup = `<img src=x onerror="alert(1)">`
	startWorker(t, coordinator.Broker(), markup)
	victim := startWorker(t, coordinator.Broker(), "victim")
	page.Open(coordinator.HTTP())
	page.Wait(workerIs(markup, "busy") + " && " + workerIs("victim", "busy"))
	page.Wait(`/^[1-9]/.test(document.querySelector("#rate").textContent) && /%$/.test(document.querySelector("#hits").textContent)`)

	page.Wait(`/^[\d.]+% · TiqTaqToe/.test(document.title)`)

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
	page.Wait(workerIs(markup, "idle") + ` && document.querySelector("#rate").textContent === "0"`)
	coordinator.Exits(130)
	before := browser.Eval[int](page, "+"+chartData+".points")
	resumed := start(t, coordinator.Cmd.Args[1:], []string{"--http", strings.TrimPrefix(coordinator.HTTP(), "http://")})
	page.Wait(stateIs("waiting"))
	page.Reload()
	// The ledger notes the speed every other second, from a little before the first run's chart began.
	page.Wait(fmt.Sprintf(`%s && %s.since <= %s + 1 && %[2]s.points >= %[4]d`, stateIs("waiting"), chartData, since, before/4))
	page.Wait(chartData + `.gaps >= 1 && document.querySelector("#alive").textContent !== "–"`)
	page.Screenshot("dashboard-resumed")
	if times, nodes := page.Text("#times"), page.Text("#rate + dd"); strings.HasPrefix(times, "0 s") || strings.HasPrefix(nodes, "0 ") {
		t.Errorf("after a resume the totals are %q and %q", times, nodes)
	}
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
	page.Wait(stateIs("waiting") + ` && document.querySelectorAll("#openings li:not(.solved) svg.picture").length === 11`)

	startWorker(t, coordinator.Broker(), "only")
	coordinator.Exits(0)
	page.Wait(stateIs("solved") + ` && document.querySelectorAll("#openings li.solved").length === 11`)
	if best := page.Text("#openings li.best .verdict"); !strings.Contains(best, "X wins 59.38%") {
		t.Errorf("the best opening reads %q", best)
	}
	if answer := page.Text("#answer"); !strings.Contains(answer, "X wins 59.38%") || !strings.Contains(answer, "1, 2, 5") {
		t.Errorf("the answer reads %q", answer)
	}
	page.Wait(workerIs("only", "idle"))
	if done := page.Text("#percent"); done != "100.0%" || browser.Eval[bool](page, lostShown) {
		t.Errorf("progress reads %q, or the coordinator is called lost", done)
	}
	page.Screenshot("dashboard-solved")
	page.WantAccessible("solved")
}

func TestTheDashboardHearsOfAQuickResumeAndOfAFailure(t *testing.T) {
	page := browser.New(t)
	state, broker := t.TempDir(), testkit.FreeAddress(t)
	coordinator := startCoordinator(t, "--state", state, "--listen", broker, "--http", testkit.FreeAddress(t))
	again := func() *testkit.Process { return start(t, coordinator.Cmd.Args[1:]) }
	page.Open(coordinator.HTTP())
	page.Wait(stateIs("waiting"))
	if err := os.RemoveAll(filepath.Join(state, "solves")); err != nil {
		t.Fatal(err)
	}
	coordinator.Exits(1)
	page.Wait(stateIs("failed") + ` && document.querySelector("#note").textContent.includes("was deleted")`)

	if out := testkit.Run(t, "", "solve", "--state", state, "--value-only"); out.Code != 0 {
		t.Fatalf("%+v", out)
	}
	startWorker(t, broker, "only").Logs("waiting for the broker")
	again().Exits(0)
	page.Wait(stateIs("solved"))
	page.Open("about:blank")
	page.TakeErrors() // They are from the tries while nothing listened.
}

func solveIs(heading, state, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("#solves li")].some((item) => item.querySelector(".name").textContent.includes(%q) &&
		item.querySelector(".badge").textContent === %q && item.textContent.includes(%q))`, heading, state, text)
}

func TestTheDashboardListsAStandingClustersSolves(t *testing.T) {
	page := browser.New(t)
	coordinator := startCoordinator(t, "--stay")
	tell := func(args ...string) string {
		out := testkit.Run(t, "", append(args, "--nats", coordinator.Broker())...)
		if out.Code != 0 {
			t.Fatalf("%q: %+v", args, out)
		}
		return strings.TrimSpace(out.Stdout)
	}
	startWorker(t, coordinator.Broker(), "only")
	page.Open(coordinator.HTTP())
	page.Wait(stateIs("ready") + " && " + workerIs("only", "idle") + ` && document.querySelector("#no-solves")`)

	// Frames share a browser's few connections to one server, as tabs do.
	browser.Eval[bool](page, `(window.frames8 = Array.from({length: 8}, () =>
		document.body.appendChild(Object.assign(document.createElement("iframe"), {src: "./"}))), true)`)
	page.Wait(`frames8.every((frame) => frame.contentDocument.querySelector("#state")?.textContent === "ready")`)
	browser.Eval[bool](page, `(frames8.forEach((frame) => frame.remove()), true)`)

	long := tell(append([]string{"submit"}, endless...)...)
	tell("submit", "--level", "4", "--board", "3x4")
	tell("submit", "--level", "2", "--wait")
	page.Wait(solveIs("Level 3", "solving", "1.") + " && " + solveIs("Level 4", "queued", "2.") + " && " + solveIs("Level 2", "solved", "X wins 59.38%"))
	page.Wait(workerIs("only", "busy") + " && " + chartData + ".points >= 4")
	page.Screenshot("dashboard-list")
	page.WantAccessible("the list")
	if metrics := scrape(t, coordinator); sample(t, metrics, `tiqtaq_listed_solves{state="solved"}`) != 1 || strings.Contains(metrics, long[:8]) {
		t.Errorf("the metrics miscount the solves, or name one:\n%s", metrics)
	}
	page.Phone()
	page.Wait(`document.querySelector("#chart canvas").clientWidth < 390`)
	if page.Overflows() {
		t.Error("the list is wider than a phone")
	}
	page.Screenshot("dashboard-list-phone")

	page.Click("#solves li:last-child .name")
	page.Wait(`document.querySelector("#answer")?.textContent.includes("59.38%") && document.querySelectorAll("#openings li.best").length === 3`)
	page.Screenshot("dashboard-listed-solve")
	page.WantAccessible("a listed solve")
	page.Click("#report")
	page.Wait(`location.pathname === "/report" && document.body?.textContent.includes("19/32")`)

	page.Open(coordinator.HTTP() + "/?solve=" + long)
	page.Wait(stateIs("solving"))
	tell("cancel", long)
	page.Wait(stateIs("stopped") + ` && document.querySelector("#note").textContent.includes("off the list")`)
	tell(append([]string{"submit"}, endless...)...)
	page.Wait(stateIs("queued"))
	tell("cancel", long)
	page.Wait(stateIs("stopped"))
	page.Reload()
	page.Wait(solveIs("Level 4", "solving", "1.") + ` && document.querySelectorAll("#solves li").length === 2`)
	page.Open("about:blank") // Or it would see the coordinator killed.
}

func TestTheCommandShownPrintsTheSolveAgain(t *testing.T) {
	page := browser.New(t)
	coordinator := startCoordinator(t, "--state", t.TempDir(), "--level", "1", "--value-only")
	page.Open(coordinator.HTTP())
	page.Wait(stateIs("waiting"))
	startWorker(t, coordinator.Broker(), "only")
	page.Wait(stateIs("solved"))
	_, command, _ := strings.Cut(page.Text("#note"), "once more: tiqtaq ")
	if out := testkit.Run(t, "", strings.Fields(command)...); !strings.Contains(out.Stdout, "Answered from the store") {
		t.Errorf("%s: %+v", command, out)
	}
}

func TestTheDashboardShowsTheLayersAndNoEarlyTime(t *testing.T) {
	page := browser.New(t)
	coordinator := startCoordinator(t, "--level", "4", "--board", "3x4", "--objective", "score", "--state", t.TempDir())
	startWorker(t, coordinator.Broker(), "one")
	page.Open(coordinator.HTTP())
	page.Wait(`document.querySelector("#layers")?.textContent.includes("4 open squares1,134 of 1,134")`)
	if layers, times := page.Text("#layers"), page.Text("#times"); !strings.Contains(layers, "0 of 454") || !strings.Contains(times, "time left unknown") {
		t.Errorf("the page reads %q and %q", layers, times)
	}
	page.Screenshot("dashboard-layers")
	page.WantAccessible("on layers")
	page.Open("about:blank") // It would otherwise report the end of the coordinator.
}
