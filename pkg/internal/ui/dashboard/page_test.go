package dashboard

import (
	"testing"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/overview"
)

func TestAYoungRunShowsNoFigureThatItHasYetToLearn(t *testing.T) {
	waiting := overview.Activity{State: coordinator.Waiting, Reason: "No worker is alive."}
	for _, a := range []overview.Activity{{State: coordinator.Starting}, waiting} {
		text := solvePage(overview.Solve{Activity: a, Seconds: 0.2}, "")
		for _, tile := range text.Tiles {
			if tile.Figure != unknown || tile.Detail != "" || text.Note != "" {
				t.Errorf("%s: %+v, under %q", a.State, tile, text.Note)
			}
		}
	}
	waited := overview.Solve{Activity: waiting, Seconds: 10}
	if workers := solvePage(waited, "").Tiles[3]; workers.Figure != "0" {
		t.Errorf("with no worker: %+v", workers)
	}
}
