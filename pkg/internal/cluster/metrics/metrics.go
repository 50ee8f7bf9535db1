// Package metrics serves a process's figures to Prometheus. They are read when
// it scrapes, so the search does nothing for them.
package metrics

import (
	"io"
	"math"
	"net/http"
	"runtime"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/worker"
)

// Sources say what runs in the process.
type Sources struct {
	Version string
	// State is the state directory, whose free space is reported.
	State string
	// Coordinator is nil unless one runs, and TaskDuration goes with it.
	Coordinator  *coordinator.Monitor
	TaskDuration prometheus.Histogram
	// Worker is nil unless a worker runs.
	Worker *worker.Monitor
}

// NewTaskDuration returns a histogram for Sources.TaskDuration.
func NewTaskDuration() prometheus.Histogram {
	return prometheus.NewHistogram(prometheus.HistogramOpts{
		Name:    "tiqtaq_task_duration_seconds",
		Help:    "How long finished tasks took.",
		Buckets: prometheus.ExponentialBuckets(0.001, 4, 13), // 1 ms to 4.7 h.
	})
}

// Handle adds /metrics, /healthz and /readyz to mux, and /discovery for a coordinator.
func Handle(mux *http.ServeMux, sources Sources) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		prometheus.CollectorFunc(func(out chan<- prometheus.Metric) { sources.collect(out) }),
	)
	if sources.Coordinator != nil {
		registry.MustRegister(sources.TaskDuration)
		mux.Handle("GET /discovery", discovery(sources.Coordinator))
	}
	// A page is a few kilobytes: compressing it would cost the search more than it saves.
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{DisableCompression: true}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if fault := sources.fault(); fault != "" {
			http.Error(w, fault, http.StatusServiceUnavailable)
		} else {
			_, _ = io.WriteString(w, "ok\n")
		}
	})
}

// fault says why the process cannot work. To lack a solve or a worker is no fault:
// a load balancer would keep workers from a coordinator that was not ready.
func (s Sources) fault() (fault string) {
	if s.Coordinator != nil {
		cluster := s.Coordinator.Cluster()
		fault = cluster.Fault
		if !cluster.Started {
			fault = "the solve has not started"
		}
	}
	if s.Worker != nil && fault == "" {
		fault = s.Worker.Stats().Fault
	}
	return fault
}

func (s Sources) collect(out sink) {
	out.gauge("tiqtaq_build_info", "Always 1. The labels give the versions.", 1,
		label{"version", s.Version}, label{"goversion", runtime.Version()})
	free := math.NaN()
	if bytes, err := disk.Free(s.State); err == nil {
		free = float64(bytes)
	}
	out.gauge("tiqtaq_disk_free_bytes", "Free space on the disk of the state directory.", free)

	// Each node is counted by one target: its worker if that serves metrics, else the coordinator.
	var nodes, dropped uint64
	if s.Coordinator != nil {
		cluster := s.Coordinator.Cluster()
		out.coordinator(cluster)
		nodes, dropped = cluster.UnlistedNodes, cluster.Dropped
	}
	if s.Worker != nil {
		stats := s.Worker.Stats()
		out.worker(stats)
		nodes, dropped = stats.Nodes, dropped+stats.Dropped
	}
	out.counter("tiqtaq_nodes_total", "Positions visited by searches. The sum over all targets counts each once.", nodes)
	out.counter("tiqtaq_dropped_messages_total", "Malformed and oversized messages dropped.", dropped)
}

// sink takes the samples of one scrape.
type sink chan<- prometheus.Metric

type label struct{ name, value string }

func (out sink) gauge(name, help string, value float64, labels ...label) {
	out.sample(prometheus.GaugeValue, name, help, value, labels)
}

func (out sink) counter(name, help string, value uint64, labels ...label) {
	out.sample(prometheus.CounterValue, name, help, float64(value), labels)
}

func (out sink) sample(kind prometheus.ValueType, name, help string, value float64, labels []label) {
	fixed := prometheus.Labels{}
	for _, l := range labels {
		fixed[l.name] = l.value
	}
	out <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, fixed), kind, value)
}
