package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/estimate"
	"github.com/tiqtaq/tiqtaq/pkg/internal/registry"
	"github.com/tiqtaq/tiqtaq/pkg/internal/report"
)

const (
	wideScore = "--board 3x4 --objective score"
	// longSolve is the time beyond which a solve is run only once.
	longSolve = 20.0
	// referenceLimit is how long the reference solver gets.
	referenceLimit = 3 * time.Minute
)

// groups are the arguments of scripts/bench.
var groups = map[string][]string{
	"levels":  {"--level 1", "--level 2", "--level 3", "--level 4", "--level 5", wideScore},
	"large":   {"--level 1 --board 4x4 --line 4 --objective score", "--board 3x4", "--level 3 " + wideScore},
	"threads": {"--level 5 --threads 1", "--level 5 --threads 2", wideScore + " --threads 1", wideScore + " --threads 2"},
	// These leave the memo a quarter and a tenth of what it takes when it may.
	"memory":  {wideScore, wideScore + " --memory 168MiB", wideScore + " --memory 118MiB"},
	"startup": {"--level 1 --board 1x2 --line 2"},
	"games":   {"--game goff", "--game quantum-tictactoe", "--game quantum-chess --turns 7"},
}

// withReference are the rows on which the reference solver is worth trying.
var withReference = map[string]game.Spec{
	"--level 1": {Options: map[string]string{"level": "1"}},
	"--level 2": {},
}

func bench(names []string) error {
	if len(names) == 0 {
		names = []string{"levels"}
	}
	for _, name := range names {
		if groups[name] == nil {
			return fmt.Errorf("no group %q: choose from %s", name, strings.Join(slices.Sorted(maps.Keys(groups)), ", "))
		}
	}
	fmt.Print(tableHead("`tiqtaq solve`", "Time", "Nodes", "Nodes/s", "Peak memory", "Reference solver"))
	for _, name := range names {
		values := map[string]string{}
		for _, flags := range groups[name] {
			doc, used, err := median(flags, name == "large")
			if err != nil {
				return err
			}
			// Rows that differ only in how they run must give one table.
			rules, table := fmt.Sprint(doc.Game, doc.Rules), exactTable(doc)
			if first, ok := values[rules]; ok && first != table {
				return fmt.Errorf("%s gives another table than the row before it", flags)
			}
			values[rules] = table
			beside, err := timeReference(flags, used.seconds)
			if err != nil {
				return err
			}
			fmt.Print(tableRow(code(flags), seconds(used.seconds), large(doc.Stats.Nodes),
				large(uint64(float64(doc.Stats.Nodes)/used.seconds)), estimate.Bytes(float64(used.peakBytes)), beside))
		}
	}
	return nil
}

func seconds(s float64) string {
	if s < 1 {
		return fmt.Sprintf("%.0f ms", 1000*s)
	}
	return estimate.Seconds(s)
}

func exactTable(doc report.Document) (table string) {
	for _, m := range doc.Moves {
		table += m.Move + " " + exactly(m.Value) + "\n"
	}
	return table
}

// median solves from an empty state several times, and returns the middle run.
// With keep, the one solve goes to -state, if that is given.
func median(flags string, keep bool) (report.Document, usage, error) {
	type run struct {
		doc report.Document
		usage
	}
	var all []run
	for len(all) == 0 || len(all) < *runs && all[0].seconds < longSolve && !keep {
		scratch, err := os.MkdirTemp("", "tiqtaq-bench")
		if err != nil {
			return report.Document{}, usage{}, err
		}
		dir := scratch
		if keep {
			dir = cmp.Or(*state, scratch)
		}
		doc, used, err := solve(dir, flags)
		if err = errors.Join(err, os.RemoveAll(scratch)); err != nil {
			return doc, used, err
		}
		if doc.Stats.TasksResumed > 0 {
			return doc, used, fmt.Errorf("%s was not solved from an empty state: clean %s", flags, dir)
		}
		all = append(all, run{doc, used})
	}
	slices.SortFunc(all, func(a, b run) int { return cmp.Compare(a.seconds, b.seconds) })
	return all[len(all)/2].doc, all[len(all)/2].usage, nil
}

// timeReference runs the reference solver on the row's game, in this process.
func timeReference(flags string, tuned float64) (string, error) {
	spec, ok := withReference[flags]
	if !ok || os.Getenv("REFERENCE") == "0" {
		return "", nil
	}
	problem, err := registry.Games().Open(spec)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), referenceLimit)
	defer cancel()
	start := time.Now()
	if _, err = problem.Game.Reference(ctx, nil); errors.Is(err, context.DeadlineExceeded) {
		return "over " + seconds(referenceLimit.Seconds()), nil
	}
	took := time.Since(start).Seconds()
	return fmt.Sprintf("%s (%.0f times)", seconds(took), took/tuned), err
}
