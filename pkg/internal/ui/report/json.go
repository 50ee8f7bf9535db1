package report

import (
	"io"
	"strings"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/explain"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
)

// Document is the JSON form of a Result.
type Document struct {
	Game         string               `json:"game"`
	Rules        map[string]any       `json:"rules"`
	RulesVersion int                  `json:"rules_version"`
	OwnReading   string               `json:"own_reading,omitempty"`
	Position     string               `json:"position"`
	Kind         string               `json:"kind"`
	Mover        string               `json:"mover,omitempty"`
	Value        jsonout.Value        `json:"value,omitzero"`
	Verdict      string               `json:"verdict,omitempty"`
	Unvalued     string               `json:"unvalued,omitempty"`
	Moves        []moveJSON           `json:"moves"`
	BestLine     []string             `json:"best_line,omitempty"`
	Explain      *explain.Explanation `json:"explain,omitempty"`
	Stats        solves.Stats         `json:"stats"`
}

type moveJSON struct {
	Move       string                  `json:"move"`
	Label      string                  `json:"label,omitempty"`
	Equivalent []string                `json:"equivalent"`
	Best       bool                    `json:"best"`
	Chance     *jsonout.Chance         `json:"chance,omitempty"`
	Outcomes   []outcomeJSON           `json:"outcomes,omitempty"`
	Value      jsonout.Value           `json:"value"`
	Cost       *jsonout.Parts[float64] `json:"cost,omitempty"`
}

// outcomeJSON is one outcome of a class, with its own chance.
type outcomeJSON struct {
	Move string `json:"move"`
	jsonout.Chance
}

// Document returns r as --json writes it.
func (r Result) Document() Document {
	about, root := r.Problem.Game.About(), r.Problem.Root
	doc := Document{
		Game:         r.Problem.Spec.Game,
		Rules:        about.Rules,
		RulesVersion: about.RulesVersion,
		OwnReading:   about.OwnReading,
		Position:     strings.Join(r.Problem.Spec.Moves, " "),
		Kind:         jsonout.KindNames[root.Kind()],
		Unvalued:     r.Unvalued,
		Moves:        make([]moveJSON, len(r.Analysis.Moves)),
		BestLine:     lineNames(r.Line),
		Stats:        r.Stats,
	}
	if r.Unvalued == "" {
		doc.Value, doc.Verdict = jsonout.NewValue(r.Analysis.Value, about.Scored), r.verdict()
	}
	if root.Kind() == game.Decision {
		doc.Mover = about.Players[root.Mover()]
	}
	if r.Explained {
		doc.Explain = new(explain.Of(root))
	}
	if doc.Stats.Workers == nil {
		doc.Stats.Workers = []solves.WorkerCost{}
	}
	outcomes := outcomesByName(root)
	for i, m := range r.ranked().Moves {
		item := moveJSON{
			Move:       m.Name,
			Label:      m.Label,
			Equivalent: append([]string{}, m.Equivalent...),
			Best:       m.Best,
			Value:      jsonout.NewValue(m.Value, about.Scored),
		}
		switch {
		case root.Kind() == game.Chance:
			item.Chance = new(jsonout.NewChance(m.Chance))
			for _, name := range evaluate.Names([]evaluate.Move{m}) {
				item.Outcomes = append(item.Outcomes, outcomeJSON{name, jsonout.NewChance(outcomes[name].Chance)})
			}
		case about.Scored:
			item.Cost = &jsonout.Parts[float64]{Score: new(r.Analysis.Cost(m).Score.Float())}
		default:
			cost := r.Analysis.Cost(m)
			item.Cost = &jsonout.Parts[float64]{Win: new(cost.Win.Float()), Loss: new(cost.Loss.Float())}
		}
		doc.Moves[i] = item
	}
	return doc
}

func (a Article) writeJSON(w io.Writer) error {
	type groupJSON struct {
		Name  string        `json:"name"`
		Moves []string      `json:"moves"`
		Value jsonout.Value `json:"value"`
	}
	var groups []groupJSON
	for _, g := range a.groups() {
		item := groupJSON{Name: g.name, Value: jsonout.NewValue(g.moves[0].Value, a.about().Scored)}
		for _, m := range g.moves {
			item.Moves = append(item.Moves, m.Name)
		}
		groups = append(groups, item)
	}
	type replyJSON struct {
		After string   `json:"after"`
		Best  []string `json:"best"`
	}
	var replies []replyJSON
	for _, r := range a.Replies {
		replies = append(replies, replyJSON{r.after(), evaluate.Names(r.analysis.Best())})
	}
	type variantJSON struct {
		Settings map[string]string `json:"settings"`
		Value    jsonout.Value     `json:"value,omitzero"`
		Command  string            `json:"command"`
	}
	var variants []variantJSON
	for _, v := range a.Variants {
		item := variantJSON{Settings: map[string]string{v.Setting.Flag: v.Setting.Value}, Command: v.Command}
		if v.Value != nil {
			item.Value = jsonout.NewValue(*v.Value, a.about().Scored)
		}
		variants = append(variants, item)
	}
	a.Explained = true
	return jsonout.Write(w, struct {
		Document
		Confirmed verify.Confirmation `json:"confirmed"`
		Programs  []string            `json:"programs,omitempty"`
		Groups    []groupJSON         `json:"groups,omitempty"`
		Replies   []replyJSON         `json:"replies,omitempty"`
		Variants  []variantJSON       `json:"variants,omitempty"`
		Command   string              `json:"command"`
	}{a.Document(), a.Confirmed, a.Programs, groups, replies, variants, a.SolveCommand})
}
