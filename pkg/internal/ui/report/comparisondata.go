package report

import (
	"io"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/internal/query/compare"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/sheet"
)

func (c Comparison) writeJSON(w io.Writer) error {
	type variantJSON struct {
		Settings   map[string]string `json:"settings"`
		Rules      map[string]any    `json:"rules,omitempty"`
		OwnReading string            `json:"own_reading,omitempty"`
		Value      *jsonout.Value    `json:"value,omitempty"`
		BestMoves  []string          `json:"best_moves,omitzero"`
		Moves      []moveJSON        `json:"moves,omitempty"`
		Fairest    *bool             `json:"fairest,omitempty"`
		Sampled    *compare.Sample   `json:"sampled,omitempty"`
		Reason     string            `json:"reason,omitempty"`
	}
	byFlag := func(settings compare.Settings) map[string]string {
		values := map[string]string{}
		for _, s := range settings {
			values[s.Flag] = s.Value
		}
		return values
	}
	variants, refused := []variantJSON{}, []variantJSON{}
	for i, v := range c.Variants {
		about := v.Problem.Game.About()
		variants = append(variants, variantJSON{
			Settings: byFlag(v.Settings), Rules: about.Rules, OwnReading: about.OwnReading,
			Value:     new(jsonout.NewValue(v.Analysis.Value, about.Scored)),
			BestMoves: bestMoves(v), Fairest: new(c.isFairest(v)), Sampled: v.Sample,
		})
		if c.Openings {
			variants[i].Moves = Result{Problem: v.Problem, Analysis: v.Analysis}.Document().Moves
		}
	}
	for _, r := range c.Refused {
		refused = append(refused, variantJSON{Settings: byFlag(r.Settings), Reason: r.Reason.Error()})
	}
	spec := c.Variants[0].Problem.Spec
	return jsonout.Write(w, map[string]any{
		"game": spec.Game, "position": strings.Join(spec.Moves, " "), "variants": variants, "refused": refused,
		"sampled_games": c.Sampling.Games, "seed": c.Sampling.Seed, "command": c.Command,
	})
}

func (c Comparison) writeCSV(w io.Writer) error {
	kinds := c.sampledKinds()
	return writeRows(w, c.Variants[0], c.Variants, func(line *sheet.Line, v compare.Variant) {
		for _, s := range v.Settings {
			if _, err := strconv.ParseUint(s.Value, 10, 32); err != nil {
				s.Value = sheet.Text(s.Value)
			}
			line.Plain(strings.ReplaceAll(s.Flag, "-", "_"), s.Value)
		}
		addValue(line, c.about(), v.Analysis.Value, nil)
		line.List("best_moves", bestMoves(v))
		line.Plain("fairest", strconv.FormatBool(c.isFairest(v)))
		if s := v.Sample; s != nil {
			sampled := func(name string, e compare.Estimate) {
				line.Number("sampled_"+name, e.Mean)
				line.Number("sampled_"+name+"_error", e.StandardError)
			}
			line.Number("sampled_games", float64(c.Sampling.Games))
			sampled("turns", s.Turns)
			sampled("rounds", s.Rounds)
			sampled("random_as_first", s.RandomFirst)
			sampled("random_as_second", s.RandomSecond)
			for _, kind := range kinds {
				sampled(kind.ID, s.Kinds[kind.ID])
			}
		}
		line.Text("own_reading", v.Problem.Game.About().OwnReading)
	})
}
