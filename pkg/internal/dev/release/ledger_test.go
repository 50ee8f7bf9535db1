package release

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

// ledgerSolves has the flags of each solve in testdata/ledgers.
var ledgerSolves = map[string][]string{
	"tiqtaqtoe":         {"--moves", "1-5 2-9 3 4-7 6"},
	"tiqtaqtoe-floors":  {"--moves", "1-5 2-9 3 4"},
	"tiqtaqtoe-level-4": {"--level", "4", "--objective", "score", "--moves", "1-5 2-9 e2-7 3 4-6"},
	"goff":              {"--game", "goff", "--moves", "1-2 2-3 3-4 1-4"},
	"quantum-chess":     {"--game", "quantum-chess", "--fen", "k2/3/3/K1R w", "--turns", "3"},
	"quantum-tictactoe": {"--game", "quantum-tictactoe", "--board", "2x3", "--turns", "3"},
	"quantum-nim":       {"--game", "quantum-nim"},
}

func remakeLedgers(t *testing.T) {
	for name, flags := range ledgerSolves {
		state := t.TempDir()
		output(t, "solve --threads 1 --split-depth 2 --state", append([]string{state}, flags...)...)
		ledger := read(t, only(t, state, "solves", "*", "ledger"))
		write(t, fixture("ledgers", name+".finished"), ledger)
		// A ledger only grows, so its first half is what a kill would have left.
		lines := strings.SplitAfter(ledger, "\n")
		write(t, fixture("ledgers", name+".half-done"), strings.Join(lines[:len(lines)/2], ""))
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
	_, text, _ := strings.Cut(read(t, fixture("ledgers", ledger)), " ")
	must(t, json.NewDecoder(strings.NewReader(text)).Decode(&first))
	return first.Header
}

// stateWith returns a new state directory that holds released ledgers.
func stateWith(t *testing.T, ledgers ...string) string {
	t.Helper()
	state := t.TempDir()
	for _, ledger := range ledgers {
		write(t, filepath.Join(state, "solves", headerOf(t, ledger).ID, "ledger"), read(t, fixture("ledgers", ledger)))
	}
	return state
}

func TestSolvesKeepTheirIDs(t *testing.T) {
	t.Parallel()
	for name := range ledgerSolves {
		released := headerOf(t, name+".finished")
		p, err := games.Builtin().Open(released.Spec)
		must(t, err)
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
			keepsJSON(t, "solve-"+name, resumed)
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
