package main

import (
	"errors"
	"os/exec"
	"strings"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/query/estimate"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/process"
)

// oldPage stands in for what takes minutes or more and is not stored, unless -large is given.
type oldPage string

// row returns the first row about some flags that comes after a text.
func (p oldPage) row(after, flags string) (_ string, found bool) {
	_, rest, _ := strings.Cut(string(p), after)
	start := "| " + code(flags) + " | "
	_, rest, found = strings.Cut(rest, "\n"+start)
	rest, _, _ = strings.Cut(rest, "\n")
	return start + rest, found && !*large
}

// costly returns a solve as it is stored, or nil.
func costly(flags string) (*solved, error) {
	if *large {
		return confirmed(flags)
	}
	s, err := stored(flags)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == process.ExitBadInput {
		return nil, nil // It is not stored, or not finished.
	}
	return s, err
}

func (p oldPage) costlyRow(flags string) (string, error) {
	s, err := costly(flags)
	if err != nil {
		return "", err
	}
	if s != nil {
		return s.Row(), nil
	}
	if row, found := p.row("", flags); found {
		return row, nil
	}
	return "", errors.New("the page has no row for " + flags + ": solve it first")
}

// openings is the table of every opening of a costly solve.
func (p oldPage) openings(flags string) (string, error) {
	table := tableHead("Opening of "+code(flags), "X wins / draw / O wins", "X wins, exactly", "O wins, exactly")
	s, err := costly(flags)
	if s == nil {
		_, rest, _ := strings.Cut(string(p), table)
		rows, _, _ := strings.Cut(rest, "\n\n")
		return table + rows, err
	}
	for _, m := range s.Moves {
		table += "\n" + tableRow(code(m.Move)+" "+m.Label, percentages(m.Value), exactly(m.Value))
	}
	return table, nil
}

func (p oldPage) estimateRow(flags string) (string, error) {
	if row, found := p.row("| `tiqtaq solve --estimate` |", flags); found {
		return row, nil
	}
	var out struct{ Estimate estimate.Estimate }
	if err := tiqtaq(&out, "solve --estimate "+flags); err != nil {
		return "", err
	}
	e, inLayers := out.Estimate, 0.0
	for _, layer := range e.Layers {
		inLayers += layer.Nodes
	}
	hours := e.Nodes.Likely / e.NodesPerSecond / time.Hour.Seconds()
	memory := words.Bytes(e.NeededMemoryBytes.Likely)
	return tableRow(code(flags), words.Large(e.Nodes.Likely), words.Large(inLayers), words.Large(hours), memory), nil
}
