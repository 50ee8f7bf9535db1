// Package compare sets variants of a game side by side: it lists the combinations
// of some options, and samples how each is played.
package compare

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// MaxVariants is the most combinations in one comparison.
const MaxVariants = 256

// Setting is an option with one value.
type Setting struct{ Flag, Value string }

func (s Setting) String() string { return s.Flag + " " + s.Value }

// Settings are those that tell one variant from the others.
type Settings []Setting

func (s Settings) String() string {
	parts := make([]string, len(s))
	for i, setting := range s {
		parts[i] = setting.String()
	}
	return strings.Join(parts, ", ")
}

// Variant is one combination.
type Variant struct {
	Settings Settings
	Problem  game.Problem
	// Analysis is that of its root, once it is solved.
	Analysis evaluate.Analysis
	// Sample is nil if no games were played.
	Sample *Sample
}

// Refused is a combination that makes no sense, although each of its values does in another.
type Refused struct {
	Settings Settings
	Reason   error
}

// Variants opens every combination of the values in vary, each of which is FLAG=A,B,
// with the rest as in base. The first flag changes slowest.
func Variants(games game.Registry, base game.Spec, vary []string) (variants []Variant, refused []Refused, err error) {
	all, err := combinations(games, base, vary)
	if err != nil {
		return nil, nil, err
	}
	used, seen := map[Setting]bool{}, map[string]bool{}
	for _, settings := range all {
		spec := game.Spec{Game: base.Game, Options: map[string]string{}, Moves: base.Moves}
		maps.Copy(spec.Options, base.Options)
		for _, s := range settings {
			spec.Options[s.Flag] = s.Value
		}
		problem, err := games.Open(spec)
		if err == nil {
			err = problem.Game.About().Unsolvable
		}
		if err != nil {
			refused = append(refused, Refused{settings, err})
			continue
		}
		for _, s := range settings {
			used[s] = true
		}
		if !seen[problem.ID()] {
			seen[problem.ID()] = true
			variants = append(variants, Variant{Settings: settings, Problem: problem})
		}
	}
	// A value that goes with nothing is a mistake, and the combination to name has no other.
	fewestUnused := func(a, b Refused) int { return unused(a, used) - unused(b, used) }
	for _, r := range slices.SortedStableFunc(slices.Values(refused), fewestUnused) {
		if unused(r, used) > 0 {
			return nil, nil, r.Reason
		}
	}
	return variants, refused, nil
}

func unused(r Refused, used map[Setting]bool) (count int) {
	for _, s := range r.Settings {
		if !used[s] {
			count++
		}
	}
	return count
}

func combinations(games game.Registry, base game.Spec, vary []string) ([]Settings, error) {
	family, err := games.Family(base.Game)
	if err != nil {
		return nil, err
	}
	var flags []string
	for _, o := range family.Options {
		flags = append(flags, o.Name)
	}
	if len(vary) == 0 {
		return nil, game.BadInput("there is nothing to compare: pass --vary FLAG=A,B, where FLAG is one of %s",
			strings.Join(flags, ", "))
	}
	all := []Settings{nil}
	for _, text := range vary {
		flag, values, err := readVary(text)
		_, fixed := base.Options[flag]
		switch {
		case err != nil:
			return nil, game.BadInput("--vary %q %w: write it like level=1,2,3", text, err)
		case !slices.Contains(flags, flag):
			return nil, game.BadInput("--vary %q names no option of %s: choose from %s",
				text, family.Name, strings.Join(flags, ", "))
		case fixed || slices.ContainsFunc(all[0], func(s Setting) bool { return s.Flag == flag }):
			return nil, game.BadInput("--%s is given twice: list all its values in one --vary", flag)
		case len(all)*len(values) > MaxVariants:
			return nil, game.BadInput("that makes over %d combinations, which is the limit: vary fewer values", MaxVariants)
		}
		var longer []Settings
		for _, settings := range all {
			for _, value := range values {
				longer = append(longer, append(slices.Clip(settings), Setting{flag, value}))
			}
		}
		all = longer
	}
	return all, nil
}

// readVary parts the values at semicolons if there are any, so that a value may hold commas.
func readVary(text string) (flag string, values []string, err error) {
	flag, list, _ := strings.Cut(text, "=")
	separator := ","
	if strings.Contains(list, ";") {
		separator = ";"
	}
	for value := range strings.SplitSeq(list, separator) {
		if value = strings.TrimSpace(value); value != "" {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return "", nil, errors.New("has no values")
	}
	return strings.ReplaceAll(strings.ToLower(strings.Trim(flag, "- ")), "_", "-"), values, nil
}

// Lead is how far a value favours the first player: wins less losses, or the score.
func Lead(v game.Value) exact.Number { return v.Win.Sub(v.Loss).Add(v.Score) }
