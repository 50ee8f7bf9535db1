package dashboard

import (
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/overview"
)

func TestAYoungRunShowsNoFigureThatItHasYetToLearn(t *testing.T) {
	for _, s := range []overview.Solve{{State: overview.Starting}, {State: overview.Waiting, Seconds: 0.2, Reason: overview.NoWorker}} {
		text := textOf(s, "")
		for _, tile := range text.Tiles {
			if tile.Figure != unknown || tile.Detail != "" || text.Note != "" {
				t.Errorf("%s: %+v, under %q", s.State, tile, text.Note)
			}
		}
	}
	waited := overview.Solve{State: overview.Waiting, Seconds: 10}
	if workers := textOf(waited, "").Tiles[3]; workers.Figure != "0" {
		t.Errorf("with no worker: %+v", workers)
	}
}
