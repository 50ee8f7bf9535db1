package compare

import (
	"maps"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/objective"
)

// Neighbour is a problem with one setting changed.
type Neighbour struct {
	Option  game.Option
	Setting Setting
	Problem game.Problem
}

// Neighbours lists those under each other reading of the rules, and under the objectives win and guarantee.
func Neighbours(games game.Registry, of game.Problem) (neighbours []Neighbour) {
	family, _ := games.Family(of.Spec.Game) // The problem was opened by it.
	for _, o := range family.Options {
		choices := o.Choices
		if o.Name == objective.Flag {
			choices = []string{string(objective.Guarantee), string(objective.Win)}
		} else if !o.Reading || !inEffect(o, of.Spec) {
			continue
		}
		for _, choice := range choices {
			spec := of.Spec
			spec.Options = maps.Clone(spec.Options)
			spec.Options[o.Name] = choice
			// The moves may not be legal there.
			problem, err := games.Open(spec)
			if err == nil && problem.ID() != of.ID() {
				neighbours = append(neighbours, Neighbour{o, Setting{o.Name, choice}, problem})
			}
		}
	}
	return neighbours
}

func inEffect(o game.Option, spec game.Spec) bool {
	for name, values := range o.Needs {
		if !slices.Contains(values, spec.Options[name]) {
			return false
		}
	}
	return true
}

// Meaning says the setting in plain words: "a line for both: more lines win".
func (n Neighbour) Meaning() string {
	value := n.Setting.Value
	for _, named := range n.Option.Named {
		if named.Value == value {
			value = named.Title
		}
	}
	return strings.ToLower(n.Option.Title + ": " + value)
}
