package release

import (
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

// ledgerSolves has the flags of each solve whose ledgers are kept, after the commit that made them.
var ledgerSolves = map[string][]string{
	"4504b1d/tiqtaqtoe":         {"--moves", "1-5 2-9 3 4-7 6"},
	"4504b1d/tiqtaqtoe-floors":  {"--moves", "1-5 2-9 3 4"},
	"4504b1d/tiqtaqtoe-level-4": {"--level", "4", "--objective", "score", "--moves", "1-5 2-9 e2-7 3 4-6"},
	"4504b1d/goff":              {"--game", "goff", "--moves", "1-2 2-3 3-4 1-4"},
	"4504b1d/quantum-chess":     {"--game", "quantum-chess", "--fen", "k2/3/3/K1R w", "--turns", "3"},
	"4504b1d/quantum-tictactoe": {"--game", "quantum-tictactoe", "--board", "2x3", "--turns", "3"},
	"4504b1d/quantum-nim":       {"--game", "quantum-nim"},

	"ba41360/online":     {"--game", "online", "--moves", "1-5 2-9 3"},
	"ba41360/house-rule": {"--both-lines", "more", "--moves", "1-5 2-9 3 4"},
	"ba41360/value-only": {"--value-only", "--objective", "score", "--moves", "1-5 2-9 3"},
	"ba41360/level-3":    {"--level", "3", "--objective", "score", "--moves", "1-5 2-9 3"},
}

// ledgerFixture takes a name in ledgerSolves, with ".finished" or ".half-done".
func ledgerFixture(name string) string {
	return fixture(path.Dir(name), "ledgers", path.Base(name))
}

// corrected reports whether a release had wrong values of the game, so that its solves must be made again.
func corrected(spec game.Spec, rulesID string) bool {
	p, err := games.Builtin().Open(spec)
	return err == nil && spec.Game == "goff" && p.RulesID() != rulesID
}

func remakeLedgers(t *testing.T) {
	for name, flags := range ledgerSolves {
		if path.Dir(name) != pinnedCommit {
			continue
		}
		state := t.TempDir()
		output(t, "solve --threads 1 --split-depth 2 --state", append([]string{state}, flags...)...)
		ledger := read(t, only(t, state, "solves", "*", "ledger"))
		write(t, ledgerFixture(name+".finished"), ledger)
		// A ledger only grows, so its first half is what a kill would have left.
		lines := strings.SplitAfter(ledger, "\n")
		write(t, ledgerFixture(name+".half-done"), strings.Join(lines[:len(lines)/2], ""))
	}
}

type ledgerHeader struct {
	ID      string    `json:"id"`
	RulesID string    `json:"rules_id"`
	Spec    game.Spec `json:"spec"`
}

func headerOf(t *testing.T, ledger string) ledgerHeader {
	t.Helper()
	var first struct{ Header ledgerHeader }
	_, text, _ := strings.Cut(read(t, ledgerFixture(ledger)), " ")
	must(t, json.NewDecoder(strings.NewReader(text)).Decode(&first))
	return first.Header
}

// stateWith returns a new state directory that holds released ledgers.
func stateWith(t *testing.T, ledgers ...string) string {
	t.Helper()
	state := t.TempDir()
	for _, ledger := range ledgers {
		write(t, filepath.Join(state, "solves", headerOf(t, ledger).ID, "ledger"), read(t, ledgerFixture(ledger)))
	}
	return state
}

func TestSolvesKeepTheirIDs(t *testing.T) {
	t.Parallel()
	for name := range ledgerSolves {
		released := headerOf(t, name+".finished")
		p, err := games.Builtin().Open(released.Spec)
		must(t, err)
		if corrected(released.Spec, released.RulesID) {
			continue
		}
		if p.ID() != released.ID || p.RulesID() != released.RulesID {
			t.Errorf("%s: stored solves are orphaned, as %v now opens as %v with other IDs. A new option needs AddedLater, and a new memo layout raises MemoVersion, not RulesVersion",
				name, released.Spec, p.Spec)
		}
	}
}

type solveStats struct {
	Nodes        uint64 `json:"nodes"`
	Tasks        int    `json:"tasks"`
	TasksResumed int    `json:"tasks_resumed"`
}

func statsOf(t *testing.T, answer string) solveStats {
	t.Helper()
	var parsed struct{ Stats solveStats }
	must(t, json.Unmarshal([]byte(answer), &parsed))
	return parsed.Stats
}

func TestFinishedLedgerIsReadAndHalfDoneOneResumes(t *testing.T) {
	t.Parallel()
	for name, flags := range ledgerSolves {
		if h := headerOf(t, name+".finished"); corrected(h.Spec, h.RulesID) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			solve := func(ledger string) string {
				return output(t, "solve --json --threads 1 --split-depth 2", slices.Concat(flags, []string{"--state", stateWith(t, ledger)})...)
			}
			finished, resumed := solve(name+".finished"), solve(name+".half-done")
			if s := statsOf(t, finished); s.Nodes != 0 || s.TasksResumed == 0 || s.TasksResumed != s.Tasks {
				t.Errorf("reading the finished ledger cost %+v", s)
			}
			if s := statsOf(t, resumed); s.TasksResumed == 0 || s.TasksResumed >= s.Tasks {
				t.Errorf("resuming the half-done ledger cost %+v", s)
			}
			keepsJSON(t, "solve-"+path.Base(name), resumed)
			table := func(answer string) any {
				fields := parse(t, answer).(map[string]any)
				delete(fields, "stats")
				return fields
			}
			for _, loss := range losses("", table(resumed), table(finished)) {
				t.Errorf("the finished ledger gives another table: %s", loss)
			}
		})
	}
}
