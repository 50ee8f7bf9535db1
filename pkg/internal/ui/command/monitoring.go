package command

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/metrics"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/dashboard"
	"github.com/tiqtaq/tiqtaq/worker"
)

// monitorFarewell is how long open dashboards get to hear the end. Ctrl-C must stay quick.
const monitorFarewell = 400 * time.Millisecond

// monitor serves a coordinator's metrics and pages on --http, if that is given, until stop is called.
// It sets cfg.OnTask. local is nil unless a worker runs in this process.
func (a *App) monitor(
	run *runFlags, cfg *coordinator.Config, local *worker.Monitor, pages dashboard.Config,
) (stop func(), err error) {
	if run.http == "" {
		return func() {}, nil
	}
	listener, err := listenHTTP(run.http)
	if err != nil {
		return nil, err
	}
	pages.State, pages.Monitor = cfg.State, cfg.Monitor
	sources := metrics.Sources{Version: Version(), State: cfg.State, Coordinator: cfg.Monitor, Worker: local}
	sources.TaskDuration = metrics.NewTaskDuration()
	cfg.OnTask = func(took time.Duration) { sources.TaskDuration.Observe(took.Seconds()) }
	mux := http.NewServeMux()
	metrics.Handle(mux, sources)
	page := dashboard.New(pages)
	page.Handle(mux)
	stopServing := serveMonitor(listener, mux)
	if !run.quiet {
		fmt.Fprintf(a.Stderr, "The dashboard is at %s/\n", localURL(listener))
	}
	return func() {
		page.Close()
		stopServing()
	}, nil
}

// monitorWorker serves a worker's metrics on listener until stop is called.
func monitorWorker(listener net.Listener, cfg worker.Config) (stop func()) {
	mux := http.NewServeMux()
	metrics.Handle(mux, metrics.Sources{Version: Version(), State: cfg.State, Worker: cfg.Monitor})
	mux.Handle("GET /{$}", http.RedirectHandler("metrics", http.StatusFound))
	cfg.Logger.Info("serving metrics", "url", localURL(listener)+"/metrics")
	return serveMonitor(listener, mux)
}

func serveMonitor(listener net.Listener, handler http.Handler) (stop func()) {
	server := newHTTPServer(handler, 0)
	// Serve outlasts passing faults, and a lasting one is no reason to stop a solve.
	go func() { _ = server.Serve(listener) }()
	return func() {
		ctx, cancel := context.WithTimeout(context.Background(), monitorFarewell)
		defer cancel()
		if server.Shutdown(ctx) != nil {
			_ = server.Close()
		}
	}
}

// advertised returns the address at which the rest of the cluster reaches a
// worker's listener, or nothing if it cannot.
func advertised(listener net.Listener, conn *nats.Conn, log *slog.Logger) string {
	// If the link is down just now this is the zero value, and the bound address has to do.
	towardBroker, _ := netip.ParseAddrPort(conn.LocalAddr())
	address, ok := reachableAt(boundAddress(listener), towardBroker.Addr())
	if !ok {
		log.Warn("the coordinator will not offer these metrics to Prometheus, as other machines cannot reach them: " +
			"give --http this machine's address, or 0.0.0.0")
		return ""
	}
	return address.String()
}

func reachableAt(bound netip.AddrPort, towardBroker netip.Addr) (_ netip.AddrPort, ok bool) {
	if bound.Addr().IsUnspecified() {
		return netip.AddrPortFrom(towardBroker, bound.Port()), towardBroker.IsValid()
	}
	return bound, !bound.Addr().IsLoopback() || !towardBroker.IsValid() || towardBroker.IsLoopback()
}
