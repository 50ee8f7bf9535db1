package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
)

// readings is the table of what each house rule does at each level, by compare.
func readings() (string, error) {
	titles := []string{"Level", "Defaults"}
	for _, h := range rules.HouseRules {
		titles = append(titles, code("--"+h.Flag+" "+h.Other.Value))
	}
	table := tableHead(titles...)
	for level := 1; level <= 5; level++ {
		flags := "--level " + strconv.Itoa(level)
		plain, err := confirmed(flags)
		if err != nil {
			return "", err
		}
		row := []string{strconv.Itoa(level), plain.Percentages() + " " + plain.Best()}
		for _, h := range rules.HouseRules {
			cell := "refused"
			if h.FirstLevel <= level && level <= h.LastLevel {
				if cell, err = reading(flags, h); err != nil {
					return "", err
				}
			}
			row = append(row, cell)
		}
		table += tableRow(row...)
	}
	return strings.TrimSpace(table), nil
}

func reading(flags string, h rules.HouseRule) (string, error) {
	var out struct {
		Variants [2]struct {
			Value     jsonout.Value
			BestMoves []string `json:"best_moves"`
		}
	}
	if _, err := tiqtaq(&out, *state, fmt.Sprintf("compare %s --vary %s=%s,%s --games 0", flags, h.Flag, h.Default.Value, h.Other.Value)); err != nil {
		return "", err
	}
	s, err := confirmed(flags, "--"+h.Flag, h.Other.Value)
	if err != nil {
		return "", err
	}
	before, after := out.Variants[0], out.Variants[1]
	switch same := exactly(before.Value) == exactly(after.Value); {
	case same && slices.Equal(before.BestMoves, after.BestMoves):
		return "no change", nil
	case same:
		return "same value, " + s.Best(), nil
	}
	shift := *after.Value.Win - *after.Value.Loss - (*before.Value.Win - *before.Value.Loss)
	return fmt.Sprintf("%s (%+.2f) %s", percentages(after.Value), 100*shift, s.Best()), nil
}
