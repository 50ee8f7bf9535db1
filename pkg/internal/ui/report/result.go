// Package report writes the value of a position and of its moves: as a table,
// as JSON or CSV, and as an article in text, Markdown or HTML.
package report

import (
	"strings"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/present"
)

// Result is a solved or analysed position.
type Result struct {
	Problem game.Problem
	// Analysis is that of Problem.Root.
	Analysis analysis.Analysis
	Stats    coordinator.Stats
	// Line is a line of best play from the root, or nil.
	Line []analysis.Step
}

// Document is the JSON form of a Result.
type Document struct {
	Game         string            `json:"game"`
	Rules        map[string]any    `json:"rules"`
	RulesVersion int               `json:"rules_version"`
	OwnReading   string            `json:"own_reading,omitempty"`
	Position     string            `json:"position"`
	Kind         string            `json:"kind"`
	Mover        string            `json:"mover,omitempty"`
	Value        present.Value     `json:"value"`
	Verdict      string            `json:"verdict"`
	Moves        []moveJSON        `json:"moves"`
	BestLine     []string          `json:"best_line,omitempty"`
	Stats        coordinator.Stats `json:"stats"`
}

type moveJSON struct {
	Move       string        `json:"move"`
	Label      string        `json:"label,omitempty"`
	Equivalent []string      `json:"equivalent"`
	Best       bool          `json:"best"`
	Chance     *chanceJSON   `json:"chance,omitempty"`
	Value      present.Value `json:"value"`
	Cost       *costJSON     `json:"cost,omitempty"`
}

type chanceJSON struct {
	Probability float64 `json:"probability"`
	Exact       string  `json:"exact"`
}

type costJSON = present.Parts[float64]

var kindNames = map[game.Kind]string{game.Decision: "decision", game.Chance: "chance", game.End: "end"}

// Document returns r as --json writes it.
func (r Result) Document() Document {
	about, root := r.Problem.Game.About(), r.Problem.Root
	doc := Document{
		Game:         r.Problem.Spec.Game,
		Rules:        about.Rules,
		RulesVersion: about.RulesVersion,
		OwnReading:   about.OwnReading,
		Position:     strings.Join(r.Problem.Spec.Moves, " "),
		Kind:         kindNames[root.Kind()],
		Value:        present.NewValue(r.Analysis.Value, about.Scored),
		Verdict:      r.verdict(),
		Moves:        make([]moveJSON, len(r.Analysis.Moves)),
		BestLine:     lineNames(r.Line),
		Stats:        r.Stats,
	}
	if root.Kind() == game.Decision {
		doc.Mover = about.Players[root.Mover()]
	}
	if doc.Stats.Workers == nil {
		doc.Stats.Workers = []coordinator.WorkerCost{}
	}
	for i, m := range r.Analysis.Moves {
		entry := moveJSON{
			Move:       m.Name,
			Label:      m.Label,
			Equivalent: append([]string{}, m.Equivalent...),
			Best:       m.Best,
			Value:      present.NewValue(m.Value, about.Scored),
		}
		switch {
		case root.Kind() == game.Chance:
			entry.Chance = &chanceJSON{m.Chance.Float(), m.Chance.String()}
		case about.Scored:
			entry.Cost = &costJSON{Score: new(m.Cost.Score.Float())}
		default:
			entry.Cost = &costJSON{Win: new(m.Cost.Win.Float()), Loss: new(m.Cost.Loss.Float())}
		}
		doc.Moves[i] = entry
	}
	return doc
}

func lineNames(line []analysis.Step) []string {
	var names []string
	for _, step := range line {
		names = append(names, step.Move.Name)
	}
	return names
}
