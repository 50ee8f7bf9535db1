package verify

import (
	"cmp"
	"slices"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// Tally counts what the reference solver has confirmed.
type Tally struct {
	// Results counts the values and bounds that the ledger and the table of rounds hold,
	// and ByReference those that are confirmed.
	Results     int `json:"results"`
	ByReference int `json:"by_reference"`
	// Moves counts the classes of the root's moves that have values, which are results too.
	Moves            int `json:"moves"`
	MovesByReference int `json:"moves_by_reference"`
	// RootByReference says that the root's own value is confirmed.
	RootByReference bool `json:"root_by_reference"`
	// Rounds counts the entries of the solve's table, which are results too.
	Rounds            int `json:"rounds"`
	RoundsByReference int `json:"rounds_by_reference"`
	// TwinsByReference says that each entry is confirmed for the other boards that it stands for.
	TwinsByReference bool `json:"twins_by_reference"`
}

func (t Tally) complete() bool {
	return t.ByReference == t.Results && (t.Rounds == 0 || t.TwinsByReference)
}

// tally holds the claims against the recorded values, other than those to be found again. It returns the
// claims that they say nothing of, and those that they contradict, the likeliest cause first.
func (s Solve) tally(claims []*claim, record *solves.Checks) (t Tally, rest, wrong []*claim) {
	t.Results, t.Moves = len(claims), len(s.Answer.Moves)
	for _, c := range claims {
		if c.isRound() {
			t.Rounds++
		}
		value, found := record.Found(c.path(), nil)
		if !found && c.result.Floor {
			value, found = record.Found(c.path(), &c.result)
			found = found && c.result.Allows(s.Problem.Game, value) // A lower floor says nothing.
		}
		switch {
		case !found:
			rest = append(rest, c)
		case !c.result.Allows(s.Problem.Game, value):
			wrong = append(wrong, c)
		default:
			t.ByReference++
			t.RootByReference = t.RootByReference || len(c.moves) == 0
			if c.opening {
				t.MovesByReference++
			} else if c.isRound() {
				t.RoundsByReference++
			}
		}
	}
	slices.SortStableFunc(wrong, func(a, b *claim) int { return cmp.Compare(b.depth(), a.depth()) })
	return t, rest, wrong
}

// depth is greater for a claim on which another may rest.
func (c *claim) depth() int {
	if c.isRound() {
		return game.MaxMoves + 1
	}
	return len(c.moves)
}

// firstMismatch takes the claims that tally finds wrong.
func (s Solve) firstMismatch(wrong []*claim, r *solves.Checks) error {
	if len(wrong) == 0 {
		return nil
	}
	return s.compare(wrong[0], r.Values[wrong[0].path()], "the reference solver")
}

// Confirmation is how far a solve, as it is stored now, has been confirmed by any run of Check.
type Confirmation struct {
	Tally
	// Complete says that every result is confirmed.
	Complete bool `json:"complete"`
	// Error is a mismatch that was found, or why the record cannot be read.
	Error string `json:"error,omitempty"`
}

// Confirmed reads a solve's record. It searches nothing.
func Confirmed(s Solve) Confirmation {
	r, err := solves.ReadChecks(s.State, s.Problem)
	if err != nil {
		return Confirmation{Error: err.Error()}
	}
	claims, err := s.claims()
	if err != nil {
		return Confirmation{Error: err.Error()}
	}
	clear(r.Again)
	tally, _, wrong := s.tally(claims, r)
	tally.TwinsByReference = r.Twins
	if err := s.firstMismatch(wrong, r); err != nil {
		return Confirmation{Tally: tally, Error: err.Error()}
	}
	return Confirmation{Tally: tally, Complete: tally.complete()}
}

// String is the one sentence that says whether the solve's numbers are confirmed. It may hold text from a ledger.
func (c Confirmation) String() string {
	switch {
	case c.Error != "":
		return "Not confirmed: the check by the reference solver has failed: " + c.Error + "."
	case c.ByReference == 0:
		return "Not confirmed: the reference solver has not checked this solve yet."
	case c.complete():
		return "Confirmed in full: the reference solver has confirmed " + c.Tally.String() + "."
	default:
		return "Confirmed only in part: the reference solver has confirmed " + c.Tally.String() + "."
	}
}

// String says what is confirmed, such as "all 12 stored results, with the value and all 11 openings".
func (t Tally) String() string {
	switch {
	case t.Rounds == 0 || t.ByReference == 0:
		return t.ofResults()
	case t.RoundsByReference < t.Rounds:
		return t.ofResults() + "; its table has " + words.Count(t.Rounds-t.RoundsByReference, "round") + " left to check"
	case !t.TwinsByReference:
		return t.ofResults() + ", but not yet the twins in its table of rounds"
	default:
		return t.ofResults() + ", and its whole table of rounds"
	}
}

func (t Tally) ofResults() string {
	results, openings := some(t.ByReference, t.Results, "stored result"), some(t.MovesByReference, t.Moves, "opening")
	switch {
	case t.ByReference == 0:
		return results
	case t.Moves == 0 && t.RootByReference:
		return "the value"
	case t.RootByReference:
		return results + ", with the value and " + openings
	case t.MovesByReference == 0:
		return results + ", with no opening, and not the value"
	default:
		return results + ", with " + openings + ", and not the value"
	}
}

func some(n, of int, noun string) string {
	switch {
	case n == of && of == 1:
		return "the 1 " + noun
	case n == of:
		return "all " + words.Count(of, noun)
	case n == 0:
		return "none of the " + words.Count(of, noun)
	default:
		return words.Whole(n) + " of the " + words.Count(of, noun)
	}
}
