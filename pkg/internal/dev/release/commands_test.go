package release

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

func TestCommandsKeepTheirJSON(t *testing.T) {
	t.Parallel()
	const (
		dice = " --moves 1-5,2-9,3,4-7,6"
		nim  = " --game quantum-nim"
	)
	for name, c := range map[string]struct {
		line, stdin string
		code        int
		varying     []string
	}{
		"solve-chance":    {line: "solve --json --moves 1-2,3-4,5,6,7,8,9"},
		"solve-end":       {line: "solve --json --moves start:xxx/oo./...:o"},
		"solve-forced":    {line: "solve --json --game quantum-nim --heaps 1,2 --turns 6"},
		"solve-estimate":  {line: "solve --json --estimate" + dice, varying: []string{"estimate"}},
		"coordinator":     {line: "coordinator --json --listen 127.0.0.1:0" + nim},
		"analyze":         {line: "analyze --json" + dice},
		"analyze-batch":   {line: "analyze --batch -", stdin: "1-5 2-9 3 4-7 6 8\n"},
		"analyze-refused": {line: "analyze --batch -", stdin: "1 1\n", code: 2},
		"report":          {line: "report --format json" + dice},
		"report-scored":   {line: "report --format json" + nim},
		"status":          {line: "status --json"},
		"verify":          {line: "verify --json --all" + nim},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			state := stateWith(t, "4504b1d/tiqtaqtoe.finished", "4504b1d/quantum-nim.finished", "4504b1d/quantum-chess.half-done")
			touchInOrder(t, state)
			cmd := prepare(t, c.line, "--state", state)
			cmd.Stdin = strings.NewReader(c.stdin)
			p := testkit.Start(t, cmd)
			p.Exits(c.code)
			keepsJSON(t, name, strings.ReplaceAll(p.Stdout.String(), state, "STATE"), c.varying...)
		})
	}
}

func TestReportKeepsThePublishedGroups(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	output(t, "solve --state", state)
	keepsJSON(t, "report-groups", strings.ReplaceAll(output(t, "report --format json --no-line --state", state), state, "STATE"), "confirmed")
}

func TestVerifyKeepsItsJSONOfAMismatch(t *testing.T) {
	t.Parallel()
	state := stateWith(t, "4504b1d/quantum-nim.finished")
	falsify(t, only(t, state, "solves", "*", "ledger"))
	p := start(t, "verify --json --all --game quantum-nim --state", state)
	p.Exits(1)
	keepsJSON(t, "verify-mismatch", p.Stdout.String(), "coverage", "error", "mismatch")
}

// falsify gives a ledger of nim other values that are possible, with right checksums.
func falsify(t *testing.T, ledger string) {
	testkit.EditLedger(t, ledger, strings.NewReplacer(`"score":"-1"`, `"score":"0"`).Replace)
}

// touchInOrder fixes the order in which status lists the ledgers.
func touchInOrder(t *testing.T, state string) {
	ledgers, err := filepath.Glob(filepath.Join(state, "solves", "*", "ledger"))
	must(t, err)
	for i, ledger := range ledgers {
		must(t, os.Chtimes(ledger, time.Time{}, time.Unix(int64(1e9+i), 0)))
	}
}

func TestVersionKeepsItsForm(t *testing.T) {
	t.Parallel()
	if got := output(t, "version"); !regexp.MustCompile(`^tiqtaq \S+ go\S+ \w+/\w+\n`).MatchString(got) {
		t.Errorf("version printed %q", got)
	}
}

var (
	commandHelp = regexp.MustCompile(`(?m)^  ([a-z]+) +[A-Z]`)
	flagHelp    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S+)?  +(.*)$`)
	// A default with a colon after the word is described, and is not a value.
	defaultHelp  = regexp.MustCompile(`\(default ([^)]+)\)`)
	variableHelp = regexp.MustCompile(`\$TIQTAQ_\w+`)
)

func TestCommandsKeepTheirFlags(t *testing.T) {
	t.Parallel()
	var facts []string
	var describe func(command string)
	describe = func(command string) {
		help := output(t, strings.TrimPrefix(command, "tiqtaq"), "--help")
		for _, match := range flagHelp.FindAllStringSubmatch(help, -1) {
			short, name, value, usage := match[1], match[2], match[3], match[4]
			fact := command + " " + name
			if value != "" {
				fact += " VALUE"
			}
			facts = append(facts, fact)
			if short != "" {
				facts = append(facts, fact+", or "+short)
			}
			for _, variable := range variableHelp.FindAllString(usage, -1) {
				facts = append(facts, fact+", or "+variable)
			}
			// A flag that games share has a default for each. These two defaults depend on the machine.
			for _, usual := range defaultHelp.FindAllStringSubmatch(usage, -1) {
				if name != "--threads" && name != "--memory" {
					facts = append(facts, fact+", by default "+usual[1])
				}
			}
		}
		for _, match := range commandHelp.FindAllStringSubmatch(help, -1) {
			describe(command + " " + match[1])
		}
	}
	describe("tiqtaq")
	keepsLines(t, "flags.txt", facts)
}
