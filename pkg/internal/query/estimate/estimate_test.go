package estimate

import (
	"strings"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

func sample(t *testing.T, options map[string]string, budget time.Duration) Estimate {
	t.Helper()
	problem, err := games.Builtin().Open(game.Spec{Options: options})
	if err != nil {
		t.Fatal(err)
	}
	e, err := Sample(t.Context(), problem, Config{Budget: budget, Threads: 2, Memory: 1 << 30})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestASmallGameIsMeasured(t *testing.T) {
	e := sample(t, nil, time.Hour)
	if !e.Measured || e.Nodes.Low > 880_000 || e.Nodes.High < 880_000 {
		t.Errorf("Level 2 takes about 880,000 nodes: %+v", e)
	}
}

func TestALargeGameIsExtrapolated(t *testing.T) {
	e := sample(t, map[string]string{"board": "4x4"}, time.Second)
	if e.Measured || e.Samples == 0 || e.Nodes.Low < 1e11 || e.Clusters[1].Seconds.Likely >= e.Clusters[0].Seconds.Likely {
		t.Errorf("Level 2 on 4×4: %+v", e)
	}
	if text := e.Text("4×4", 1<<30); !strings.Contains(text, "Time on 16 such workers") || !strings.Contains(text, "--memory 1.0 GiB it may not") {
		t.Error(text)
	}
}
