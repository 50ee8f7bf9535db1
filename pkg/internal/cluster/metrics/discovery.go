package metrics

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/netip"
	"slices"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// targetGroup is an element of Prometheus's HTTP service discovery.
type targetGroup struct {
	Targets []string          `json:"targets"`
	Labels  map[string]string `json:"labels"`
}

// discovery lists the workers that are alive and serve metrics.
func discovery(monitor *coordinator.Monitor) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		groups := []targetGroup{}
		// A restarted worker is listed twice until its old lease ends. Scraping
		// its address twice would count its nodes twice.
		latest := map[string]wire.Worker{}
		for _, worker := range monitor.Cluster().Workers {
			_, err := netip.ParseAddrPort(worker.HTTP)
			if err == nil && worker.Alive && !worker.LastSeen.Before(latest[worker.HTTP].LastSeen) {
				latest[worker.HTTP] = worker
			}
		}
		for _, address := range slices.Sorted(maps.Keys(latest)) {
			groups = append(groups, targetGroup{[]string{address}, map[string]string{"worker": latest[address].Name}})
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(groups) // It fails only if the client has gone.
	}
}
