// Package jsonout holds what the JSON of every command and of the API has in common.
package jsonout

import (
	"encoding/json"
	"io"
	"net/http"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// KindNames gives the "kind" of a position.
var KindNames = [...]string{game.Decision: "decision", game.Chance: "chance", game.End: "end"}

// Parts are win, draw and loss, or else the score of a game without chance.
type Parts[T any] struct {
	Win   *T `json:"win,omitempty"`
	Draw  *T `json:"draw,omitempty"`
	Loss  *T `json:"loss,omitempty"`
	Score *T `json:"score,omitempty"`
}

// Value is the JSON form of a game.Value: decimals, and the same numbers exactly.
type Value struct {
	Parts[float64]
	Exact Parts[string] `json:"exact"`
}

// NewValue returns the JSON form of v. scored is the game's About.Scored.
func NewValue(v game.Value, scored bool) Value {
	return Value{NewParts(v, scored, exact.Number.Float), NewParts(v, scored, exact.Number.String)}
}

// NewParts writes each part of v in one form.
func NewParts[T any](v game.Value, scored bool, form func(exact.Number) T) Parts[T] {
	if scored {
		return Parts[T]{Score: new(form(v.Score))}
	}
	return Parts[T]{Win: new(form(v.Win)), Draw: new(form(v.Draw())), Loss: new(form(v.Loss))}
}

// Chance is the JSON form of a probability. Its first two fields are the same
// number, which the commands and the API each released under one of the names.
type Chance struct {
	Probability float64 `json:"probability"`
	Decimal     float64 `json:"decimal"`
	Exact       string  `json:"exact"`
}

// NewChance returns the JSON form of x.
func NewChance(x exact.Number) Chance { return Chance{x.Float(), x.Float(), x.String()} }

// Write writes v indented, with a final newline.
func Write(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// Reply answers a request with v.
func Reply(w http.ResponseWriter, status int, v any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(v) // A client that has left needs no answer.
}

// Refuse answers a request with the reason why it fails.
func Refuse(w http.ResponseWriter, status int, reason string) {
	Reply(w, status, map[string]string{"error": reason})
}
