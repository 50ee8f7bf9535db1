package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"text/template"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/estimate"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

//go:embed results.md.tmpl
var resultsPage string

// results writes docs/results.md to standard output. The template names the
// solves, and fails if one contradicts what its prose says. The old page has the rows of
// costly solves that are not run again.
func results(oldPage string) error {
	old, err := os.ReadFile(oldPage)
	if err != nil {
		return err
	}
	page, err := template.New("results").Funcs(template.FuncMap{
		"solve": solveOnce, "confirmed": confirmed, "estimate": estimateRow, "claim": claim, "readings": readings,
		"costly":   func(flags string) (string, error) { return costlyRow(flags, string(old)) },
		"openings": func(flags string) (string, error) { return costlyOpenings(flags, string(old)) },
		"online":   onlineRow,
		"list":     func(items ...string) []string { return items },
	}).Parse(resultsPage)
	if err != nil {
		return err
	}
	return page.Execute(os.Stdout, nil)
}

func claim(text string, holds bool) (string, error) {
	if !holds {
		return "", fmt.Errorf("the solves no longer bear out %q", text)
	}
	return text, nil
}

// solved is one finished solve, with what the template asks of it.
type solved struct {
	flags string
	report.Document
	// whole says that every result is confirmed.
	whole bool
}

var solves = map[string]*solved{}

func solveOnce(parts ...string) (*solved, error) {
	flags := strings.Join(parts, " ")
	if solves[flags] == nil {
		fmt.Fprintln(os.Stderr, "solve", flags)
		doc, _, err := solve(*state, flags)
		if err != nil {
			return nil, err
		}
		solves[flags] = &solved{flags: flags, Document: doc}
	}
	return solves[flags], nil
}

// confirmed is solveOnce for a solve of which the reference solver must confirm every result.
func confirmed(parts ...string) (*solved, error) {
	s, err := solveOnce(parts...)
	if err == nil && !s.whole {
		fmt.Fprintln(os.Stderr, "verify --all", s.flags)
		_, err = checkAll(*state, s.flags)
		s.whole = true
	}
	return s, err
}

// kept says that a solve which takes minutes is neither stored nor asked for, so that the old page's figures stand.
func kept(flags string) bool {
	// The command refuses a solve that is not stored or not finished as bad input.
	_, _, err := check(*state, "--budget 1ns "+gameFlags(flags))
	exit, exited := errors.AsType[*exec.ExitError](err)
	return exited && exit.ExitCode() == 2 && !*large
}

// costlyRow is the Row of a solve that takes minutes.
func costlyRow(flags, oldPage string) (string, error) {
	if kept(flags) {
		for row := range strings.Lines(oldPage) {
			if strings.HasPrefix(row, "| "+code(flags)+" | ") {
				fmt.Fprintln(os.Stderr, "keep the row of", flags)
				return strings.TrimSpace(row), nil
			}
		}
	}
	s, err := solveOnce(flags)
	if err != nil {
		return "", err
	}
	return s.Row()
}

// costlyOpenings is the table of every opening of such a solve.
func costlyOpenings(flags, oldPage string) (string, error) {
	table := tableHead("Opening of "+code(flags), "X wins / draw / O wins", "X wins, exactly", "O wins, exactly")
	_, rest, found := strings.Cut(oldPage, table)
	if found && kept(flags) {
		rows, _, _ := strings.Cut(rest, "\n\n")
		return table + rows, nil
	}
	s, err := solveOnce(flags)
	if err != nil {
		return "", err
	}
	for _, m := range s.Moves {
		table += tableRow(code(m.Move)+" "+m.Label, percentages(m.Value), exactly(m.Value))
	}
	return strings.TrimSpace(table), nil
}

// onlineRow gives one setting of the online edition, and fails unless it agrees with the
// published value, if there is one. With whole, it must be confirmed in full.
func onlineRow(quantumness, decoherence int, manual, published string, whole bool) (string, error) {
	find := solveOnce
	if whole {
		find = confirmed
	}
	s, err := find(fmt.Sprintf("--game online --quantumness %d --decoherence %d --manual %s", quantumness, decoherence, manual))
	if err != nil {
		return "", err
	}
	if published != "" && strings.TrimSuffix(published, "†") != s.Points() {
		return "", fmt.Errorf("%s gives %s, not the published %s", s.flags, s.Points(), published)
	}
	checked, err := s.Confirmed()
	return strings.TrimSpace(tableRow(fmt.Sprint(quantumness), fmt.Sprint(decoherence), manual, s.Percentages(), s.Points(), published, s.Best(), checked)), err
}

func gameFlags(flags string) string { return strings.TrimSuffix(flags, " --value-only") }

func number(text *string) exact.Number {
	x, err := exact.Parse(*text)
	if err != nil {
		panic(err) // The template turns it into an error.
	}
	return x
}

func exactly(v jsonout.Value) string {
	if v.Exact.Score != nil {
		return words.Score(number(v.Exact.Score))
	}
	return *v.Exact.Win + " | " + *v.Exact.Loss
}

func percentages(v jsonout.Value) string {
	return number(v.Exact.Win).Percent() + " / " + number(v.Exact.Draw).Percent() + " / " + number(v.Exact.Loss).Percent()
}

func (s *solved) Flags() string { return code(s.flags) }
func (s *solved) Win() string   { return number(s.Value.Exact.Win).Percent() }

func (s *solved) Percentages() string { return percentages(s.Value) }
func (s *solved) Exactly() string     { return exactly(s.Value) }

// Points is X's wins plus half the draws.
func (s *solved) Points() string {
	return number(s.Value.Exact.Win).Add(number(s.Value.Exact.Draw).Mul(exact.Ratio(1, 2))).String()
}

// Lead is X's wins less O's, in percentage points, and Lag the reverse.
func (s *solved) Lead() float64 { return 100 * (*s.Value.Win - *s.Value.Loss) }
func (s *solved) Lag() float64  { return -s.Lead() }

// Change gives X's wins, and how far they are from those of another solve.
func (s *solved) Change(from *solved) string {
	return fmt.Sprintf("%s (%+.2f)", s.Win(), s.Shift(from))
}

// Shift is X's wins less those of another solve, in percentage points.
func (s *solved) Shift(from *solved) float64 { return 100 * (*s.Value.Win - *from.Value.Win) }

// Best names the best openings, or the first few of them.
func (s *solved) Best() string {
	const most = 4
	var names []string
	for _, m := range s.Moves {
		if m.Best {
			names = append(names, code(m.Move))
		}
	}
	switch {
	case len(names) == len(s.Moves) && s.flags == gameFlags(s.flags):
		return "any"
	case len(names) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	default:
		return strings.Join(names, ", ")
	}
}

// Opening gives the percentages after one opening.
func (s *solved) Opening(move string) (string, error) {
	for _, m := range s.Moves {
		if m.Move == move && m.Best {
			return "**" + percentages(m.Value) + "**", nil
		} else if m.Move == move {
			return percentages(m.Value), nil
		}
	}
	return "", fmt.Errorf("%s has no opening %s", s.flags, move)
}

// Confirmed says how much verify has confirmed after one more budget.
func (s *solved) Confirmed() (string, error) {
	fmt.Fprintln(os.Stderr, "verify", s.flags)
	// A finished check would be begun again, and a budget is too little for that.
	var stored struct{ Confirmed verify.Confirmation }
	_, err := tiqtaq(&stored, *state, "report --no-line "+gameFlags(s.flags))
	cell := "in full"
	if err != nil || stored.Confirmed.Complete {
		return cell, err
	}
	c, _, err := check(*state, fmt.Sprintf("--budget %v %s", *budget, gameFlags(s.flags)))
	if !c.Complete() {
		cell = fmt.Sprintf("%d of %s, %d of %s", c.MovesByReference, words.Count(c.Moves, "opening"), c.ByReference, words.Count(c.Results, "result"))
	}
	// Below a table of rounds, moves are counted from a round's start.
	if c.Below > 0 && c.Rounds == 0 {
		cell += fmt.Sprintf("; %s from move %d on", words.Count(c.Below, "position"), c.BelowEarliest)
	}
	return cell, err
}

// Row gives the value, the best openings, and how much of them is Confirmed.
func (s *solved) Row() (string, error) {
	cell, err := s.Confirmed()
	value := s.Exactly()
	if s.Value.Exact.Score == nil {
		value = s.Percentages() + " | " + value
	}
	return strings.TrimSpace(tableRow(s.Flags(), value, s.Best(), cell)), err
}

func estimateRow(flags string) (string, error) {
	var out struct{ Estimate estimate.Estimate }
	if _, err := tiqtaq(&out, *state, "solve --estimate "+flags); err != nil {
		return "", err
	}
	e, inLayers := out.Estimate, 0.0
	for _, layer := range e.Layers {
		inLayers += layer.Nodes
	}
	hours := e.Nodes.Likely / e.NodesPerSecond / time.Hour.Seconds()
	cells := []string{code(flags), words.Large(e.Nodes.Likely), words.Large(inLayers), words.Large(hours)}
	return strings.TrimSpace(tableRow(append(cells, words.Bytes(e.NeededMemoryBytes.Likely))...)), nil
}
