package estimate

import (
	"fmt"

	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// usualRate is the nodes a second of one thread, where none has been measured.
const usualRate = 3e6

// Forecast is the cost of a search by the game's own guess alone, which takes no time to make.
type Forecast struct {
	// Nodes is a game.Position.Size.
	Nodes   float64
	Threads int
}

// Seconds is the time that it takes.
func (f Forecast) Seconds() float64 { return f.Nodes / usualRate / float64(f.Threads) }

// IsOutOfReach reports whether that is over a year.
func (f Forecast) IsOutOfReach() bool { return f.Seconds() > 365*day }

const day = 24 * 3600

// OutOfReach says in a sentence what a search of that size would cost if that is over a day, and is empty if not.
func OutOfReach(nodes float64, threads int) string {
	f := Forecast{nodes, threads}
	if f.Seconds() < day {
		return ""
	}
	verdict := "this search will be long"
	if f.IsOutOfReach() {
		verdict = "this search is out of reach"
	}
	return fmt.Sprintf("%s: the estimate is %s nodes, or %s on %s. "+
		"Choose a smaller game or a later position; solve --estimate gives a closer figure",
		verdict, words.Large(nodes), words.Duration(f.Seconds()), words.Count(threads, "thread"))
}
