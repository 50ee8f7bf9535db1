package main

import (
	"fmt"
	"strconv"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// readings is the table of what each house rule does at each level.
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
				if cell, err = reading(plain, h); err != nil {
					return "", err
				}
			}
			row = append(row, cell)
		}
		table += "\n" + tableRow(row...)
	}
	return table, nil
}

func reading(plain *solved, h rules.HouseRule) (string, error) {
	s, err := confirmed(plain.flags, "--"+h.Flag, h.Other.Value)
	switch {
	case err != nil:
		return "", err
	case s.Exactly() != plain.Exactly():
		return fmt.Sprintf("%s (%+.2f) %s", s.Percentages(), s.Lead()-plain.Lead(), s.Best()), nil
	case s.Best() != plain.Best():
		return "same value, " + s.Best(), nil
	default:
		return "no change", nil
	}
}
