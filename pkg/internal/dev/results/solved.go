package main

import (
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

// solved is one finished solve, with what the template asks of it.
type solved struct {
	flags string
	report.Document
	Confirmed verify.Confirmation
}

// stored reads a solve, and searches nothing.
func stored(flags string) (*solved, error) {
	s := &solved{flags: flags}
	if err := tiqtaq(s, "report --no-line "+gameFlags(flags)); err != nil {
		return nil, err
	}
	return s, nil
}

var confirmedSolves = map[string]*solved{}

// confirmed returns a solve of which every result is confirmed. It solves and checks only what is not stored.
func confirmed(parts ...string) (*solved, error) {
	flags := strings.Join(parts, " ")
	if s := confirmedSolves[flags]; s != nil {
		return s, nil
	}
	if err := tiqtaq(new(any), "solve "+flags); err != nil {
		return nil, err
	}
	s, err := stored(flags)
	if err == nil && !s.Confirmed.Complete {
		// It fails unless it confirms everything.
		err = tiqtaq(new(any), "verify --all "+gameFlags(flags))
		s.Confirmed.Complete = err == nil
	}
	confirmedSolves[flags] = s
	return s, err
}

// onlineRow gives one setting of the online edition, and fails unless it agrees with any published value.
func onlineRow(quantumness, decoherence int, manual, published string) (string, error) {
	const flags = "--game online --quantumness %d --decoherence %d --manual %s"
	s, err := confirmed(fmt.Sprintf(flags, quantumness, decoherence, manual))
	if err != nil {
		return "", err
	}
	if published != "" && strings.TrimSuffix(published, "†") != s.Points() {
		return "", fmt.Errorf("%s gives %s, not the published %s", s.flags, s.Points(), published)
	}
	return tableRow(fmt.Sprint(quantumness), fmt.Sprint(decoherence), manual,
		s.Percentages(), s.Points(), published, s.Best()), nil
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

func (s *solved) Win() string { return number(s.Value.Exact.Win).Percent() }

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

// Row gives the value and the best openings, and says whether every result is confirmed.
func (s *solved) Row() string {
	value, confirmed := s.Exactly(), "**no**"
	if s.Value.Exact.Score == nil {
		value = s.Percentages() + " | " + value
	}
	if s.Confirmed.Complete {
		confirmed = "yes"
	}
	return tableRow(code(s.flags), value, s.Best(), confirmed)
}
