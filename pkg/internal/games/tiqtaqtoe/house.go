package tiqtaqtoe

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

func houseOptions() (options []game.Option) {
	for _, h := range rules.HouseRules {
		var levels []string
		for level := h.FirstLevel; level <= h.LastLevel; level++ {
			levels = append(levels, strconv.Itoa(level))
		}
		options = append(options, game.Option{
			Name: h.Flag, Usage: "house rule: " + h.Question, Default: h.Default.Value,
			Choices: []string{h.Default.Value, h.Other.Value},
			Title:   h.Title, Named: []game.NamedValue{h.Default, h.Other},
			Needs: map[string][]string{"level": levels}, AddedLater: true, Rare: true,
			Reading: true,
		})
	}
	return options
}

// readHouse refuses a rule that makes no sense with the other options.
func readHouse(options map[string]string, level, squares int) (house rules.House, err error) {
	for _, h := range rules.HouseRules {
		if options[h.Flag] != h.Other.Value {
			continue
		}
		if level < h.FirstLevel || level > h.LastLevel {
			return house, fmt.Errorf("--%s %s does not go with --level %d, as %s: leave it out, or pass --level %d",
				h.Flag, h.Other.Value, level, h.Why, h.LastLevel)
		}
		*h.In(&house) = true
	}
	if house.FreesObserved && level >= rules.EntangleLevel && squares > rules.MaxFreeSquares {
		return house, fmt.Errorf("--observed free takes at most %d squares: choose a smaller --board", rules.MaxFreeSquares)
	}
	return house, nil
}

// describeHouse adds the house rules in play to an About.
func (v *variant) describeHouse(about *game.About) {
	var meanings []string
	for _, h := range rules.HouseRules {
		if *h.In(&v.House) {
			about.Title += ", " + h.InTitle
			about.Rules[strings.ReplaceAll(h.Flag, "-", "_")] = h.Other.Value
			meanings = append(meanings, fmt.Sprintf("%s (the setting “%s %s”).", h.Meaning, h.Flag, h.Other.Value))
		}
	}
	if len(meanings) > 0 {
		about.Guide = append(about.Guide, "House rules change that here. "+strings.Join(meanings, " "))
	}
}
