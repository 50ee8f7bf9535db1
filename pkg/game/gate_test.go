package game_test

import (
	"encoding/json"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

func TestGateAdmitsOnlyWhatAPositionCanHave(t *testing.T) {
	for _, c := range []struct {
		game, result string
		possible     bool
	}{
		{"tiqtaqtoe", `{"value": {"win": "19/32", "loss": "13/32"}}`, true},
		{"tiqtaqtoe", `{"value": {}}`, true},
		{"tiqtaqtoe", `{"value": {"win": "9/8"}}`, false},
		{"tiqtaqtoe", `{"value": {"win": "-1/8"}}`, false},
		{"tiqtaqtoe", `{"value": {"win": "5/8", "loss": "1/2"}}`, false},
		{"tiqtaqtoe", `{"value": {"score": "1"}}`, false},
		{"tiqtaqtoe", `{"value": {"win": "-1/8", "loss": "9/8"}, "floor": true}`, true},
		{"tiqtaqtoe", `{"value": {"win": "9/8"}, "floor": true}`, false},
		{"tiqtaqtoe", `{"value": {"loss": "9/8"}, "floor": true, "for": 1}`, false},
		{"tiqtaqtoe", `{"value": {}, "floor": true, "for": 2}`, false},
		{"quantum-nim", `{"value": {"score": "-1"}}`, true},
		{"quantum-nim", `{"value": {"score": "-1/2"}}`, false},
		{"quantum-nim", `{"value": {"win": "1"}}`, false},
		{"quantum-nim", `{"value": {"score": "-2"}, "floor": true, "for": 1}`, false},
		{"goff", `{"value": {"score": "-1/2"}}`, true},
		{"goff", `{"value": {"score": "3"}}`, false},
	} {
		problem, err := games.Builtin().Open(game.Spec{Game: c.game})
		var result game.Result
		if err != nil || json.Unmarshal([]byte(c.result), &result) != nil {
			t.Fatalf("%+v: %v", c, err)
		}
		if err := game.Gate(problem.Game)(result); (err == nil) != c.possible {
			t.Errorf("%s of %s gives %v", c.result, c.game, err)
		}
	}
}
