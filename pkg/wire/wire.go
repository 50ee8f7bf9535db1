// Package wire is what coordinators and workers say to each other over NATS.
//
// A coordinator repeats an Announcement, and every worker answers it with a
// Report. Each carries its sender's whole state, so any of them may be lost.
// Tasks go through a JetStream work queue, and memo entries go from worker to
// worker in batches.
package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"
)

// Version rises whenever a message changes its meaning. The envelope, the
// subjects in this block and an Announcement's reply subject never change, so
// that any two versions can tell each other that they differ.
const Version = 3

// Subjects that every coordinator or every worker hears.
const (
	// AnnounceSubject carries Announcements. Reports go to their reply subject.
	AnnounceSubject = "tiqtaq.announce"
	// HelloSubject takes an empty message that asks for Announcements at once.
	HelloSubject = "tiqtaq.hello"
	// StatusSubject takes an empty request, which is answered with Snapshots.
	StatusSubject = "tiqtaq.status"
	// PresenceSubject carries a Report from every worker, with no run and its
	// whole life as one term, so that it can be seen while there is no solve.
	PresenceSubject = "tiqtaq.presence"
)

// PresenceInterval is how often a worker reports on PresenceSubject.
const PresenceInterval = time.Second

// MaxMessage is the most bytes in any message, below NATS's default limit.
const MaxMessage = 900 << 10

type envelope[Body any] struct {
	Wire int    `json:"wire"`
	From string `json:"from,omitempty"`
	Body Body   `json:"body"`
}

// VersionError says that a message is of another Version.
type VersionError struct {
	Version int
	// From is the sender's name for itself.
	From string
}

func (e *VersionError) Error() string {
	return fmt.Sprintf("it speaks wire version %d and this program speaks %d: run the same release of tiqtaq on both",
		e.Version, Version)
}

// Encode wraps one of this package's messages with the Version and its sender's name.
func Encode(from string, message any) ([]byte, error) {
	data, err := json.Marshal(envelope[any]{Version, from, message})
	if err != nil {
		return nil, fmt.Errorf("encode a message: %w", err)
	}
	return data, checkSize(data)
}

// Decode reads what Encode wrote into the message that it points to. A message
// of another version is a *VersionError.
func Decode(data []byte, message any) error {
	if err := checkSize(data); err != nil {
		return err
	}
	e := envelope[any]{Body: message}
	// A field of the wrong type does not stop the others from being read.
	err := json.Unmarshal(data, &e)
	switch {
	case e.Wire > 0 && e.Wire != Version:
		return &VersionError{e.Wire, e.From}
	case err != nil:
		return fmt.Errorf("malformed message: %w", err)
	case e.Wire != Version:
		return errors.New("malformed message: it has no version")
	}
	if m, ok := message.(interface{ check() error }); ok {
		if err := m.check(); err != nil {
			return fmt.Errorf("malformed message: %w", err)
		}
	}
	return nil
}

// DecodeReport is Decode for a Report. That of a worker of another version says that it is Unable to serve run.
func DecodeReport(data []byte, run string) (Report, error) {
	var r Report
	err := Decode(data, &r)
	other, differs := errors.AsType[*VersionError](err)
	if !differs {
		return r, err
	}
	stats := WorkerStats{Name: fmt.Sprintf("%.*s", MaxName, other.From), Idle: other.Error(), Fault: other.Error()}
	return Report{Worker: "other " + stats.Name, Run: run, Role: Unable, Stats: stats}, nil
}

// Drops counts the messages that could not be read. It is safe for concurrent use.
type Drops struct{ atomic.Uint64 }

// Note counts one. The log names the first, the second, the fourth and so on.
func (d *Drops) Note(log *slog.Logger, cause error) {
	if n := d.Add(1); n&(n-1) == 0 {
		log.Warn("dropped a message", "cause", fmt.Sprintf("%.200s", cause), "dropped", n)
	}
}

func checkSize(data []byte) error {
	if len(data) > MaxMessage {
		return fmt.Errorf("a message of %d bytes is over the limit of %d", len(data), MaxMessage)
	}
	return nil
}
