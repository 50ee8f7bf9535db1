package estimate

import (
	"strings"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

func sample(t *testing.T, options map[string]string, config Config) Estimate {
	t.Helper()
	problem, err := games.Builtin().Open(game.Spec{Options: options})
	if err != nil {
		t.Fatal(err)
	}
	config.Threads, config.Memory = 2, 1<<30
	e, err := Sample(t.Context(), problem, config)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestASmallGameIsMeasured(t *testing.T) {
	e := sample(t, nil, Config{Budget: time.Hour})
	if !e.Measured || e.Nodes.Low > 750_000 || e.Nodes.High < 750_000 {
		t.Errorf("Level 2 takes about 750,000 nodes: %+v", e)
	}
}

func TestTheValueAloneCostsLess(t *testing.T) {
	all, value := sample(t, nil, Config{Budget: time.Hour}), sample(t, nil, Config{Budget: time.Hour, ValueOnly: true})
	if !value.Measured || value.Nodes.Likely >= all.Nodes.Likely {
		t.Errorf("%+v for the value, and %+v for every opening", value.Nodes, all.Nodes)
	}
}

func TestLevel2On4x4NeedsFarLessThanWouldHelp(t *testing.T) {
	e := sample(t, map[string]string{"board": "4x4", "line": "4", "objective": "score"}, Config{Budget: 2 * time.Second})
	const roundStarts = 172e6
	if need := e.NeededMemoryBytes; need.Low < roundStarts || need.Likely > 4<<30 || need.Likely > e.MemoryBytes.Likely/4 {
		t.Errorf("%+v is needed, and %+v would help", need, e.MemoryBytes)
	}
}

func TestEntriesThatAreUsedOftenAreNeeded(t *testing.T) {
	for hits, share := range map[uint64]float64{50: 1.0 / 64, 800: 1.0 / 4, 10_000: 1} {
		if needed, whole := memoBytes(game.Stats{Nodes: 1000, MemoEntries: 60, MemoEvictions: 40, MemoHits: hits}, 1e9); needed != share*whole {
			t.Errorf("with %d hits on 100 entries, %g of %g bytes are needed", hits, needed, whole)
		}
	}
}

func TestALargeGameIsExtrapolated(t *testing.T) {
	e := sample(t, map[string]string{"board": "4x4"}, Config{Budget: time.Second})
	if e.Measured || e.Nodes.Low < 1e11 {
		t.Errorf("Level 2 on 4×4: %+v", e)
	}
	if text := e.Text("4×4", 1<<30); !strings.Contains(text, "Time on 16 such workers") || !strings.Contains(text, "--memory 1.0 GiB is less than is needed") {
		t.Error(text)
	}
}

func TestLayersAreCountedAndSampled(t *testing.T) {
	e := sample(t, map[string]string{"level": "3", "board": "2x5", "objective": "score"}, Config{Budget: 4 * time.Second})
	const trueNodes = 5e6
	if len(e.Layers) != 7 || e.Measured || e.Nodes.Low > trueNodes || e.Nodes.High < trueNodes {
		t.Errorf("%+v", e)
	}
	if text := e.Text("2×5", 1<<30); !strings.Contains(text, "7 open squares") {
		t.Error(text)
	}
}

func TestLayersGainByEveryWorkerAndTheTreeByLess(t *testing.T) {
	e := Estimate{Threads: 2, Layers: []Layer{{Nodes: 6400, Seconds: 6400}}}
	e.addUp(treeCost{nodes: 2000, nodesPerSecond: 1}, 0)
	// On 16 workers the layers take 6400/2/16 s, and the tree 2000/2/16^0.8.
	if one, many := e.Seconds.Likely, e.Clusters[1]; int(one) != 4200 || many.Workers != 16 || int(many.Seconds.Likely) != 308 {
		t.Errorf("%v s on one worker, and %+v", one, many)
	}
}
