package metrics

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func TestDiscoveryListsEachLiveAddressOnce(t *testing.T) {
	worker := func(name, address string, alive bool, seen int64) wire.Worker {
		return wire.Worker{WorkerStats: wire.WorkerStats{Name: name, HTTP: address}, Alive: alive, LastSeen: time.Unix(seen, 0)}
	}
	activity := wire.Activity{Workers: []wire.Worker{
		worker("restarted", "127.0.0.1:1", true, 9),
		worker("its old self", "127.0.0.1:1", true, 2),
		worker("dead", "127.0.0.1:2", false, 1),
		worker("no metrics", "", true, 9),
		worker("no address", "127.0.0.1:3/path", true, 9),
		worker("v6", "[::1]:4", true, 9),
	}}
	var monitor coordinator.Monitor
	monitor.Show(coordinator.Cluster{Activity: activity})
	response := httptest.NewRecorder()
	discovery(&monitor)(response, httptest.NewRequest(http.MethodGet, "/discovery", nil))
	const want = `[{"targets":["127.0.0.1:1"],"labels":{"worker":"restarted"}},{"targets":["[::1]:4"],"labels":{"worker":"v6"}}]` + "\n"
	if got := response.Body.String(); got != want {
		t.Errorf("got %swant %s", got, want)
	}
}
