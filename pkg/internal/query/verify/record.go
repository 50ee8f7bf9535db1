package verify

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// recordVersion rises whenever a record changes its meaning.
const recordVersion = 1

// RecordName is the record's file in Dir. A new one is first written with ".new" after that.
const RecordName = "record.json"

// Dir holds the record of a solve's checks. It is also the state directory of their queue.
func Dir(state, id string) string { return filepath.Join(state, "verified", id) }

// record is what the reference solver has found. It holds values and no verdicts,
// so it stays true if the ledger grows or is altered.
type record struct {
	Version int `json:"version"`
	// Solve is the game.Problem.ID.
	Solve string `json:"solve"`
	// Values are by the moves from the root.
	Values map[string]game.Value `json:"values"`
	// Finding is the latest mismatch. It stands until every result is confirmed.
	Finding *Mismatch `json:"finding,omitempty"`
}

// readRecord returns an empty record if there is none.
func readRecord(dir, id string) (*record, error) {
	path := filepath.Join(dir, RecordName)
	data, err := os.ReadFile(path)
	if disk.Absent(err) {
		return &record{Version: recordVersion, Solve: id, Values: map[string]game.Value{}}, nil
	} else if err != nil {
		return nil, err
	}
	r := new(record)
	switch err := json.Unmarshal(data, r); {
	case r.Version > recordVersion:
		return nil, fmt.Errorf("%s has format %d and this program reads %d: use the release that wrote it", path, r.Version, recordVersion)
	case err != nil || r.Version != recordVersion || r.Solve != id || r.Values == nil:
		return nil, fmt.Errorf("%s is damaged: verify --afresh replaces it", path)
	}
	return r, nil
}

func (r *record) write(dir string) error {
	data, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return err
	}
	if err := disk.Replace(filepath.Join(dir, RecordName), data); err != nil {
		return fmt.Errorf("record what was confirmed: %w", err)
	}
	return nil
}

// Tally counts what the reference solver has confirmed.
type Tally struct {
	// Results counts the values and bounds that the ledger holds, and ByReference those that are confirmed.
	Results     int `json:"results"`
	ByReference int `json:"by_reference"`
	// Moves counts the classes of the root's moves that have values, which are results too.
	Moves            int `json:"moves"`
	MovesByReference int `json:"moves_by_reference"`
	// RootByReference says that the root's own value is confirmed.
	RootByReference bool `json:"root_by_reference"`
}

// tally holds the claims against the record. It returns those that the record
// says nothing of, and the deepest that it contradicts.
func (s Solve) tally(claims []*claim, r *record) (t Tally, rest []*claim, wrong *Mismatch) {
	t.Results, t.Moves = len(claims), len(s.Answer.Moves)
	deepest := -1
	for _, c := range claims {
		value, found := r.Values[c.path()]
		if !found {
			rest = append(rest, c)
		} else if m := s.compare(c, value, "the reference solver"); m == nil {
			t.ByReference++
			t.RootByReference = t.RootByReference || len(c.moves) == 0
			if c.opening {
				t.MovesByReference++
			}
		} else if len(c.moves) > deepest {
			wrong, deepest = m, len(c.moves)
		}
	}
	return t, rest, wrong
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
	r, err := readRecord(Dir(s.State, s.Problem.ID()), s.Problem.ID())
	if err != nil {
		return Confirmation{Error: err.Error()}
	}
	tally, _, wrong := s.tally(s.claims(), r)
	if wrong = cmp.Or(wrong, r.Finding); wrong != nil {
		return Confirmation{Tally: tally, Error: wrong.Error()}
	}
	return Confirmation{Tally: tally, Complete: tally.ByReference == tally.Results}
}

// String is a sentence. It may hold text from a ledger.
func (c Confirmation) String() string {
	if c.Error != "" {
		return "The check by the reference solver has failed: " + c.Error + "."
	}
	return "The reference solver has confirmed " + c.Tally.String() + "."
}

// String says what is confirmed, such as "all 12 stored results, with the value and all 11 openings".
func (t Tally) String() string {
	switch {
	case t.ByReference == 0:
		return some(0, t.Results, "stored result")
	case t.Moves == 0 && t.RootByReference:
		return "the value"
	case t.RootByReference:
		return some(t.ByReference, t.Results, "stored result") + ", with the value and " + some(t.MovesByReference, t.Moves, "opening")
	default:
		return some(t.ByReference, t.Results, "stored result") + ", with " + some(t.MovesByReference, t.Moves, "opening") + ", and not the value"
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
