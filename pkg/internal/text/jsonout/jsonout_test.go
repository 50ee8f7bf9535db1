package jsonout

import (
	"encoding/json"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

func TestValueJSON(t *testing.T) {
	for _, c := range []struct {
		value  game.Value
		scored bool
		want   string
	}{
		{game.Value{Win: exact.Ratio(19, 32), Loss: exact.Ratio(13, 32)}, false,
			`{"win":0.59375,"draw":0,"loss":0.40625,"exact":{"win":"19/32","draw":"0","loss":"13/32"}}`},
		{game.Value{Score: exact.Ratio(1, 2)}, true, `{"score":0.5,"exact":{"score":"1/2"}}`},
		{game.Value{}, true, `{"score":0,"exact":{"score":"0"}}`},
	} {
		if got, err := json.Marshal(NewValue(c.value, c.scored)); err != nil || string(got) != c.want {
			t.Errorf("got %s (%v), want %s", got, err, c.want)
		}
	}
}
