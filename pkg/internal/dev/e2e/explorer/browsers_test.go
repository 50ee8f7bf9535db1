package explorer

import (
	"maps"
	"slices"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit/browser"
)

// scenario is one use of the page. It begins by opening an address.
type scenario func(page)

var allScenarios = map[string]scenario{
	"first-minute":   theFirstScreenTeaches,
	"links":          aLinkShowsWhatItsSenderSaw,
	"double-click":   aDoubleClickTakesOneTurn,
	"typing":         settingsKeepTheirFocusAndText,
	"review":         aGameEndsInViewAndIsReviewed,
	"chess":          chessIsPlayedByClicks,
	"keyboard":       theKeyboardPlays,
	"published":      clickingThroughThePublishedLine,
	"explain":        oddsAreDrawnOnTheBoard,
	"reading":        levelsFourAndFiveAreRead,
	"online":         theOnlineEditionIsPlayedAndReviewed,
	"goff":           goffsCycleCollapsesBothWays,
	"quantumified":   ticTacToeAndNimArePlayed,
	"opponent":       theComputerPlaysASolvedGame,
	"chess-opponent": theComputerPlaysChess,
	"hidden":         hiddenValuesStayHidden,
	"settings":       nothingIsLostOrCarriedOverSilently,
	"errors":         errorsUseThePagesWords,
	"out-of-reach":   theCostIsToldBeforehand,
	"worlds":         everyWorldCanBeSeen,
	"refusal":        aRefusedClickPlaysNothing,
	"chess-review":   aLostGameOfChessIsExplained,
	"late-values":    aRowThatHasJustMovedTakesNoClick,
	"retry":          aPartThatFailsCanBeTriedAgain,
	"enter":          aSecondEnterLeavesTheReviewOpen,
	"certain":        whatIsCertainPlaysItself,
	"low":            aLowWindowShowsHowToMove,
	"black":          blackIsPlayedFromBlacksSide,
	"long-heaps":     longHeapsCanBeRead,
	"most-worlds":    atTheLimitOfWorldsATurnCanBeClicked,
}

// runAll shares one tab and one server between the scenarios.
func runAll(t *testing.T, p page, scenarios map[string]scenario) {
	width := map[bool]string{false: "desktop", true: "phone"}[p.phone]
	for _, title := range slices.Sorted(maps.Keys(scenarios)) {
		t.Run(width+"/"+title, func(t *testing.T) {
			p := p
			p.Page, p.t = p.For(t), t
			// One that opened the settings on a phone would otherwise push the next one's board down.
			browser.Eval[bool](p.Page, `document.querySelector("#setup")?.toggleAttribute("open", innerWidth > 1000)`)
			scenarios[title](p)
		})
	}
}

// onAPhone leaves the page, which decides on loading whether to fold its settings away.
func (p page) onAPhone() page {
	p.Open("about:blank")
	p.Phone()
	p.phone = true
	return p
}

func TestInChromium(t *testing.T) {
	p := page{Page: browser.New(t), t: t, server: serve(t, "--memory", "1GiB", "--search-time", "60s")}
	runAll(t, p, allScenarios)

	other := p
	other.server = serve(t, "--state", t.TempDir(), "--search-time", "1ns")
	runAll(t, other, map[string]scenario{"stored": valuesComeFromAStoredSolve})
	other.server = serveRace(t)
	runAll(t, other, map[string]scenario{"own-game": aUsersOwnGameIsPlayable})

	p.Dark(true)
	runAll(t, p.onAPhone(), allScenarios)
}
