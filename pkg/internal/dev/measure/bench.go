package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

const wideScore = "--board 3x4 --objective score"

// groups are the arguments of scripts/bench.
var groups = map[string][]string{
	"levels":  {"--level 1", "--level 2", "--level 3", "--level 4", "--level 5", wideScore},
	"large":   {"--level 1 --board 4x4 --line 4 --objective score", "--board 3x4", "--level 3 " + wideScore},
	"4x4":     {"--board 4x4 --line 4 --objective score --moves 6-11 --value-only"},
	"rounds":  {"--level 4 " + wideScore + " --memory 2GiB --value-only"},
	"threads": {"--level 5 --threads 1", "--level 5 --threads 2", wideScore + " --threads 1", wideScore + " --threads 2"},
	// These leave the memo a quarter and a tenth of what it takes when it may.
	"memory":  {wideScore, wideScore + " --memory 168MiB", wideScore + " --memory 118MiB"},
	"startup": {"--level 1 --board 1x2 --line 2"},
	"online":  {"--game online", "--game online --quantumness 3", "--game online --quantumness 3 --decoherence 3"},
	"house":   houseRows(),
	"games":   {"--game goff", "--game quantum-tictactoe", "--game quantum-chess --turns 7"},
}

// houseRows has each level's defaults, and then each house rule that the level allows.
func houseRows() (rows []string) {
	for level := 2; level <= 5; level++ {
		rows = append(rows, fmt.Sprint("--level ", level))
		for _, h := range rules.HouseRules {
			if h.FirstLevel <= level && level <= h.LastLevel {
				rows = append(rows, fmt.Sprintf("--level %d --%s %s", level, h.Flag, h.Other.Value))
			}
		}
	}
	return rows
}

func benchCompare() error {
	const command = "compare --vary level=1,2,3,4,5 --vary objective=win,score,guarantee"
	dir, err := os.MkdirTemp("", "tiqtaq-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	used, err := tiqtaq(new(any), dir, command)
	if err == nil {
		fmt.Print(tableHead("`tiqtaq`", "Time", "Peak memory"), tableRow(code(command), seconds(used.seconds), words.Bytes(used.peakBytes)))
	}
	return err
}

func bench(names []string) error {
	if len(names) == 0 {
		names = []string{"levels"}
	}
	if special := map[string]func() error{
		"peaks":    func() error { return benchPeaks(names[1:]) },
		"export":   func() error { return benchExport(names[1:]) },
		"verify":   func() error { return benchVerify(names[1:]) },
		"opponent": benchOpponent, "bot": benchBot, "compare": benchCompare,
	}[names[0]]; special != nil {
		return special()
	}
	for _, name := range names {
		if groups[name] == nil {
			return fmt.Errorf("no group %q: choose from %s", name, strings.Join(slices.Sorted(maps.Keys(groups)), ", "))
		}
	}
	var all []run
	for _, name := range names {
		middle, err := medians(groups[name], name == "large" || name == "rounds" || name == "4x4")
		if err != nil {
			return err
		}
		all = append(all, middle...)
	}
	fmt.Print(tableHead("`tiqtaq solve`", "Time", "Nodes", "Nodes/s", "Peak memory"))
	tables := map[string]string{}
	for _, r := range all {
		// Rows that differ only in how they run must give one table.
		rules, table := fmt.Sprint(r.doc.Game, r.doc.Rules), exactTable(r.doc)
		if first, ok := tables[rules]; ok && first != table {
			return fmt.Errorf("%s gives another table than an earlier row", r.flags)
		}
		tables[rules] = table
		fmt.Print(tableRow(code(r.flags), seconds(r.seconds), words.Large(float64(r.doc.Stats.Nodes)),
			words.Large(float64(r.doc.Stats.Nodes)/r.seconds), words.Bytes(r.peakBytes)))
	}
	return nil
}

func seconds(s float64) string {
	if s < 1 {
		return fmt.Sprintf("%.0f ms", 1000*s)
	}
	return words.Duration(s)
}

func exactTable(doc report.Document) (table string) {
	for _, m := range doc.Moves {
		table += m.Move + " " + exactly(m.Value) + "\n"
	}
	return table
}

// run is one solve from an empty state.
type run struct {
	flags string
	doc   report.Document
	usage
}

// medians returns the middle run of each row. The rows take turns, so that a
// machine whose speed drifts treats them alike. Large rows run once.
func medians(rows []string, large bool) ([]run, error) {
	all := make([][]run, len(rows))
	for round := 0; round == 0 || round < *runs && !large; round++ {
		for i, flags := range rows {
			r, err := solveAfresh(flags, large)
			if err != nil {
				return nil, err
			}
			all[i] = append(all[i], r)
		}
	}
	middle := make([]run, len(rows))
	for i, runs := range all {
		slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.seconds, b.seconds) })
		middle[i] = runs[len(runs)/2]
	}
	return middle, nil
}

// solveAfresh solves in a scratch directory, or with keep in -state if that is given.
func solveAfresh(flags string, keep bool) (r run, err error) {
	r.flags = flags
	dir := *state
	if !keep || dir == "" {
		if dir, err = os.MkdirTemp("", "tiqtaq-bench"); err != nil {
			return r, err
		}
		defer os.RemoveAll(dir)
	}
	if r.doc, r.usage, err = solve(dir, flags); err == nil && r.doc.Stats.TasksResumed > 0 {
		err = fmt.Errorf("%s was not solved from an empty state: clean %s", flags, dir)
	}
	return r, err
}
