package worker

import (
	"sync/atomic"
	"syscall"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// process is what every part of a worker shares. It needs no lock.
type process struct {
	Config
	id string
	// slot is the directory of its memos.
	slot string
	js   jetstream.JetStream

	// idle says why there is no solve to work on, and fault why it could not work on one. Either may be empty.
	idle, fault                       atomic.Value
	sent, received, loaded, unwritten atomic.Uint64
	dropped                           wire.Drops
	badgerBytes                       atomic.Int64
	// terms counts the runs that it has joined.
	terms atomic.Int64
}

// describe adds the process's own figures to the totals of its searches.
func (p *process) describe(s wire.WorkerStats) wire.WorkerStats {
	s.Name, s.HTTP, s.Threads, s.CPUSeconds = p.Name, p.HTTP, p.Threads, cpuSeconds()
	s.EntriesSent, s.EntriesReceived, s.EntriesLoaded = p.sent.Load(), p.received.Load(), p.loaded.Load()
	s.Dropped, s.BadgerBytes, s.BatchesDropped = p.dropped.Load(), p.badgerBytes.Load(), p.unwritten.Load()
	s.Idle, _ = p.idle.Load().(string)
	s.Fault, _ = p.fault.Load().(string)
	return s
}

// send publishes a report that may be lost, as any may.
func (p *process) send(subject string, r wire.Report) {
	r.Worker = p.id
	data, err := wire.Encode(p.Name, r)
	if err != nil && r.Outcome != nil {
		r.Outcome = &wire.Outcome{Task: r.Outcome.Task, Key: r.Outcome.Key, Error: err.Error()}
		data, err = wire.Encode(p.Name, r)
	}
	if err == nil {
		_ = p.Conn.Publish(subject, data)
	}
}

func (p *process) drop(cause error) { p.dropped.Note(p.Logger, cause) }

// cpuSeconds returns the processor time that the process has used.
func cpuSeconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on bad arguments.
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}
