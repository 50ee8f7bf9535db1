package explorer

import (
	"maps"
	"slices"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit/browser"
)

// scenario is one use of the page. It begins by opening an address.
type scenario func(page)

// mainScenarios run in both browsers, and otherScenarios in Chromium.
var (
	mainScenarios = map[string]scenario{
		"first-minute": theFirstScreenTeaches,
		"links":        aLinkShowsWhatItsSenderSaw,
		"double-click": aDoubleClickTakesOneTurn,
		"typing":       settingsKeepTheirFocusAndText,
		"review":       aGameEndsInViewAndIsReviewed,
		"chess":        chessIsPlayedByClicks,
		"keyboard":     theKeyboardPlays,
	}
	otherScenarios = map[string]scenario{
		"published":      clickingThroughThePublishedLine,
		"explain":        oddsAreDrawnOnTheBoard,
		"reading":        levelsFourAndFiveAreRead,
		"goff":           goffsCycleCollapsesBothWays,
		"quantumified":   ticTacToeAndNimArePlayed,
		"opponent":       theComputerPlaysASolvedGame,
		"chess-opponent": theComputerPlaysChess,
		"hidden":         hiddenValuesStayHidden,
		"settings":       nothingIsLostOrCarriedOverSilently,
		"errors":         errorsUseThePagesWords,
		"out-of-reach":   theCostIsToldBeforehand,
		"worlds":         everyWorldCanBeSeen,
		"most-worlds":    atTheLimitOfWorldsATurnCanBeClicked,
	}
)

// runAll shares one tab and one server between the scenarios, at both widths.
func runAll(t *testing.T, tab *browser.Page, name string, scenarios map[string]scenario) {
	s := serve(t, "--memory", "1GiB", "--search-time", "60s")
	for _, width := range []string{"desktop", "phone"} {
		for _, title := range slices.Sorted(maps.Keys(scenarios)) {
			t.Run(width+"/"+title, func(t *testing.T) {
				p := page{tab.For(t), t, s, name, width == "phone"}
				if p.Desktop(); p.phone {
					p.Phone()
				}
				if name == "chromium" {
					p.Dark(p.phone)
				}
				scenarios[title](p)
			})
		}
	}
}

func TestInChromium(t *testing.T) {
	tab, all := browser.New(t), maps.Clone(mainScenarios)
	maps.Copy(all, otherScenarios)
	runAll(t, tab, "chromium", all)
	on := func(t *testing.T, s server) page {
		p := page{tab.For(t), t, s, "chromium", false}
		p.Desktop()
		p.Dark(false)
		return p
	}
	t.Run("stored", func(t *testing.T) {
		valuesComeFromAStoredSolve(on(t, serve(t, "--state", t.TempDir(), "--search-time", "1ns")))
	})
	t.Run("own-game", func(t *testing.T) { aUsersOwnGameIsPlayable(on(t, serveRace(t))) })
}

func TestInFirefox(t *testing.T) { runAll(t, browser.NewFirefox(t), "firefox", mainScenarios) }
